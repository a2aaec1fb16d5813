"""What the hotel's own learners are told of a night at a lead, in shares of the hotel."""

from dataclasses import dataclass

import numpy as np

from forecasting.methods.booking_history import HORIZON, Flags, Floats, Integers, curves_of
from forecasting.methods.resale_share import RESALE_SHARE
from forecasting.methods.weighted_books import WeightedBooks


@dataclass(frozen=True)
class Cases:
    lead: Integers
    # Days from the night to the origin.
    age: Integers
    weekday: Integers
    # Two columns: the time of year as a point on a circle.
    season: Floats
    calendar: Floats
    # The books of the night and of its neighbours, and their pace.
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


class Curves:
    """The tables, of nights by leads, that cases are read from."""

    def __init__(self, books: WeightedBooks) -> None:
        history = books.history
        self._books = books
        self._firm = books.firm / history.rooms
        self._single = books.single / history.rooms
        never_released = np.zeros_like(history.night)
        made = curves_of(history.night, never_released, history.booked_ahead, books.is_single, history.length)
        self._made = made / history.rooms
        self._arrivals = history.curves(history.into_stay == 0) / history.rooms

    def cases(self, nights: Integers, leads: Integers) -> Cases:
        history = self._books.history
        calendar = self._books.calendar
        firm = self._firm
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
        weekday = calendar.weekday[nights]
        angle = 2 * np.pi * calendar.day_of_year[nights] / 365.25
        marks = (calendar.eves_of_holidays, calendar.nearness_of_easter, self._books.school_holidays)
        holidays = [each[nights] for each in marks]
        return Cases(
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
