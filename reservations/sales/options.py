"""Options: rooms that are held until a time, and are not on the books until they are confirmed."""

from datetime import datetime, timedelta

from django.utils import timezone

from reservations.audit_events.stays import OptionConfirmed, OptionExtended
from reservations.models import Stay
from reservations.option_expiry import options_past_their_time
from reservations.reservation_edits import editing, locked_for_sales, log
from resort_core.models import User
from resort_core.refusals import Refusal

MAX_OPTION = timedelta(days=365)


class VisitorsHold(Refusal):
    """Staff can only cancel it. The booking site, which acts without a user, may do more."""

    def __init__(self) -> None:
        super().__init__(
            "visitors_hold",
            "This is a visitor's hold on the booking site. Only they can book it, or they might book twice.",
        )


def confirm_option(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Its nights are on the books from today."""
    with editing(stay, seen) as hotel:
        if refusal := why_not_confirm_or_extend(stay, by_staff=user is not None):
            raise refusal
        stay.nights.filter(released_on=None).update(held_until=None, booked_on=hotel.business_date)
        stay.status = Stay.Status.CONFIRMED
        stay.option_until = None
        stay.is_online_hold = False
        stay.save()
        log(stay.reservation, OptionConfirmed(stay.dates), user=user)


def extend_option(*, stay: Stay, option_until: datetime, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as hotel:
        if refusal := why_not_confirm_or_extend(stay, by_staff=user is not None):
            raise refusal
        check_option(option_until)
        stay.nights.filter(released_on=None).update(held_until=option_until)
        stay.option_until = option_until
        stay.save()
        log(stay.reservation, OptionExtended(option_until.astimezone(hotel.zone)), user=user)


def expire_options() -> None:
    if options_past_their_time().exists():
        # Taking the lock is what expires them.
        with locked_for_sales():
            pass


def check_option(until: datetime) -> None:
    if not timezone.now() < until <= timezone.now() + MAX_OPTION:
        raise Refusal(
            "option_expiry_out_of_range",
            "An option expires in the future, and within a year.",
            field="option_until",
        )


def why_not_confirm_or_extend(stay: Stay, *, by_staff: bool) -> Refusal | None:
    if stay.status != Stay.Status.OPTION:
        return Refusal(
            "no_longer_an_option",
            "This stay is no longer an option. If it has expired, reload the page and reinstate it.",
        )
    if by_staff and stay.is_online_hold:
        return VisitorsHold()
    return None
