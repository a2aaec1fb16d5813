"""Arrivals and nights by country, in persons, for the tourist office."""

from collections import Counter
from dataclasses import replace

from django.db.models import F, Q, Sum

from billing.reports.revenue import country_of, unposted_nights
from billing.reports.statistics import statistics
from billing.reports.table import CORRECTIONS, UNKNOWN, Chart, Column, Query, Table
from reservations.models import Stay
from resort_core.countries import country_names

_CAME = (Stay.Status.IN_HOUSE, Stay.Status.STAYED)


def visitors(query: Query) -> Table:
    counts = [*_count(query), *_count(query.last_year)]
    countries = sorted(
        {code for count in counts for code in count if count[code]}, key=lambda code: (-counts[1][code], code)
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
            "Day use is left out.",
            CORRECTIONS,
        ],
    ).with_sums()


def _count(query: Query) -> tuple[Counter[str], Counter[str]]:
    """Arrivals and nights."""
    so_far = replace(query, last=min(query.last, query.hotel.business_date))
    arrivals: Counter[str] = Counter()
    nights: Counter[str] = Counter()
    for country, measures in statistics(so_far, "country"):
        arrivals[country] += measures["arrivals"]
        nights[country] += measures["guests"]
    party = F("stay__adults") + F("stay__children") + F("stay__babies")
    unposted = unposted_nights(query.hotel).filter(stay__status__in=_CAME, date__range=so_far.days)
    by_country = unposted.annotate(origin=country_of()).values_list("origin")
    for country, arrived, slept in by_country.annotate(
        arrived=Sum(party, filter=Q(date=F("stay__arrival")), default=0), slept=Sum(party)
    ):
        arrivals[country] += arrived
        nights[country] += slept
    return arrivals, nights
