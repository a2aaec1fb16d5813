"""The journal report: debits and credits by account."""

from typing import Any

from django.db.models import Sum

from billing.journal_accounts import account_name, account_order
from billing.models import Entry
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import Column, ReportTable
from reservations.catalogue import catalogue_of


def journal(query: ReportQuery) -> ReportTable:
    entries = Entry.objects.filter(day__range=query.days)
    by_day = query.by == "day"
    columns = [Column("Account"), Column("Debit", "money"), Column("Credit", "money")]
    fields = ["account"]
    if by_day:
        columns.insert(0, Column("Day", "day"))
        fields.insert(0, "day")

    def debits_first(row: tuple[Any, ...]) -> tuple[Any, ...]:
        *day, account, amount = row
        return day, amount < 0, account_order(account)

    categories = catalogue_of(query.hotel).categories
    rows = []
    for *day, account, amount in sorted(
        entries.values_list(*fields).annotate(Sum("amount")), key=debits_first
    ):
        name = account_name(account, categories)
        if amount > 0:
            rows.append([*day, name, amount, ""])
        elif amount < 0:
            rows.append([*day, name, "", -amount])
    return ReportTable(
        columns,
        rows,
        notes=[
            "By the business date of posting. A day no longer changes once the night audit has closed it."
        ],
    ).with_sums()
