"""What cancelling, not coming, dropping nights, moving and leaving early cost, by the booked terms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum

from billing.audit_events import FeeCharged, FeeWaived
from billing.correction_lines import take_back, with_allowances
from billing.fees_taken_back import DROPPED
from billing.ledger import Ledger
from billing.models import BillingSettings, Folio, Item, Line, LineKind
from billing.night_postings import line_for, post_promised
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.package_split import with_imported_nights_taxed
from reservations.pricing.quote import ZERO, PricedNight
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_rounding import Tax
from reservations.sales.cancellation import cancellation_fee, promised_quote
from reservations.sales.discount_taken_back import DiscountTakenBack
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.proposal import Proposal
from resort_core.models import Property


def release_fee(stay: Stay, hotel: Property, *, no_show: bool = False) -> list[Line]:
    """Asked before the stay is released."""
    fee = cancellation_fee(stay, hotel, no_show=no_show)
    if fee <= 0 or not stay.is_holding:
        return []
    tax = _cancellation_tax(StayAsBooked.of(stay, hotel.currency), hotel)
    if no_show:
        return [line_for(stay, stay.arrival, Item.NO_SHOW, LineKind.ROOM_FEES, fee, tax)]
    return [line_for(stay, hotel.business_date, Item.CANCELLATION, LineKind.CANCELLATION, fee, tax)]


def stated_fee(stay: Stay, fee: Decimal, hotel: Property) -> Line:
    """The cancellation fee that a portal names, for a stay that is released already."""
    quote = promised_quote(stay, list(stay.nights.order_by("id")), hotel.currency)
    tax = _cancellation_tax(StayAsBooked(stay, StayRequest.of(stay), [], quote), hotel)
    return line_for(stay, hotel.business_date, Item.CANCELLATION, LineKind.CANCELLATION, fee, tax)


def early_departure_fee(before: StayAsBooked, departure: date, hotel: Property) -> list[Line]:
    """One line for each night given up, so that staying after all takes that night's fee back."""
    stay = before.stay
    unused = {night.date: night for night in before.quote.nights if night.date >= departure}
    if not before.has_arrived or before.quote.is_day_use or not unused:
        return []
    fees = Terms.of_stay(stay).early_departure_fees([*unused.values()], hotel.currency)
    lines = []
    for night, fee in fees.items():
        line = line_for(
            stay, night, Item.EARLY_DEPARTURE, LineKind.ROOM_FEES, fee, _included_tax(unused[night])
        )
        line.date = hotel.business_date
        lines.append(line)
    return lines


class ChangeFees(NamedTuple):
    # For the nights that the stay loses, and due at once.
    due: list[Line]
    # The rest of today's cancellation fee, for the nights that it keeps or gets in exchange.
    kept: list[Decimal]


def change_fees(
    before: StayAsBooked, stay_request: StayRequest, hotel: Property, *, free_nights: int = 0
) -> ChangeFees:
    """Asked before the stay is changed. Nights that were dropped and now come back bring their fee along.

    `free_nights` of the changed stay cost nothing, by a special, and so bear no fee.
    """
    stay = before.stay
    if before.has_arrived:
        return ChangeFees(early_departure_fee(before, stay_request.departure, hotel), [])
    if stay.status != Stay.Status.CONFIRMED:
        return ChangeFees([], [])
    fees = Terms.of_stay(stay).fees_by_night(hotel.business_date, stay.arrival, before.quote)
    fees |= _fees_given_back(stay, stay_request)
    earlier_days = sorted({*before.stay_request.priced_days, *fees})
    # Day use stands for one night, so turning a stay into day use drops all the others.
    fewer = max(len(earlier_days) - len(stay_request.priced_days), 0)
    gone = [day for day in earlier_days if day not in stay_request.priced_days]
    dropped = gone[len(gone) - fewer :]
    kept = [day for day in earlier_days if day not in dropped]
    # A fee for the first nights alone stays with the nights that are kept, whichever those are.
    amounts = [fees[day] for day in (*kept, *dropped) if day in fees]
    bearing = max(len(kept) - free_nights, len(amounts) - len(dropped))
    if len(amounts) <= bearing:
        return ChangeFees([], amounts)
    tax = _cancellation_tax(before, hotel)
    due = []
    for day, amount in zip(dropped, amounts[bearing:], strict=False):
        line = line_for(stay, day, Item.CANCELLATION, LineKind.CANCELLATION, amount, tax, extra=DROPPED)
        line.date = hotel.business_date
        due.append(line)
    return ChangeFees(due, amounts[:bearing])


def with_carried_fee(
    before: StayAsBooked,
    stay_request: StayRequest,
    proposal: Proposal,
    kept_fees: Sequence[Decimal],
    hotel: Property,
    *,
    is_waived: bool,
) -> tuple[Proposal, Decimal]:
    """Moving a stay to later dates or a milder plan must not be a way around today's cancellation fee.

    Returns the proposal with that fee in its terms, and what this change carries along before any waiver.
    """
    booked = before.stay_request
    is_moved = stay_request.arrival != booked.arrival or stay_request.tariff != booked.tariff
    follows_a_move = bool(proposal.terms.carried) and stay_request.departure != booked.departure
    if not (is_moved or follows_a_move):
        return proposal, ZERO
    terms = proposal.terms.carrying([])
    kept_fee = sum(kept_fees, ZERO)
    is_cheaper_to_cancel = kept_fee > terms.fee_on(hotel.business_date, stay_request.arrival, proposal.quote)
    if is_cheaper_to_cancel and not (is_moved and is_waived):
        terms = terms.carrying(kept_fees)
    # What an earlier move carried along is not the doing of a mere change of length.
    carried = kept_fee if is_cheaper_to_cancel and is_moved else ZERO
    return replace(proposal, terms=terms), carried


def discount_taken_back(before: StayAsBooked, end: DiscountTakenBack, hotel: Property) -> list[Line]:
    """For the nights that keep their discounted price: one line for each kind of charge and tax rate."""
    lines = []
    # Like an early-departure fee for that night, it is withdrawn if the stay reaches it after all.
    needed_night = before.stay_request.arrival + timedelta(end.min_stay - 1)
    for number, ((kind, tax), amount) in enumerate(end.to_charge.items(), start=1):
        line = line_for(before.stay, needed_night, Item.EARLY_DEPARTURE, kind, amount, tax, extra=number)
        line.item = Item.PROMOTION_ENDED
        line.text = end.code
        line.date = hotel.business_date
        lines.append(line)
    return lines


def amount_of(fees: Sequence[Line]) -> Decimal:
    return sum((line.amount for line in fees), ZERO)


def charge_fees(ledger: Ledger, fees: list[Line], *, waive: str = "") -> Decimal:
    """A fee that is waived is posted and reversed, so that the bill shows who waived it and why."""
    post_promised(ledger, fees)
    waive = waive.strip()
    if waive:
        take_back(ledger, with_allowances(fees), waive)
    amounts: dict[tuple[Folio, Item], Decimal] = defaultdict(Decimal)
    for line in fees:
        amounts[line.folio, Item(line.item)] += line.amount
    event = FeeWaived if waive else FeeCharged
    for (folio, item), amount in amounts.items():
        ledger.log(folio, event(item, ledger.money(amount)))
    return ZERO if waive else amount_of(fees)


def _fees_given_back(stay: Stay, stay_request: StayRequest) -> dict[date, Decimal]:
    """What stands on the bill for dropped nights that the request has again."""
    lines = Line.objects.filter(
        posting__stay=stay,
        posting__item=Item.CANCELLATION,
        posting__extra=DROPPED,
        posting__is_withdrawn=False,
        posting__date__gte=stay_request.arrival,
        posting__date__lt=stay_request.departure,
    )
    by_night = lines.values_list("posting__date").annotate(Sum("amount"))
    return {day: amount for day, amount in by_night if amount > 0}


def _cancellation_tax(before: StayAsBooked, hotel: Property) -> Tax:
    if not BillingSettings.current().fees_are_taxed:
        return Tax()
    quote = with_imported_nights_taxed(before.quote, before.stay_request, catalogue_of(hotel))
    return _included_tax(quote.nights[0])


def _included_tax(night: PricedNight) -> Tax:
    """A fee is a share of the price with its tax, so the tax is in it."""
    return Tax(night.lodging_tax.percent, is_included=True)
