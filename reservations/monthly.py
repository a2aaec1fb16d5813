"""A year's sales by month."""

import calendar
from dataclasses import dataclass
from datetime import date

from reservations.books import Sales, sales_by_night
from reservations.rooms import rooms_in_service


@dataclass(frozen=True)
class Month:
    start: date
    sales: Sales
    supply: int

    @property
    def occupancy(self) -> float:
        return self.sales.nights / self.supply


def months_of(year: int) -> list[Month]:
    """Occupancy is of today's rooms."""
    rooms, totals = rooms_in_service().count(), dict.fromkeys(range(1, 13), Sales())
    for night, sales in sales_by_night(date(year, 1, 1), date(year + 1, 1, 1)).items():
        totals[night.month] += sales
    return [
        Month(date(year, month, 1), totals[month], rooms * calendar.monthrange(year, month)[1])
        for month in totals
    ]


def whole_year(months: list[Month]) -> Month:
    return Month(months[0].start, sum((m.sales for m in months), Sales()), sum(m.supply for m in months))
