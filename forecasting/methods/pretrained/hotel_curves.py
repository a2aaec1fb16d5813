"""A hotel as the pretrained network is shown it. Real and simulated hotels both take this form."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from forecasting.methods.booking_history import HORIZON, Flags, Floats, Integers
from forecasting.methods.night_calendar import NightCalendar

# Of the hotels that it has learnt from. A larger one is shown at this size.
MOST_ROOMS = 240
# So many nights to either side of a night are read with it.
NEIGHBOURS = 14
# A night's books are also read as they stood up to so many days before the origin.
_LOOKING_BACK = 60
_DAYS_BEFORE = HORIZON + _LOOKING_BACK


@dataclass(frozen=True)
class HotelCurves:
    """Everything is in rooms, and has one entry for each night."""

    rooms: int
    capacity: Floats
    # Leads by nights: the rooms on the books, and the same weighted by their chance of being kept.
    books: Floats
    firm: Floats
    # The nights whose sales say something of other nights, and of those the ones with a real curve.
    is_usual: Flags
    has_curve: Flags
    calendar: NightCalendar
    # The share of the guests who have school holidays.
    school_holidays: Floats

    @property
    def length(self) -> int:
        return len(self.capacity)

    @property
    def sold(self) -> Floats:
        return np.asarray(self.books[0])

    @cached_property
    def marks(self) -> Floats:
        """Nights by nine columns: the three eves of a holiday and the day itself, Easter twice, Christmas,
        New Year's Eve, and school holidays.
        """
        calendar = self.calendar
        holidays = [calendar.holiday_in(days) for days in (1, 2, 3, 0)]
        feasts = (calendar.nearness_of_easter, calendar.nearness_of_new_year)
        return np.column_stack([*holidays, *feasts, self.school_holidays])

    def seen(self, days: Integers, lead: int) -> Floats:
        """The firm books at the end of each day, for the night `lead` days on. Below 1, what was sold."""
        return np.asarray(self._by_day[lead + NEIGHBOURS][days + _DAYS_BEFORE])

    def seen_between(self, days: Integers, first_lead: int, last_lead: int) -> Floats:
        """The mean of `seen` over a run of leads."""
        sums = self._running_sums
        total = sums[last_lead + NEIGHBOURS + 1] - sums[first_lead + NEIGHBOURS]
        return np.asarray(total[days + _DAYS_BEFORE] / (last_lead - first_lead + 1))

    def most_between(self, days: Integers, first_lead: int, last_lead: int) -> Floats:
        rows = self._by_day[first_lead + NEIGHBOURS : last_lead + NEIGHBOURS + 1]
        return np.asarray(rows.max(axis=0)[days + _DAYS_BEFORE])

    @cached_property
    def _by_day(self) -> NDArray[np.float32]:
        """Leads by days. Nothing is known of leads past the horizon."""
        leads = NEIGHBOURS + HORIZON + _LOOKING_BACK + NEIGHBOURS
        table = np.zeros((leads, _DAYS_BEFORE + self.length + NEIGHBOURS), np.float32)
        for lead in range(-NEIGHBOURS, HORIZON + 1):
            start = _DAYS_BEFORE - lead
            table[lead + NEIGHBOURS, start : start + self.length] = self.firm[max(lead, 0)]
        return table

    @cached_property
    def _running_sums(self) -> NDArray[np.float32]:
        sums = np.zeros((len(self._by_day) + 1, self._by_day.shape[1]), np.float32)
        for row, values in enumerate(self._by_day):
            sums[row + 1] = sums[row] + values
        return sums
