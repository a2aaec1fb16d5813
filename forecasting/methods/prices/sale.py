"""The nights that are on sale, with their rooms and their demand, as the optimiser's network."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from forecasting.methods.booking_history import Flags, Floats, Integers
from forecasting.methods.prices.bid_prices import bid_prices
from forecasting.methods.prices.booked_stays import LENGTHS
from forecasting.methods.prices.demand import Demand, by_night, by_stay
from forecasting.methods.prices.network import Network, consecutive
from forecasting.methods.prices.sales_record import STOPPED, SalesRecord

# Products that are asked for less than this are not worth the optimiser's time.
_RAREST = 0.002
# As a multiple of the largest type's rooms. The optimiser's time grows with it, and more changes no price.
_MOST_DEMAND = 8


@dataclass(frozen=True)
class Sale:
    """Arrays are at [room type, night] from tonight on. Money is what the usual party pays for the room."""

    record: SalesRecord
    demand: Demand
    elasticity: float
    room_cost: float

    @cached_property
    def columns(self) -> slice:
        return self.record.ahead(self.demand.returning.shape[1])

    @cached_property
    def is_offered(self) -> Flags:
        calendar = self.record.calendar
        offered = (calendar.price > 0) & (calendar.list_price > 0) & (calendar.min_stay < STOPPED)
        return np.asarray((offered & (calendar.rooms > 0))[:, self.columns])

    @cached_property
    def rooms_left(self) -> Floats:
        """With those that cancellations will give back."""
        left = self.record.calendar.free[:, self.columns] + self.demand.returning
        spare = left.clip(0)
        # The guests of an overbooked type will sleep in the other types' rooms.
        return np.asarray(spare * left.sum(axis=0).clip(0) / (spare.sum(axis=0) + 1e-9) * self.is_offered)

    @cached_property
    def is_on_sale(self) -> Flags:
        return self.rooms_left >= 0.5

    @cached_property
    def list_price(self) -> Floats:
        return self.in_money(self.record.calendar.list_price)

    @cached_property
    def price(self) -> Floats:
        return self.in_money(self.record.calendar.price)

    def in_money(self, prices: Floats) -> Floats:
        """1 where a night is not offered, so that it can be divided by."""
        return np.where(self.is_offered, prices[:, self.columns] * self.record.party_factor[:, None], 1.0)

    @cached_property
    def allowed_stays(self) -> Floats:
        """At [room type, arrival, length], those that no person has ruled out."""
        is_allowed = self.record.calendar.list_min_stay[:, self.columns, None] <= LENGTHS
        return np.asarray(self.demand.stays * is_allowed * (by_stay(~self.is_offered) == 0))

    @cached_property
    def stays(self) -> Floats:
        """Those of them that there is room for."""
        return np.asarray(self.allowed_stays * (by_stay(~self.is_on_sale) == 0))

    def share_who_book(self, prices: Floats) -> Floats:
        return np.asarray(np.exp(self.elasticity * (1 - by_stay(prices) / by_stay(self.list_price))))

    def stays_at(self, prices: Floats) -> Floats:
        return self.stays * self.share_who_book(prices)

    def ladders(self, fares: Floats, requests: Floats, rooms: Integers, rungs: int = 0) -> Floats:
        """At [room type, night, k], what the k-th room that is left is worth, for at least so many `rungs`.

        `fares` and `requests` are at [class, room type, arrival, length].
        """
        types, nights = rooms.shape
        house = self.record.calendar.rooms[:, self.columns].max(initial=1)
        excess = (by_night(requests.sum(axis=0)) / (_MOST_DEMAND * house) - 1).clip(0)
        requests = requests / (1 + by_stay(excess))
        used = (requests > _RAREST) & (fares > 0)
        _, room_type, arrival, length = np.nonzero(used)
        lengths = np.minimum(LENGTHS[length], nights - arrival)
        # The optimiser's ladders are as long as its largest resource, so one that nobody asks for is added.
        capacity = np.append(rooms, rungs)
        uses = consecutive(room_type * nights + arrival, lengths, len(capacity))
        ladders = bid_prices(Network(capacity, uses, fares[used], requests[used][None]))[0, :-1]
        return ladders.reshape(types, nights, ladders.shape[1])

    def displaced(self) -> Floats:
        """The ladders at the prices as they stand. A night that is sold out has one too."""
        stays = self.allowed_stays * self.share_who_book(self.price)
        rooms = np.rint(self.rooms_left).astype(np.int64)
        # A block's own rooms may be given back, so the rungs reach to all the rooms.
        rungs = int(self.record.calendar.rooms[:, self.columns].max(initial=0))
        return self.ladders(by_stay(self.price - self.room_cost)[None], stays[None], rooms, rungs)
