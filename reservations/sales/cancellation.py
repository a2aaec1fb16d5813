"""What cancelling and a no-show do to a stay, and what giving it up costs.

The actions, which also charge the fee, are in `resort.workflows`.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from reservations.audit_events.stays import NoShowMarked, StayCancelled, StayCancelledOnline
from reservations.lock import LockedHotel
from reservations.models import Night, Stay
from reservations.night_release import release
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import ZERO, Quote
from reservations.reservation_edits import log
from resort_core.bulk_writes import batches
from resort_core.dates import nights_between
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def promised_quote(stay: Stay, nights: list[Night], currency: str) -> Quote:
    """From all the stay's nights, oldest first. A released stay's is what it was before."""
    latest = {night.date: night for night in nights if night.release_reason != Night.Release.CHANGED}
    promised = [latest[day] for day in nights_between(stay.arrival, stay.departure) if day in latest]
    return Quote.of(stay, promised, currency)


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
        terms = Terms.of_stay(stay)
        quote = promised_quote(stay, nights[stay.pk], hotel.currency)
        fees[stay] = terms.fee(quote) if no_show else terms.fee_on(hotel.business_date, stay.arrival, quote)
    return fees


def other_expected(stay: Stay) -> list[Stay]:
    """The reservation's other rooms that have not arrived."""
    return list(stay.reservation.stays.filter(status__in=Stay.EXPECTED).exclude(pk=stay.pk))


def why_not_cancel(stay: Stay) -> Refusal | None:
    if stay.status not in Stay.EXPECTED:
        return Refusal(
            "stay_not_cancellable",
            "This stay cannot be cancelled: its status is “{status}”.",
            status=Stay.Status(stay.status),
        )
    return None


def set_cancelled(
    hotel: LockedHotel, stay: Stay, *, user: User | None, reason: str = "", is_by_guest: bool = False
) -> None:
    if refusal := why_not_cancel(stay):
        raise refusal
    release(stay, Stay.Status.CANCELLED, hotel)
    event = StayCancelledOnline(stay.dates) if is_by_guest else StayCancelled(stay.dates, reason=reason)
    log(stay.reservation, event, user=user)


def why_not_mark_no_show(stay: Stay, today: date) -> Refusal | None:
    if stay.status != Stay.Status.CONFIRMED or stay.arrival > today:
        return Refusal("not_a_no_show", "Only a confirmed stay that should have arrived can be a no-show.")
    return None


def set_no_show(hotel: LockedHotel, stay: Stay, *, user: User | None) -> None:
    if refusal := why_not_mark_no_show(stay, hotel.business_date):
        raise refusal
    release(stay, Stay.Status.NO_SHOW, hotel)
    log(stay.reservation, NoShowMarked(stay.dates), user=user)
