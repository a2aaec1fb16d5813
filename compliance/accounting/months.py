"""A calendar month of the books."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Min

from billing.models import Entry
from billing.reports.period_and_last_year import ReportQuery
from resort_core.calendar_periods import Days, period_around
from resort_core.models import Property


@dataclass(frozen=True)
class Month:
    first: date

    @classmethod
    def of(cls, day: date) -> "Month":
        return cls(day.replace(day=1))

    def __str__(self) -> str:
        return f"{self.first:%B %Y}"

    @property
    def slug(self) -> str:
        return f"{self.first:%Y-%m}"

    @property
    def last(self) -> date:
        return self.days[1]

    @property
    def days(self) -> Days:
        return period_around(self.first)

    @property
    def previous(self) -> "Month":
        return Month.of(self.first - timedelta(1))

    def is_closed(self, hotel: Property) -> bool:
        """The night audit has closed its last day, so nothing more can be posted in it."""
        return hotel.business_date > self.last

    def query(self, hotel: Property, by: str = "") -> ReportQuery:
        return ReportQuery(hotel, self.first, self.last, by)


def months_of_the_books(hotel: Property) -> list[Month]:
    """From this one back to that of the journal's first entry."""
    start = Entry.objects.aggregate(day=Min("day"))["day"]
    months = []
    month = Month.of(hotel.business_date)
    while start and month.last >= start:
        months.append(month)
        month = month.previous
    return months
