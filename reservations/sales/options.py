"""Options: rooms that are held until a time, and are not on the books until they are confirmed."""

from datetime import datetime, timedelta

from django.utils import timezone

from reservations.audit_events.stays import OptionConfirmed, OptionExtended
from reservations.models import Stay
from reservations.reservation_edits import editing, log
from resort_core.models import User
from resort_core.refusals import Refusal

MAX_OPTION = timedelta(days=365)


def confirm_option(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Its nights are on the books from today."""
    with editing(stay, seen) as hotel:
        _require_option(stay)
        refuse_visitors_hold(stay, user)
        stay.nights.filter(released_on=None).update(held_until=None, booked_on=hotel.business_date)
        stay.status = Stay.Status.CONFIRMED
        stay.option_until = None
        stay.is_online_hold = False
        stay.save()
        log(stay.reservation, OptionConfirmed(stay.dates), user=user)


def extend_option(*, stay: Stay, option_until: datetime, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as hotel:
        _require_option(stay)
        check_option(option_until)
        stay.nights.filter(released_on=None).update(held_until=option_until)
        stay.option_until = option_until
        stay.save()
        log(stay.reservation, OptionExtended(option_until.astimezone(hotel.zone)), user=user)


def check_option(until: datetime) -> None:
    if not timezone.now() < until <= timezone.now() + MAX_OPTION:
        raise Refusal(
            "option_expiry_out_of_range",
            "An option expires in the future, and within a year.",
            field="option_until",
        )


def refuse_visitors_hold(stay: Stay, user: User | None) -> None:
    """The booking site acts without a user, and may."""
    if stay.is_online_hold and user:
        raise Refusal(
            "visitors_hold",
            "This is a visitor's hold on the booking site. Only they can book it, or they might book twice.",
        )


def _require_option(stay: Stay) -> None:
    if stay.status != Stay.Status.OPTION:
        raise Refusal(
            "no_longer_an_option",
            "This stay is no longer an option. If it has expired, reload the page and reinstate it.",
        )
