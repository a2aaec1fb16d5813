"""Arrivals and nights by country, in persons, for the tourist office."""

from collections import Counter
from typing import Any

from django.db.models import F, QuerySet, Sum

from billing.reports.revenue import country_of, sold_nights
from billing.reports.table import UNKNOWN, Chart, Column, Query, Table
from reservations.models import Stay
from resort.core.countries import country_names

_CAME = (Stay.Status.IN_HOUSE, Stay.Status.STAYED)


def visitors(query: Query) -> Table:
    counts = [*_count(query), *_count(query.last_year)]
    countries = sorted(
        {code for count in counts for code in count}, key=lambda code: (-counts[1][code], code)
    )
    return Table(
        [
            Column("Country"),
            Column("Code"),
            Column("Arrivals", "count"),
            Column("Nights", "count"),
            Column("Arrivals last year", "count", True),
            Column("Nights last year", "count", True),
        ],
        [
            [country_names().get(code, code) or UNKNOWN, code, *(count[code] for count in counts)]
            for code in countries
        ],
        charts=[Chart("Arrivals", (2, 4)), Chart("Nights", (3, 5))],
        notes=[
            "Persons of any age who checked in, up to tonight, by the country in their profile. "
            "Day use is left out."
        ],
    ).with_sums()


def _count(query: Query) -> tuple[Counter[str], Counter[str]]:
    days = query.first, min(query.last, query.house.business_date)
    arrivals = Stay.objects.filter(status__in=_CAME, arrival__range=days, departure__gt=F("arrival"))
    nights = sold_nights(query.house).filter(stay__status__in=_CAME, date__range=days)

    def persons(rows: QuerySet[Any], stay: str) -> Counter[str]:
        party = F(f"{stay}adults") + F(f"{stay}children") + F(f"{stay}babies")
        return Counter(
            dict(rows.annotate(origin=country_of(stay)).values_list("origin").annotate(persons=Sum(party)))
        )

    return persons(arrivals, ""), persons(nights, "stay__")
