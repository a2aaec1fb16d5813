"""The desk sells at the calendar's prices, first come first served, and keeps the books."""

from collections import defaultdict

import numpy as np

from benchmarks.prices.market.guests import NEVER, Guests
from benchmarks.prices.market.hotel import IS_OPEN, MEASURED_FROM, NIGHTS, Floats, Hotel, stay_totals
from benchmarks.prices.market.policy import Bookings, Books, Changes, Decision, Traces


class Calendar:
    """Values by type and night, and each change to them."""

    def __init__(self, values: Floats) -> None:
        self.values = values.copy()
        self._log = np.empty((5, 0))

    def write(self, values: Floats, today: int) -> None:
        may_change = IS_OPEN & (np.arange(NIGHTS) >= max(today, MEASURED_FROM))
        cells = np.nonzero(may_change & (values != self.values))
        after = values[cells]
        if not (np.isfinite(after) & (after > 0)).all():
            raise ValueError(f"On day {today} the policy set a price or minimum stay that is not above zero.")
        entries = np.vstack([np.full(len(after), today), *cells, self.values[cells], after])
        self._log = np.hstack([self._log, entries])
        self.values[cells] = after

    def changes(self) -> Changes:
        made_on, room_type, night = self._log[:3].astype(np.int64)
        return Changes(made_on, room_type, night, before=self._log[3].copy(), after=self._log[4].copy())


class Desk:
    def __init__(self, hotel: Hotel, guests: Guests, list_price: Floats) -> None:
        self.today = int(guests.asked_on[0])
        self._guests = guests
        self._rooms = np.outer(hotel.rooms, IS_OPEN)
        self._free: list[list[int]] = self._rooms.tolist()
        self._list_price = list_price
        self._price = Calendar(list_price)
        self._min_stay = Calendar(np.ones_like(list_price))
        self._paid = np.full(len(guests.asked_on), np.nan)
        self._is_traced = np.zeros(len(guests.asked_on), dtype=bool)
        # By day, the room type, arrival and departure of the bookings that will be cancelled then.
        self._cancellations: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)

    def follow(self, decision: Decision) -> None:
        self._price.write(decision.price, self.today)
        self._min_stay.write(decision.min_stay.astype(float), self.today)

    def sell_until(self, end_day: int) -> None:
        guests = self._guests
        first, end = np.searchsorted(guests.asked_on, [self.today, end_day])
        asking = np.arange(first, end)
        room_type = guests.room_type[asking]
        arrival = guests.arrival[asking]
        nights = guests.nights[asking]
        quotes = stay_totals(self._price.values, room_type, arrival, nights)
        buys = (quotes <= guests.pays_up_to[asking]) & (nights >= self._min_stay.values[room_type, arrival])

        turns = np.c_[asking, guests.asked_on[asking], room_type, arrival, arrival + nights, buys]
        for guest, day, row, start, stop, would_buy in turns.tolist():
            self._cancel_until(day + 1)
            if min(self._free[row][start:stop]) == 0:
                self._is_traced[guest] = guests.leaves_trace[guest]
            elif would_buy:
                self._paid[guest] = quotes[guest - first]
                self._take(row, start, stop, 1)
                self._cancellations[int(guests.cancels_on[guest])].append((row, start, stop))
        self._cancel_until(end_day)

    def books(self) -> Books:
        """Copies, so that a policy can change nothing but by its decision."""
        guests = self._guests
        booked = ~np.isnan(self._paid)
        traced = self._is_traced
        return Books(
            today=self.today,
            rooms=self._rooms.copy(),
            free=np.array(self._free),
            list_price=self._list_price.copy(),
            price=self._price.values.copy(),
            min_stay=self._min_stay.values.astype(np.int64),
            bookings=Bookings(
                room_type=guests.room_type[booked],
                arrival=guests.arrival[booked],
                nights=guests.nights[booked],
                booked_on=guests.asked_on[booked],
                cancelled_on=np.where(guests.cancels_on < self.today, guests.cancels_on, NEVER)[booked],
                price=self._paid[booked],
            ),
            traces=Traces(
                guests.room_type[traced],
                guests.arrival[traced],
                guests.nights[traced],
                guests.asked_on[traced],
            ),
            price_changes=self._price.changes(),
            min_stay_changes=self._min_stay.changes(),
        )

    def _cancel_until(self, end_day: int) -> None:
        while self.today < end_day:
            for stay in self._cancellations.pop(self.today, ()):
                self._take(*stay, -1)
            self.today += 1

    def _take(self, room_type: int, arrival: int, departure: int, rooms: int) -> None:
        free = self._free[room_type]
        free[arrival:departure] = [left - rooms for left in free[arrival:departure]]
