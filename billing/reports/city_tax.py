"""The city tax report: guest nights, taxed and exempt, and the amount."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Sum

from billing.models import Line, LineKind
from billing.reports.closed_days import statistics
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import CORRECTIONS, Chart, Column, ReportTable
from reservations.pricing.quote import ZERO


@dataclass
class _CityTaxSums:
    guests: int = 0
    taxed: int = 0
    amount: Decimal = ZERO


def city_tax(query: ReportQuery) -> ReportTable:
    periods: dict[date, _CityTaxSums] = defaultdict(_CityTaxSums)
    for day, measures in statistics(query, "day"):
        if measures["guests"] or measures["taxed"]:
            sums = periods[query.period_of(day)]
            sums.guests += measures["guests"]
            sums.taxed += measures["taxed"]
    # The net is what the town gets, also where the tax is part of the taxed price.
    lines = Line.objects.filter(counted_on__range=query.days, kind=LineKind.CITY_TAX)
    for day, amount in lines.values_list("counted_on").annotate(Sum("net")):
        periods[query.period_of(day)].amount += amount
    return ReportTable(
        [
            Column("Day", "day") if query.by == "day" else Column("Month", "month"),
            *(Column(heading, "count") for heading in ("Guest nights", "Taxed", "Exempt")),
            Column("City tax", "money"),
        ],
        [
            [day, sums.guests, sums.taxed, sums.guests - sums.taxed, sums.amount]
            for day, sums in sorted(periods.items())
        ],
        charts=[Chart("City tax", (4,))],
        notes=[
            "Nights that have been posted. Exempt are children, nights past the cap, and guests "
            "whom staff exempted.",
            CORRECTIONS,
        ],
    ).with_sums()
