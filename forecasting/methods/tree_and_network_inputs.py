"""What was known of a night at a lead, in shares of the hotel."""

from dataclasses import dataclass, replace

import numpy as np

from forecasting.methods.blocks import expected_from_blocks
from forecasting.methods.booking_history import HORIZON, Flags, Floats, History, Integers, curves_of
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.holidays_and_easter import eves_of_holidays, nearness_of_easter
from forecasting.methods.resale_share import RESALE_SHARE

_SMALLEST_GROUP = 5


@dataclass(frozen=True)
class Cases:
    night: Integers
    lead: Integers
    # Days from the night to the origin.
    age: Integers
    weekday: Integers
    # Two columns: the time of year as a point on a circle.
    season: Floats
    calendar: Floats
    # The books of the night and of its neighbours, and their pace. All of it grows with demand.
    curve: Floats
    # The books weighted by their chances, with what blocks are expected to bring.
    firm: Floats
    capacity: Floats
    # Of a coming night, today's books.
    sold: Floats

    @property
    def open_rooms(self) -> Floats:
        return np.asarray(np.maximum(self.capacity - self.firm, 0) + RESALE_SHARE)

    @property
    def share_sold(self) -> Floats:
        return np.asarray((self.sold - self.firm) / self.open_rooms)

    def only(self, rows: Flags) -> "Cases":
        return Cases(*(values[rows] for values in vars(self).values()))

    def scaled(self, factors: Floats) -> "Cases":
        curve = self.curve * factors[:, None]
        return replace(self, curve=curve, firm=self.firm * factors, sold=self.sold * factors)


class Curves:
    """The tables, of nights by leads, that cases are read from."""

    def __init__(self, history: History, cancellations: Cancellations) -> None:
        self.history = history
        is_single = history.party < _SMALLEST_GROUP
        kept, single = cancellations.weighted_curves(history, np.ones_like(is_single), is_single)
        self.kept = kept / history.rooms
        self.from_blocks = expected_from_blocks(history) / history.rooms
        self.firm = self.kept + self.from_blocks
        self._single = single / history.rooms
        never_released = np.zeros_like(history.night)
        made = curves_of(history.night, never_released, history.booked_ahead, is_single, history.length)
        self._made = made / history.rooms
        self._arrivals = history.curves(history.into_stay == 0) / history.rooms

    def cases(self, nights: Integers, leads: Integers) -> Cases:
        history = self.history
        firm = self.firm
        single = self._single
        made = self._made

        def seen(table: Floats, shift: int = 0, earlier: int = 0) -> Floats:
            """Another night's books on the day of the forecast, or some days before it."""
            other = np.clip(nights + shift, 0, history.length - 1)
            return np.asarray(table[other, np.clip(leads + other - nights + earlier, 0, HORIZON)])

        def around(table: Floats, days: int, earlier: int = 0) -> Floats:
            return np.array([seen(table, shift, earlier) for shift in range(-days, days + 1)])

        own = seen(firm)
        week = around(firm, 3).mean(axis=0)
        single_week = around(single, 3).mean(axis=0)
        curve = [
            own,
            week,
            around(firm, 14).mean(axis=0),
            own - week,
            *(week - around(firm, 3, earlier).mean(axis=0) for earlier in (14, 28)),
            # A full night nearby turns away stays that would have covered this one.
            *(around(firm, days).max(axis=0) - own for days in (2, 5)),
            *(seen(firm, shift) - own for shift in (-1, 1)),
            # One large group says less about demand than as many single bookings.
            own - seen(single),
            single_week,
            seen(single) - single_week,
            around(single, 14).mean(axis=0),
            (around(made, 3) - around(made, 3, 14)).mean(axis=0),
            seen(made) - seen(made, 0, 7),
            seen(self._arrivals),
        ]
        dates = history.dates[nights]
        weekday = dates.day_of_week.to_numpy()
        angle = 2 * np.pi * dates.day_of_year.to_numpy() / 365.25
        holidays = eves_of_holidays(history)[nights], nearness_of_easter(history)[nights]
        return Cases(
            night=nights,
            lead=leads,
            age=history.today - nights,
            weekday=weekday,
            season=np.column_stack([np.sin(angle), np.cos(angle)]),
            calendar=np.column_stack([np.log(leads), np.isin(weekday, (4, 5)), *holidays]),
            curve=np.column_stack(curve),
            firm=own,
            capacity=history.capacity[nights] / history.rooms,
            sold=history.books[nights, 0] / history.rooms,
        )
