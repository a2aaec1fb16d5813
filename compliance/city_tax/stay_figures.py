"""What each stay adds to a period's city tax return. It reads what the city tax report reads."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from billing.models import Line, LineKind
from billing.reports.closed_days import statistics_by_night
from billing.reports.period_and_last_year import ReportQuery
from compliance.city_tax.rows import BY_HAND, EXEMPT_UNRECORDED, TAXED_UNRECORDED, is_taxed
from reservations.pricing.city_tax import CityTaxCount
from reservations.pricing.quote import ZERO


@dataclass
class StayFigures:
    """A correction of an earlier period takes nights from one row, and adds them to another."""

    # For each night, its guests by their row.
    by_night: dict[date, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # The levy without VAT, by row.
    amounts: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))

    @property
    def nights(self) -> dict[str, int]:
        """By row."""
        nights: Counter[str] = Counter()
        for rows in self.by_night.values():
            nights.update(rows)
        return {row: count for row, count in nights.items() if count}

    @property
    def guests(self) -> int:
        """The most who slept in the room on one night."""
        return max([0, *(rows.total() for rows in self.by_night.values())])

    def guests_in(self, row: str) -> int:
        return max([0, *(rows[row] for rows in self.by_night.values())])

    @property
    def amount(self) -> Decimal:
        return sum(self.amounts.values(), ZERO)


def figures_by_stay(query: ReportQuery) -> dict[int | None, StayFigures]:
    """By the stay's id. None has what was charged to a whole group."""
    stays: dict[int | None, StayFigures] = defaultdict(StayFigures)
    statistics = statistics_by_night(query, "stay_id", "night", "guests", "taxed", "city_tax_rows")
    for stay_id, night, guests, taxed, recorded in statistics:
        if guests or taxed or recorded:
            stays[stay_id].by_night[night].update(_with_the_rest(recorded or {}, guests, taxed))

    lines = Line.objects.filter(counted_on__range=query.days, kind=LineKind.CITY_TAX)
    amounts = lines.values_list("stay", "posting", "posting__city_tax_count", "net")
    for stay_id, posting_id, count, net in amounts.iterator():
        stays[stay_id].amounts[_tariff_row(count) if posting_id else BY_HAND] += net
    return {pk: stay for pk, stay in stays.items() if stay.nights or any(stay.amounts.values())}


def _with_the_rest(recorded: dict[str, int], guests: int, taxed: int) -> dict[str, int]:
    """Whoever has no row on record gets one that says so. That way the rows always add up to the report."""
    taxed_rest = taxed - sum(count for row, count in recorded.items() if is_taxed(row))
    exempt_rest = guests - sum(recorded.values()) - taxed_rest
    return recorded | {TAXED_UNRECORDED: taxed_rest, EXEMPT_UNRECORDED: exempt_rest}


def _tariff_row(stored_count: object) -> str:
    return CityTaxCount.read(stored_count).tariff.row if stored_count else TAXED_UNRECORDED
