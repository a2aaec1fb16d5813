"""What changing a stay costs besides its price. The preview and the change itself share this code."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from billing import fees
from billing.ledger import Ledger
from billing.models import Line
from reservations.editing import log
from reservations.housing.giving import dirty_room_entered
from reservations.models import Room, Stay
from reservations.pricing.quote import ZERO
from reservations.pricing.taxes import first_open_night
from reservations.pricing.wish import Wish
from reservations.selling.arriving import leaving_day
from reservations.selling.changing import Change, preview_change, save_change
from reservations.selling.promotion_end import PromotionEnd, promotion_end, waive_minimum_stay
from reservations.selling.quoting import Before
from resort.core.models import Property, User
from resort.core.money import format_money


@dataclass(frozen=True)
class ChangeCosts:
    """Each can be waived with a reason."""

    currency: str
    # For the nights given up.
    fee_lines: Sequence[Line] = ()
    promotion: PromotionEnd | None = None
    promotion_lines: Sequence[Line] = ()
    # Today's cancellation fee, where the moved stay would otherwise be cheaper to cancel.
    carried_fee: Decimal = ZERO

    @property
    def fee(self) -> Decimal:
        return fees.amount_of(self.fee_lines)

    @property
    def lines(self) -> list[Line]:
        return [*self.fee_lines, *self.promotion_lines]

    @property
    def warnings(self) -> list[str]:
        sentences = []
        if self.fee:
            sentences.append(f"By its terms, the nights given up cost a fee of {self._money(self.fee)}.")
        if end := self.promotion:
            sentences.append(
                f"The code {end.code} needs {end.min_stay} nights, "
                f"so its discount of {self._money(end.discount)} is taken back."
            )
            if end.repriced:
                part = f"{self._money(end.repriced)} of that" if end.to_charge else "that"
                sentences.append(f"The new total includes {part}.")
        if self.carried_fee:
            sentences.append(f"Cancelling will still cost at least {self._money(self.carried_fee)}.")
        return sentences

    def _money(self, amount: Decimal) -> str:
        return format_money(amount, self.currency)


@dataclass(frozen=True)
class Outcome(Change):
    costs: ChangeCosts
    # Known once the change is made: the room that guests in the house moved into, if it is not clean.
    dirty_room: Room | None = None


def leaving_costs(stay: Stay, house: Property) -> ChangeCosts:
    """Of checking out now, which prices no night again."""
    before = Before.of(stay, house.currency)
    if not before.has_arrived:
        return ChangeCosts(house.currency)
    wish = replace(before.wish, departure=leaving_day(stay, house))
    fee_lines = fees.early_departure_fee(before, wish.departure, house)
    end = promotion_end(before, wish, house, repriced_from=date.max)
    return _costs(before, wish, house, fee_lines, end)


def plan_change(house: Property, stay: Stay, wish: Wish, user: User | None, *, waive: str = "") -> Outcome:
    """Its costs are those before any waiver, and its proposal is the one after it."""
    is_waived = bool(waive.strip())
    change = preview_change(house, stay, wish, user)
    before = change.before
    fee_lines, kept_fees = fees.change_fees(before, wish, house)
    repriced_from = first_open_night(stay, house.business_date)
    end = promotion_end(before, wish, house, repriced_from=repriced_from)
    costs = _costs(before, wish, house, fee_lines, end)
    if end and (is_waived or not costs.promotion):
        lenient = copy(stay)
        waive_minimum_stay(lenient)
        change = preview_change(house, lenient, wish, user)
    proposal = change.proposal
    is_moved = (wish.arrival, wish.tariff) != (before.wish.arrival, before.wish.tariff)
    follows_a_move = bool(proposal.terms.carried) and wish.departure != before.wish.departure
    if is_moved or follows_a_move:
        terms = proposal.terms.carrying([])
        kept_fee = sum(kept_fees, ZERO)
        if kept_fee > terms.fee_on(house.business_date, wish.arrival, proposal.quote):
            # What an earlier move carried along is not the doing of a mere change of length.
            costs = replace(costs, carried_fee=kept_fee if is_moved else ZERO)
            if not (is_moved and is_waived):
                terms = terms.carrying(kept_fees)
        proposal = replace(proposal, terms=terms)
    return Outcome(before, proposal, change.differences, costs)


def apply_change(ledger: Ledger, stay: Stay, outcome: Outcome, *, overridden: str, waive: str) -> Outcome:
    """It must have been planned under the ledger's lock. The stay's nights are posted by the caller."""
    save_change(ledger.house, stay, outcome, ledger.user, overridden=overridden)
    fees.charge_fees(ledger, outcome.costs.lines, waive=waive)
    if warnings := " ".join(outcome.costs.warnings):
        reason = waive.strip()
        text = f"Waived: {warnings} Reason: {reason}" if reason else warnings
        log(stay.reservation, text, user=ledger.user)
    return replace(outcome, dirty_room=dirty_room_entered(stay, outcome.before.wish))


def _costs(
    before: Before, wish: Wish, house: Property, fee_lines: list[Line], end: PromotionEnd | None
) -> ChangeCosts:
    """Guests whose fee pays for all the nights given up have paid for what their code needs."""
    given_up = [night.price for night in before.quote.nights if night.date not in wish.nights]
    fewer = len(before.wish.nights) - len(wish.nights)
    if end is None or (fee_lines and fees.amount_of(fee_lines) >= sum(given_up[-fewer:])):
        return ChangeCosts(house.currency, fee_lines)
    return ChangeCosts(house.currency, fee_lines, end, fees.discount_taken_back(before, end, house))
