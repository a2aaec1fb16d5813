"""Cancelling, no-shows, reinstating, and options."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from reservations.editing import editing, log, release
from reservations.models import Night, Stay
from reservations.pricing.quote import ZERO, Quote
from reservations.pricing.terms import Terms
from reservations.pricing.wish import Wish
from reservations.selling.booked_taxes import update_taxes
from reservations.selling.booking import check_option
from reservations.selling.checks import check_contract
from reservations.selling.ledger import write_nights
from reservations.selling.rules import enforce
from reservations.selling.seller import Seller
from resort.core.bulk import batches
from resort.core.days import nights_between, short
from resort.core.errors import Refusal
from resort.core.models import Property, User


def promised_quote(stay: Stay, nights: list[Night], currency: str) -> Quote:
    """From all the stay's nights, oldest first. A released stay's is what it was before."""
    current = {night.date: night for night in nights if night.release_reason != Night.Release.CHANGED}
    return Quote.of(
        stay,
        [current[day] for day in nights_between(stay.arrival, stay.departure) if day in current],
        currency,
    )


def cancellation_fee(stay: Stay, house: Property, *, no_show: bool = False) -> Decimal:
    return cancellation_fees([stay], house, no_show=no_show)[stay]


def cancellation_fees(
    stays: Sequence[Stay], house: Property, *, no_show: bool = False
) -> dict[Stay, Decimal]:
    """What each stay costs to give up today. An option costs nothing."""
    booked = [stay for stay in stays if stay.status != Stay.Status.OPTION]
    nights = defaultdict(list)
    for part in batches(booked, 900):
        for night in Night.objects.filter(stay__in=part).order_by("id"):
            nights[night.stay_id].append(night)
    fees = dict.fromkeys(stays, ZERO)
    for stay in booked:
        terms = Terms(**stay.terms or {})
        quote = promised_quote(stay, nights[stay.pk], house.currency)
        fees[stay] = terms.fee(quote) if no_show else terms.fee_on(house.business_date, stay.arrival, quote)
    return fees


def cancel(
    *, stay: Stay, user: User | None, seen: int | None = None, reason: str = "", all_rooms: bool = False
) -> None:
    """With `all_rooms`, also the reservation's other rooms that have not arrived."""
    with editing(stay, seen) as house:
        if stay.status not in Stay.EXPECTED:
            raise Refusal(f"This stay cannot be cancelled: its status is “{stay.get_status_display()}”.")
        for room in [stay, *other_expected(stay)] if all_rooms else [stay]:
            release(room, Stay.Status.CANCELLED, house)
            log(stay.reservation, f"Cancelled {room}.{f' Reason: {reason}' if reason else ''}", user=user)


def other_expected(stay: Stay) -> list[Stay]:
    return list(stay.reservation.stays.filter(status__in=Stay.EXPECTED).exclude(pk=stay.pk))


def mark_no_show(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as house:
        if stay.status != Stay.Status.CONFIRMED or stay.arrival > house.business_date:
            raise Refusal("Only a confirmed stay that should have arrived can be a no-show.")
        release(stay, Stay.Status.NO_SHOW, house)
        log(stay.reservation, f"No-show for {stay}", user=user)


def reinstate(*, stay: Stay, user: User | None, seen: int | None = None, override: str = "") -> None:
    """As a confirmed stay at its old prices, if its rooms are still free."""
    with editing(stay, seen) as house:
        today = house.business_date
        if stay.status not in Stay.RELEASED:
            raise Refusal("Only a cancelled, expired or no-show stay can be reinstated.")
        _leave_checkouts_alone(stay, user)
        nights = nights_between(max(stay.arrival, today), stay.departure)
        if not nights and stay.arrival < today:
            raise Refusal(f"This stay would have ended on {short(stay.departure)}. Make a new reservation.")
        check_contract(stay.plan, (stay.reservation.company_id, stay.reservation.agent_id))
        seller = Seller(house, stay.reservation, max(stay.arrival, today), stay.departure, user)
        overridden = enforce(list(seller.lack_of_rooms(Wish.of(stay))), override=override, user=user)
        quote = promised_quote(stay, list(stay.nights.order_by("id")), house.currency)
        stay.status, stay.cancelled_on, stay.option_until = Stay.Status.CONFIRMED, None, None
        stay.is_checkout = False
        stay.save()
        write_nights(stay, quote.nights, [], today)
        # The taxes may have changed while it was cancelled.
        update_taxes([stay], house, user)
        log(stay.reservation, f"Reinstated {stay}.{overridden}", user=user)


def confirm_option(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Its nights are on the books from today."""
    with editing(stay, seen) as house:
        _require_option(stay)
        _leave_checkouts_alone(stay, user)
        stay.nights.filter(released_on=None).update(held_until=None, booked_on=house.business_date)
        stay.status, stay.option_until, stay.is_checkout = Stay.Status.CONFIRMED, None, False
        stay.save()
        log(stay.reservation, f"Option confirmed for {stay}", user=user)


def extend_option(*, stay: Stay, option_until: datetime, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as house:
        _require_option(stay)
        check_option(option_until)
        stay.nights.filter(released_on=None).update(held_until=option_until)
        stay.option_until = option_until
        stay.save()
        log(
            stay.reservation,
            f"Option held until {option_until.astimezone(house.zone):%-d %b %Y, %H:%M}",
            user=user,
        )


def _require_option(stay: Stay) -> None:
    if stay.status != Stay.Status.OPTION:
        raise Refusal(
            "This stay is no longer an option. If it has expired, reload the page and reinstate it."
        )


def _leave_checkouts_alone(stay: Stay, user: User | None) -> None:
    if stay.is_checkout and user:
        raise Refusal(
            "This is a visitor's hold on the booking site. Only they can book it, or they might book twice."
        )
