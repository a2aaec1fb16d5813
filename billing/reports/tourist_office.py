"""Arrivals and nights by country, in persons, for the tourist office."""

from collections import Counter
from dataclasses import replace

from django.db.models import F, Q, Sum

from billing.reports.closed_days import statistics
from billing.reports.guest_origin import country_of
from billing.reports.imported_and_unbilled_nights import unposted_nights
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import CORRECTIONS, UNKNOWN, Chart, Column, ReportTable
from reservations.models import Stay
from resort_core.countries import country_names

_CAME = (Stay.Status.IN_HOUSE, Stay.Status.STAYED)


def tourist_office_report(query: ReportQuery) -> ReportTable:
    arrivals, nights = _arrivals_and_nights(query)
    arrivals_before, nights_before = _arrivals_and_nights(query.last_year)
    counts = (arrivals, nights, arrivals_before, nights_before)
    rows = []
    for code in sorted(set().union(*counts), key=lambda code: (-nights[code], code)):
        cells = [count[code] for count in counts]
        if any(cells):
            rows.append([country_names().get(code, code) or UNKNOWN, code, *cells])
    return ReportTable(
        [
            Column("Country"),
            Column("Code"),
            Column("Arrivals", "count"),
            Column("Nights", "count"),
            Column("Arrivals last year", "count", is_last_year=True),
            Column("Nights last year", "count", is_last_year=True),
        ],
        rows,
        charts=[Chart("Arrivals", (2, 4)), Chart("Nights", (3, 5))],
        notes=[
            "Persons of any age who checked in, up to tonight, by the country in their profile. "
            "Day use is left out.",
            CORRECTIONS,
        ],
    ).with_sums()


def _arrivals_and_nights(query: ReportQuery) -> tuple[Counter[str], Counter[str]]:
    so_far = replace(query, last=min(query.last, query.hotel.business_date))
    arrivals: Counter[str] = Counter()
    nights: Counter[str] = Counter()
    for country, measures in statistics(so_far, "country"):
        arrivals[country] += measures["arrivals"]
        nights[country] += measures["guests"]
    party = F("stay__adults") + F("stay__children") + F("stay__babies")
    unposted = unposted_nights(query.hotel).filter(stay__status__in=_CAME, date__range=so_far.days)
    by_country = unposted.annotate(origin=country_of()).values_list("origin")
    arriving = Sum(party, filter=Q(date=F("stay__arrival")), default=0)
    for country, arrived, slept in by_country.annotate(arrived=arriving, slept=Sum(party)):
        arrivals[country] += arrived
        nights[country] += slept
    return arrivals, nights
