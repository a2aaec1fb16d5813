"""A group's price: its rooms, per person or not, and its single supplement. It outlasts the release."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

from reservations.inventory.availability import TypeAndNight, picked_up_rooms
from reservations.models import Block, BlockLine
from reservations.pricing.booked_setup import AgreedPrice
from reservations.pricing.child_and_per_person_prices import Payer
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import nights_between


def group_room_price(agreed: AgreedPrice, payers: list[Payer], *, is_single: bool) -> Decimal:
    """For one night. A child's fixed amount was not set for the group, and is at most its adults' price."""
    price = agreed.price
    if agreed.per_person:
        price = sum((min(payer.pays(agreed.price), agreed.price) for payer in payers), Decimal(0))
    return max(price + agreed.single_supplement, Decimal(0)) if is_single else price


class GroupPrice:
    """A block's prices, and how many rooms are left at them, for the nights from `first` to `last`."""

    def __init__(self, block_id: int, first: date, last: date) -> None:
        # Read here, because a sale's own copy is from before it took the lock.
        self.block = Block.objects.get(pk=block_id)
        self._lines = [] if self.block.cancelled_on else list(self.block.lines.all())
        end = last + timedelta(1)
        self._left: Counter[TypeAndNight] = Counter()
        for line in self._lines:
            for night in nights_between(max(line.arrival, first), min(line.departure, end)):
                self._left[line.room_type_id, night] += line.rooms
        for (_, type_id, night), rooms in picked_up_rooms([block_id], first, end).items():
            self._left[type_id, night] -= rooms

    def lines_for(self, stay_request: StayRequest, old: StayRequest | None = None) -> dict[date, BlockLine]:
        """The nights that have one of the group's rooms: one that is left, or the one that `old` has."""
        type_id = stay_request.room_type_id
        had = set(old.nights) if old and old.room_type_id == type_id else set()
        nights = [night for night in stay_request.nights if night in had or self._left[type_id, night] > 0]
        lines = [line for line in self._lines if line.room_type_id == type_id]
        # Where lines overlap, the one with the stay's very dates counts, and otherwise the last.
        dates = (stay_request.arrival, stay_request.departure)
        lines.sort(key=lambda line: (line.arrival, line.departure) == dates)
        by_night: dict[date, BlockLine] = {}
        for line in lines:
            by_night |= {night: line for night in nights if line.arrival <= night < line.departure}
        return by_night

    def prices_for(
        self, stay_request: StayRequest, old: StayRequest | None = None
    ) -> dict[date, AgreedPrice]:
        if stay_request.plan_id != self.block.plan_id:
            return {}
        return {
            night: AgreedPrice(line.nightly_price, self.block.per_person, self.block.single_supplement)
            for night, line in self.lines_for(stay_request, old).items()
            if line.nightly_price is not None
        }

    def nights_outside(self, stay_request: StayRequest, old: StayRequest | None = None) -> int:
        """How many of the nights that it adds are not the group's, and so cost the plan's price."""
        inside = self.lines_for(stay_request, old) if stay_request.plan_id == self.block.plan_id else {}
        had = old.nights if old and old.tariff == stay_request.tariff else []
        return len(set(stay_request.nights) - {*inside, *had})

    def take(self, stay_request: StayRequest) -> None:
        """Here only, so that the next room of one sale sees it."""
        self._left.subtract((stay_request.room_type_id, night) for night in stay_request.nights)
