"""The tax report: net and tax for each rate, as posted or as invoiced."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from django.db.models import Sum

from billing.journal_accounts import ADVANCES, ROUNDING, TAX, account_name
from billing.line_totals import PASSED_THROUGH
from billing.models import Entry, InvoiceTax, Line
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import Chart, Column, ReportTable
from reservations.pricing.quote import ZERO
from resort_core.text import plain_number

_ByRate = dict[Decimal, Decimal]


def taxes(query: ReportQuery) -> ReportTable:
    if query.by == "invoiced":
        bases, amounts = _taxes_as_invoiced(query)
        basis = "By the date of the invoice or credit note"
    else:
        bases, amounts = _taxes_as_posted(query)
        basis = "By the business date of posting, as in the journal"
    rows: list[list[Any]] = [
        [f"{plain_number(rate)}%", bases[rate], amounts[rate], bases[rate] + amounts[rate]]
        for rate in sorted({*bases, *amounts})
        if bases[rate] or amounts[rate]
    ]
    differences = Entry.objects.filter(day__range=query.days, account=ROUNDING)
    rounding = differences.aggregate(sum=Sum("amount", default=0))["sum"]
    if rounding and query.by != "invoiced":
        rows.append([account_name(ROUNDING), -rounding, ZERO, -rounding])
    return ReportTable(
        [Column("Rate"), *(Column(heading, "money") for heading in ("Net", "Tax", "With tax"))],
        rows,
        charts=[Chart("Tax", (2,))],
        notes=[f"{basis}. City tax that is passed through has a report of its own."],
    ).with_sums()


def _taxes_as_posted(query: ReportQuery) -> tuple[_ByRate, _ByRate]:
    lines = Line.objects.filter(posted_on__range=query.days).exclude(PASSED_THROUGH)
    bases = defaultdict(Decimal, lines.values_list("tax_percent").annotate(Sum("net")))
    # An advance is taxed when it is invoiced, and comes off again as charges use it.
    for rate, amount in _credited(query, ADVANCES).items():
        bases[rate] += amount
    return bases, _credited(query, TAX)


def _credited(query: ReportQuery, prefix: str) -> _ByRate:
    """To the accounts that have one for each rate."""
    entries = Entry.objects.filter(day__range=query.days, account__startswith=prefix)
    sums = entries.values_list("account").annotate(Sum("amount"))
    return defaultdict(Decimal, {Decimal(account.removeprefix(prefix)): -amount for account, amount in sums})


def _taxes_as_invoiced(query: ReportQuery) -> tuple[_ByRate, _ByRate]:
    bases: _ByRate = defaultdict(Decimal)
    amounts: _ByRate = defaultdict(Decimal)
    rows = InvoiceTax.objects.filter(invoice__issued_on__range=query.days)
    rows_by_rate = rows.values_list("percent", "is_included")
    for rate, is_included, base, amount in rows_by_rate.annotate(Sum("base"), Sum("amount")):
        bases[rate] += base - amount if is_included else base
        amounts[rate] += amount
    city_taxes = Line.objects.filter(PASSED_THROUGH, invoice__issued_on__range=query.days)
    bases[ZERO] -= city_taxes.aggregate(total=Sum("amount", default=0))["total"]
    return bases, amounts
