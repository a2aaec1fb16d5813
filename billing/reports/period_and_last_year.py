"""A report's period and grouping, and which days are its last year."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from resort_core.dates import YEAR
from resort_core.models import Property


@dataclass(frozen=True)
class ReportQuery:
    hotel: Property
    first: date
    last: date
    by: str = ""

    @property
    def days(self) -> tuple[date, date]:
        return self.first, self.last

    def a_year_before(self, day: date) -> date:
        """Day by day, the same weekday. Otherwise the same date."""
        if self.by == "day":
            return day - YEAR
        is_end_of_february = day.month == 2 and (day + timedelta(1)).month == 3
        if is_end_of_february:
            return date(day.year - 1, 3, 1) - timedelta(1)
        return day.replace(year=day.year - 1)

    @property
    def last_year(self) -> "ReportQuery":
        return replace(self, first=self.a_year_before(self.first), last=self.a_year_before(self.last))

    def period_of(self, day: date) -> date:
        return day.replace(day=1) if self.by == "month" else day
