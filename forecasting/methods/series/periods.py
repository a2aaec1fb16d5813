"""Calendar periods. Pages use this too, so it needs no numerical library."""

from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum
from itertools import pairwise
from math import gcd


class Frequency(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"

    @property
    def year(self) -> int:
        return {"day": 364, "week": 52, "month": 12, "quarter": 4}[self]

    @property
    def season(self) -> int:
        return 7 if self is Frequency.DAY else self.year

    def start_of(self, day: date) -> date:
        """Weeks begin on Monday."""
        if self in (Frequency.DAY, Frequency.WEEK):
            return day - timedelta(day.weekday() if self is Frequency.WEEK else 0)
        return day.replace(month=day.month - (day.month - 1) % (12 // self.year), day=1)

    def after(self, start: date, count: int = 1) -> date:
        if self in (Frequency.DAY, Frequency.WEEK):
            return start + timedelta(count * 364 // self.year)
        year, month = divmod(12 * start.year + start.month - 1 + count * 12 // self.year, 12)
        return date(year, month + 1, 1)

    def starts(self, first: date, last: date) -> list[date]:
        starts = [first]
        while (following := self.after(starts[-1])) <= last:
            starts.append(following)
        return starts

    def label(self, start: date) -> str:
        if self is Frequency.QUARTER:
            return f"Q{(start.month + 2) // 3} {start.year}"
        return f"{start:%b %Y}" if self is Frequency.MONTH else f"{start.day} {start:%b %Y}"


def frequency_of(dates: Iterable[date]) -> Frequency:
    """A month or a quarter may be named by any of its days. Raises ValueError with the cause."""
    days = sorted(dates)
    if len(days) < 2:
        raise ValueError("has fewer than two values")
    gaps = [(later - earlier).days for earlier, later in pairwise(days)]
    months = [12 * (b.year - a.year) + b.month - a.month for a, b in pairwise(days)]
    if min(gaps) >= 28 and min(months) == 1:
        return Frequency.MONTH
    if min(months) == gcd(*months) == 3:
        return Frequency.QUARTER
    if min(gaps) == 1 or min(gaps) == gcd(*gaps) == 7:
        return Frequency.DAY if min(gaps) == 1 else Frequency.WEEK
    raise ValueError("is not daily, weekly, monthly or quarterly")
