"""A named series, and a variable on another series' calendar. It needs no numerical library."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from forecasting.methods.series.periods import Frequency, frequency_of


@dataclass(frozen=True)
class Points:
    name: str
    frequency: Frequency
    # By the first day of each period.
    values: Mapping[date, float]
    is_known_ahead: bool = False
    # Either on or off on each day.
    is_event: bool = False
    # The most that the period with this first day can have, such as the rooms that are open.
    ceiling: Callable[[date], float] | None = None

    @classmethod
    def of(cls, name: str, values: Mapping[date, float], *, is_known_ahead: bool = False) -> "Points":
        """Weeks begin on the day that names them. Raises ValueError with the cause."""
        frequency = frequency_of(values)
        if frequency is not Frequency.WEEK:
            values = {frequency.start_of(day): value for day, value in values.items()}
        return cls(name, frequency, dict(sorted(values.items())), is_known_ahead)

    @property
    def starts(self) -> list[date]:
        return self.frequency.starts(min(self.values), max(self.values))

    def averaged_over(self, starts: Sequence[date], frequency: Frequency) -> list[float | None]:
        """A value that is not known ahead counts only in the period in which its own one ends."""
        by_day: dict[date, float] = {}
        for start, value in self.values.items():
            length = (self.frequency.after(start) - start).days
            days = range(0 if self.is_known_ahead else length - 1, length)
            by_day |= {start + timedelta(day): value for day in days}
        inside = defaultdict(list)
        for start in starts:
            days_of_period = (start + timedelta(n) for n in range((frequency.after(start) - start).days))
            inside[start] = [by_day[day] for day in days_of_period if day in by_day]
        return [fmean(inside[start]) if inside[start] else None for start in starts]
