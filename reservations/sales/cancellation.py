"""Cancelling, no-shows, reinstating, and options."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from reservations.edits import editing, log, release
from reservations.models import Night, Stay
from reservations.pricing.policy_terms import Terms
from reservations.pricing.quote import ZERO, Quote
from reservations.pricing.stay_request import StayRequest
from reservations.sales.booked_taxes import update_taxes
from reservations.sales.new_reservation import check_option
from reservations.sales.nights import write_nights
from reservations.sales.restrictions import enforce
from reservations.sales.seller import Seller
from reservations.sales.stay_checks import check_contract
from resort_core.bulk_writes import batches
from resort_core.dates import nights_between, short
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def promised_quote(stay: Stay, nights: list[Night], currency: str) -> Quote:
    """From all the stay's nights, oldest first. A released stay's is what it was before."""
    current = {night.date: night for night in nights if night.release_reason != Night.Release.CHANGED}
    return Quote.of(
        stay,
        [current[day] for day in nights_between(stay.arrival, stay.departure) if day in current],
        currency,
    )


def cancellation_fee(stay: Stay, hotel: Property, *, no_show: bool = False) -> Decimal:
    return cancellation_fees([stay], hotel, no_show=no_show)[stay]


def cancellation_fees(
    stays: Sequence[Stay], hotel: Property, *, no_show: bool = False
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
        quote = promised_quote(stay, nights[stay.pk], hotel.currency)
        fees[stay] = terms.fee(quote) if no_show else terms.fee_on(hotel.business_date, stay.arrival, quote)
    return fees


def cancel(
    *, stay: Stay, user: User | None, seen: int | None = None, reason: str = "", all_rooms: bool = False
) -> None:
    """With `all_rooms`, also the reservation's other rooms that have not arrived."""
    with editing(stay, seen) as hotel:
        if stay.status not in Stay.EXPECTED:
            raise Refusal(f"This stay cannot be cancelled: its status is “{stay.get_status_display()}”.")
        for room in [stay, *other_expected(stay)] if all_rooms else [stay]:
            release(room, Stay.Status.CANCELLED, hotel)
            log(stay.reservation, f"Cancelled {room}.{f' Reason: {reason}' if reason else ''}", user=user)


def other_expected(stay: Stay) -> list[Stay]:
    return list(stay.reservation.stays.filter(status__in=Stay.EXPECTED).exclude(pk=stay.pk))


def mark_no_show(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as hotel:
        if stay.status != Stay.Status.CONFIRMED or stay.arrival > hotel.business_date:
            raise Refusal("Only a confirmed stay that should have arrived can be a no-show.")
        release(stay, Stay.Status.NO_SHOW, hotel)
        log(stay.reservation, f"No-show for {stay}", user=user)


def reinstate(*, stay: Stay, user: User | None, seen: int | None = None, override: str = "") -> None:
    """As a confirmed stay at its old prices, if its rooms are still free."""
    with editing(stay, seen) as hotel:
        today = hotel.business_date
        if stay.status not in Stay.RELEASED:
            raise Refusal("Only a cancelled, expired or no-show stay can be reinstated.")
        _leave_checkouts_alone(stay, user)
        nights = nights_between(max(stay.arrival, today), stay.departure)
        if not nights and stay.arrival < today:
            raise Refusal(f"This stay would have ended on {short(stay.departure)}. Make a new reservation.")
        check_contract(stay.plan, (stay.reservation.company_id, stay.reservation.agent_id))
        seller = Seller(hotel, stay.reservation, max(stay.arrival, today), stay.departure, user)
        overridden = enforce(list(seller.lack_of_rooms(StayRequest.of(stay))), override=override, user=user)
        quote = promised_quote(stay, list(stay.nights.order_by("id")), hotel.currency)
        stay.status = Stay.Status.CONFIRMED
        stay.cancelled_on = None
        stay.option_until = None
        stay.is_checkout = False
        stay.save()
        write_nights(stay, quote.nights, [], today)
        # The taxes may have changed while it was cancelled.
        update_taxes([stay], hotel, user)
        log(stay.reservation, f"Reinstated {stay}.{overridden}", user=user)


def confirm_option(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Its nights are on the books from today."""
    with editing(stay, seen) as hotel:
        _require_option(stay)
        _leave_checkouts_alone(stay, user)
        stay.nights.filter(released_on=None).update(held_until=None, booked_on=hotel.business_date)
        stay.status = Stay.Status.CONFIRMED
        stay.option_until = None
        stay.is_checkout = False
        stay.save()
        log(stay.reservation, f"Option confirmed for {stay}", user=user)


def extend_option(*, stay: Stay, option_until: datetime, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as hotel:
        _require_option(stay)
        check_option(option_until)
        stay.nights.filter(released_on=None).update(held_until=option_until)
        stay.option_until = option_until
        stay.save()
        log(
            stay.reservation,
            f"Option held until {option_until.astimezone(hotel.zone):%-d %b %Y, %H:%M}",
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
