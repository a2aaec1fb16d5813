"""A stay change with its costs from `billing.fees`, as the preview shows it and as it is saved."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from billing import fees, special_differences
from billing.change_fees import change_fees, pays_for_nights_given_up, with_carried_fee
from billing.ledger import Ledger
from billing.models import Line
from reservations.models import Room, Stay
from reservations.pricing.quote import ZERO
from reservations.pricing.specials import Specials
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_of_the_night import first_open_night
from reservations.reservation_edits import log
from reservations.room_assignment.moves_and_extensions import dirty_room_entered
from reservations.sales.check_in_out import leaving_day
from reservations.sales.discount_taken_back import (
    DiscountTakenBack,
    discount_to_take_back,
    waive_minimum_stay,
)
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.manager_overrides import Override
from reservations.sales.specials_taken_back import (
    SpecialsTakenBack,
    can_lose_specials,
    keep_specials,
    specials_to_take_back,
)
from reservations.sales.stay_change import Change, preview_change, save_change
from resort.workflows.audit_events import (
    ChangeCostsCharged,
    ChangeCostsWaived,
    CostNotice,
    LostDiscount,
    LostSpecials,
)
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.phrases import Phrase


@dataclass(frozen=True)
class ChangeCosts:
    """Each can be waived with a reason."""

    currency: str
    # For the nights given up.
    fee_lines: Sequence[Line] = ()
    promotion: DiscountTakenBack | None = None
    promotion_lines: Sequence[Line] = ()
    # Today's cancellation fee, where the moved stay would otherwise be cheaper to cancel.
    carried_fee: Decimal = ZERO
    specials: SpecialsTakenBack | None = None
    special_lines: Sequence[Line] = ()

    @property
    def fee(self) -> Decimal:
        return fees.amount_of(self.fee_lines)

    @property
    def lines(self) -> list[Line]:
        return [*self.fee_lines, *self.special_lines, *self.promotion_lines]

    @property
    def notice(self) -> CostNotice:
        return CostNotice(
            fee=self._unless_zero(self.fee),
            lost_discount=self._lost_discount(),
            carried_fee=self._unless_zero(self.carried_fee),
            lost_specials=self._lost_specials(),
        )

    @property
    def warnings(self) -> list[Phrase]:
        return self.notice.sentences()

    def _lost_discount(self) -> LostDiscount | None:
        end = self.promotion
        if end is None:
            return None
        return LostDiscount(
            code=end.code,
            min_stay=end.min_stay,
            discount=Money(end.discount, self.currency),
            repriced=self._unless_zero(end.repriced),
            has_rest=bool(end.to_charge),
        )

    def _lost_specials(self) -> LostSpecials | None:
        lost = self.specials
        if lost is None:
            return None
        return LostSpecials(lost.names, Money(lost.amount, self.currency), self._unless_zero(lost.repriced))

    def _unless_zero(self, amount: Decimal) -> Money | None:
        return Money(amount, self.currency) if amount else None


@dataclass(frozen=True)
class ChangeWithCosts(Change):
    costs: ChangeCosts
    # Known once the change is made: the room that guests in the house moved into, if it is not clean.
    dirty_room: Room | None = None


def leaving_costs(stay: Stay, hotel: Property) -> ChangeCosts:
    """Of checking out now, which prices no night again."""
    before = StayAsBooked.of(stay, hotel.currency)
    if not before.has_arrived:
        return ChangeCosts(hotel.currency)
    stay_request = replace(before.stay_request, departure=leaving_day(stay, hotel))
    fee_lines = fees.early_departure_fee(before, stay_request.departure, hotel)
    end = discount_to_take_back(before, stay_request, hotel, repriced_from=date.max)
    lost = _specials_lost(before, stay_request, before.conditions.specials, date.max)
    return _costs(before, stay_request, hotel, fee_lines, end, lost)


def plan_change(
    hotel: Property, stay: Stay, stay_request: StayRequest, user: User | None, *, waive: str = ""
) -> ChangeWithCosts:
    """Its costs are those before any waiver, and its proposal is the one after it."""
    is_waived = bool(waive.strip())
    change = preview_change(hotel, stay, stay_request, user)
    before = change.before
    specials = change.proposal.conditions.specials
    fee_lines, kept_fees = change_fees(before, change.proposal, hotel)
    repriced_from = first_open_night(stay, hotel.business_date)
    end = discount_to_take_back(before, stay_request, hotel, repriced_from=repriced_from)
    lost = _specials_lost(before, change.proposal.stay_request, specials, repriced_from)
    costs = _costs(before, stay_request, hotel, fee_lines, end, lost)
    keeps_code = end and (is_waived or not costs.promotion)
    keeps_specials = lost and (is_waived or not costs.specials)
    if keeps_code or keeps_specials:
        # The guest keeps the discount, so the stay is priced again as if its length did not matter.
        lenient = copy(stay)
        if keeps_code:
            waive_minimum_stay(lenient)
        if keeps_specials:
            keep_specials(lenient)
        change = preview_change(hotel, lenient, stay_request, user)
    proposal, carried_fee = with_carried_fee(
        before, stay_request, change.proposal, kept_fees, hotel, is_waived=is_waived
    )
    costs = replace(costs, carried_fee=carried_fee)
    return ChangeWithCosts(before, proposal, change.differences, costs)


def save_with_costs(
    ledger: Ledger, stay: Stay, change: ChangeWithCosts, *, overridden: Override, waive: str
) -> ChangeWithCosts:
    """It must have been planned under the ledger's lock. The stay's nights are posted by the caller."""
    save_change(ledger.hotel, stay, change, ledger.user, overridden=overridden)
    costs = change.costs
    fees.charge_fees(ledger, costs.lines, waive=waive)
    if costs.warnings:
        reason = waive.strip()
        event = ChangeCostsWaived(costs.notice, reason=reason) if reason else ChangeCostsCharged(costs.notice)
        log(stay.reservation, event, user=ledger.user)
    return replace(change, dirty_room=dirty_room_entered(stay, change.before.stay_request))


def _specials_lost(
    before: StayAsBooked, stay_request: StayRequest, after: Specials, repriced_from: date
) -> SpecialsTakenBack | None:
    if not can_lose_specials(before, stay_request):
        return None
    charged = special_differences.charged_so_far(before.stay) if before.has_arrived else {}
    return specials_to_take_back(before, stay_request, after, repriced_from=repriced_from, charged=charged)


def _costs(
    before: StayAsBooked,
    stay_request: StayRequest,
    hotel: Property,
    fee_lines: list[Line],
    end: DiscountTakenBack | None,
    lost: SpecialsTakenBack | None,
) -> ChangeCosts:
    """Guests whose fee pays for all the nights given up have paid for what a code or special needs."""
    is_paid_in_full = pays_for_nights_given_up(before, stay_request, fees.amount_of(fee_lines), hotel)
    costs = ChangeCosts(hotel.currency, fee_lines)
    if end and not is_paid_in_full:
        costs = replace(costs, promotion=end, promotion_lines=fees.discount_taken_back(before, end, hotel))
    if lost and not is_paid_in_full:
        lines = special_differences.difference_lines(before.stay, lost, hotel.business_date)
        costs = replace(costs, specials=lost, special_lines=lines)
    return costs
