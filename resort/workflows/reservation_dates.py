"""Giving all the rooms of a reservation other dates, in one step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import chain

from django.db import transaction

from billing.ledger import Ledger, open_ledger
from billing.night_postings import post_stays
from online.letters.dispatch import tell_of_change
from reservations.models import Reservation, Stay
from reservations.pricing.quote import ZERO, Totals, totals_of
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import locked_for_sales, refuse_if_stale
from reservations.room_assignment.free_rooms import free_rooms, why_room_is_not_free
from reservations.room_assignment.move_confirmation import RoomMove, recorded_moves
from reservations.sales.date_and_party_limits import check_dates
from reservations.sales.manager_overrides import BrokenRule, Override, enforce
from reservations.sales.new_reservation import refuse_other_total
from reservations.sales.proposal import rules_broken_by
from reservations.sales.stay_change import check_arrival_stands
from resort.workflows.planned_change import ChangeCosts, ChangeWithCosts, plan_change, save_with_costs
from resort_core.models import Property, User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


class NothingToMove(Refusal):
    def __init__(self) -> None:
        super().__init__("no_room_to_move", "This reservation has no room whose dates can change.")


@dataclass(frozen=True)
class DateChange:
    rooms: list[ChangeWithCosts]
    moves: list[RoomMove]
    currency: str

    @property
    def totals(self) -> Totals:
        return totals_of((room.proposal.quote for room in self.rooms), self.currency)

    @property
    def total(self) -> Decimal:
        return self.totals.total

    @property
    def total_before(self) -> Decimal:
        return totals_of((room.before.quote for room in self.rooms), self.currency).total

    @property
    def price_difference(self) -> Decimal:
        return self.total - self.total_before

    @property
    def changes_anything(self) -> bool:
        return any(room.differences for room in self.rooms)

    @property
    def broken_rules(self) -> list[BrokenRule]:
        return rules_broken_by([room.proposal for room in self.rooms])

    @property
    def fee(self) -> Decimal:
        return sum((room.costs.fee for room in self.rooms), ZERO)

    @property
    def cost_warnings(self) -> list[Phrase]:
        """The fees of all rooms together, and each room's discount that ends."""
        together = ChangeCosts(
            self.currency,
            fee_lines=list(chain.from_iterable(room.costs.fee_lines for room in self.rooms)),
            carried_fee=sum((room.costs.carried_fee for room in self.rooms), ZERO),
        )
        warnings = together.warnings
        for room in self.rooms:
            costs = room.costs
            warnings += ChangeCosts(
                self.currency, promotion=costs.promotion, specials=costs.specials
            ).warnings
        return warnings


def movable_stays(reservation: Reservation) -> list[Stay]:
    holding = reservation.stays.filter(status__in=Stay.HOLDING, is_online_hold=False)
    return list(holding.select_related("guest", "room").order_by("id"))


def first_arrival(stays: list[Stay]) -> Stay:
    """Of those that have yet to arrive, if there are any."""
    expected = [stay for stay in stays if stay.status in Stay.EXPECTED]
    return min(expected or stays, key=lambda stay: stay.arrival)


def preview_dates(
    *, reservation: Reservation, arrival: date, departure: date, user: User | None, waive: str = ""
) -> DateChange:
    """The real thing, rolled back, because the rooms compete with each other for what is free."""
    with transaction.atomic():
        with open_ledger(user) as ledger:
            spare = Reservation.objects.get(pk=reservation.pk)
            change = _move_each(ledger, spare, arrival, departure, waive, judge=lambda rules: Override())
        transaction.set_rollback(True)
    return change


def change_dates(
    *,
    reservation: Reservation,
    arrival: date,
    departure: date,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
    waive: str = "",
) -> DateChange:
    """All rooms or none. The guest gets one letter."""
    with open_ledger(user) as ledger, locked_for_sales():
        reservation.refresh_from_db()
        refuse_if_stale(reservation, seen)
        change = move_rooms(ledger, reservation, arrival, departure, override=override, waive=waive)
        refuse_other_total(change.total, expected_total, ledger.currency)
        tell_of_change(reservation, ledger.hotel, user)
    return change


def move_rooms(
    ledger: Ledger,
    reservation: Reservation,
    arrival: date,
    departure: date,
    *,
    override: str = "",
    waive: str = "",
) -> DateChange:
    """The step that the desk's and a guest's own change share: fees and postings, but no letter.

    Guests in the house keep their arrival.
    """
    judge = partial(enforce, override=override, user=ledger.user)
    return _move_each(ledger, reservation, arrival, departure, waive, judge=judge)


def _move_each(
    ledger: Ledger,
    reservation: Reservation,
    arrival: date,
    departure: date,
    waive: str,
    *,
    judge: Callable[[Sequence[BrokenRule]], Override],
) -> DateChange:
    """`judge` gets a room's broken rules, and refuses them or says what the trail must note."""
    with locked_for_sales() as hotel, recorded_moves() as moves:
        stays = movable_stays(reservation)
        _check_new_dates(stays, arrival, departure, hotel)
        outcomes = {}
        # Those that can keep their room go first, so that another of them does not take it.
        for stay in sorted(stays, key=lambda stay: _loses_room(stay, arrival, departure, hotel)):
            # Making space for an earlier one may have moved it.
            stay.refresh_from_db(fields=["room"])
            stay_request = _stay_request_for(stay, arrival, departure, hotel)
            planned = plan_change(hotel, stay, stay_request, ledger.user, waive=waive)
            overridden = judge(planned.proposal.broken_rules)
            outcomes[stay] = save_with_costs(ledger, stay, planned, overridden=overridden, waive=waive)
        post_stays(ledger, stays)
        ledger.write_journal()
    return DateChange([outcomes[stay] for stay in stays], moves, hotel.currency)


def _check_new_dates(stays: list[Stay], arrival: date, departure: date, hotel: Property) -> None:
    if not stays:
        raise NothingToMove
    first = first_arrival(stays)
    check_arrival_stands(first, arrival)
    check_dates(arrival, departure, hotel.business_date, StayRequest.of(first))


def _stay_request_for(stay: Stay, arrival: date, departure: date, hotel: Property) -> StayRequest:
    """A stay whose room is taken gets a free one, or none yet. Other guests need not move for it."""
    if stay.status == Stay.Status.IN_HOUSE:
        return replace(StayRequest.of(stay), departure=departure)
    stay_request = replace(StayRequest.of(stay), arrival=arrival, departure=departure)
    if not _loses_room(stay, arrival, departure, hotel):
        return stay_request
    free = free_rooms(hotel, stay.taken_type_id, arrival, departure, stay.pk)
    return replace(stay_request, room_id=free[0].pk if free else None)


def _loses_room(stay: Stay, arrival: date, departure: date, hotel: Property) -> bool:
    if stay.room is None or stay.is_locked or stay.status == Stay.Status.IN_HOUSE:
        return False
    return why_room_is_not_free(hotel, stay.room, arrival, departure, stay.pk) is not None
