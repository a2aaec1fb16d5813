"""What dropping nights and moving a stay cost, by the booked terms."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum

from billing.fees import amount_of, dropped_night_line, early_departure_fee, early_departure_line
from billing.fees_taken_back import DROPPED
from billing.models import Item, Line
from reservations.models import Stay
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import ZERO, price_with_tax
from reservations.pricing.stay_request import StayRequest
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.proposal import Proposal
from resort_core.models import Property
from resort_core.money import round_money


class ChangeFees(NamedTuple):
    # For the nights that the stay loses, and due at once.
    due: list[Line]
    # The rest of today's cancellation fee, for the nights that it keeps or gets in exchange.
    kept: list[Decimal]


def change_fees(before: StayAsBooked, proposal: Proposal, hotel: Property) -> ChangeFees:
    """Asked before the stay is changed."""
    due, kept = _fees_by_night(before, proposal, hotel)
    if rest := _fee_on_next_best_special(before, proposal, amount_of(due), hotel):
        last = [night for night in before.quote.nights if night.date not in proposal.stay_request.nights][-1]
        # A night has one fee.
        others = [line for line in due if line.posting and line.posting.date != last.date]
        fee = rest + amount_of(due) - amount_of(others)
        due = others
        if before.has_arrived:
            due.append(early_departure_line(before.stay, last, fee, hotel))
        else:
            due.append(dropped_night_line(before, last.date, fee, hotel))
    return ChangeFees(due, kept)


def pays_for_nights_given_up(
    before: StayAsBooked, stay_request: StayRequest, fee: Decimal, hotel: Property
) -> bool:
    fewer = len(before.stay_request.nights) - len(stay_request.nights)
    given_up = [night for night in before.quote.nights if night.date not in stay_request.nights][-fewer:]
    if _percent(before, hotel) == 100:
        # Tax on top is rounded for the whole stay, so these nights' part of the fee can be a little short.
        return fee > 0 and fee >= sum(night.price for night in given_up)
    return fee > 0 and fee >= price_with_tax(given_up, hotel.currency)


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


def _percent(before: StayAsBooked, hotel: Property) -> Decimal:
    terms = Terms.of_stay(before.stay)
    return terms.giving_up_percent(hotel.business_date, before.stay.arrival, has_arrived=before.has_arrived)


def _fee_on_next_best_special(
    before: StayAsBooked, proposal: Proposal, due: Decimal, hotel: Property
) -> Decimal:
    """A stay that gives up its free night can become cheaper by another special. The fee is on that too."""
    old = before.stay_request
    new = proposal.stay_request
    is_only_shorter = new.price_basis == old.price_basis and set(new.nights) < set(old.nights)
    booked = before.conditions.specials
    is_cheaper = any(proposal.conditions.specials.factor(day) < booked.factor(day) for day in new.nights)
    counts_every_night = Terms.of_stay(before.stay).counts_every_night(has_arrived=before.has_arrived)
    is_option = before.stay.status == Stay.Status.OPTION
    if is_option or not (is_only_shorter and is_cheaper and counts_every_night):
        return ZERO
    currency = hotel.currency
    saved = price_with_tax(before.quote.nights, currency) - price_with_tax(proposal.quote.nights, currency)
    return max(round_money(saved * _percent(before, hotel) / 100, currency) - due, ZERO)


def _fees_by_night(before: StayAsBooked, proposal: Proposal, hotel: Property) -> ChangeFees:
    """Nights that were dropped and now come back bring their fee along."""
    stay_request = proposal.stay_request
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
    free_nights = sum(not proposal.conditions.specials.factor(night) for night in stay_request.nights)
    bearing = max(len(kept) - free_nights, len(amounts) - len(dropped))
    if len(amounts) <= bearing:
        return ChangeFees([], amounts)
    due = [dropped_night_line(before, *fee, hotel) for fee in zip(dropped, amounts[bearing:], strict=False)]
    return ChangeFees(due, amounts[:bearing])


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
