"""A year's sales by month."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

from reservations.books import Sales, first_night, sales_by_night
from reservations.catalogue import catalogue_of
from resort.core.days import nights_between
from resort.core.models import Property


@dataclass(frozen=True)
class Month:
    start: date
    sales: Sales
    supply: int

    @property
    def occupancy(self) -> float | None:
        return self.sales.nights / self.supply if self.supply else None


def months_of(year: int, house: Property) -> list[Month]:
    """Occupancy is of today's rooms, less those that were closed, from the first night on record."""
    start, end = date(year, 1, 1), date(year + 1, 1, 1)
    sales, catalogue = sales_by_night(start, end), catalogue_of(house)
    first = first_night() or date.max
    months = (list(nights) for _, nights in groupby(nights_between(start, end), lambda night: night.month))
    return [
        Month(
            nights[0],
            sum((sales.get(n, Sales()) for n in nights), Sales()),
            sum(catalogue.open_rooms(n) for n in nights if n >= first),
        )
        for nights in months
    ]


def whole_year(months: list[Month]) -> Month:
    return Month(months[0].start, sum((m.sales for m in months), Sales()), sum(m.supply for m in months))
