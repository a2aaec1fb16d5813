"""A month's journal, with its revenue told apart by tax rate."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import Sum

from billing.journal_accounts import REVENUE
from billing.models import Entry, Line
from billing.reports.table import Column, ReportTable
from compliance.accounting.accounts import in_order, name_of, revenue_account
from compliance.accounting.months import Month
from compliance.accounting.numbering import Numbering
from reservations.models.taxes import kind_or_category
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_rounding import Tax
from resort_core.models import Property

_COLUMNS = (Column("Number"), Column("Account"), Column("Debit", "money"), Column("Credit", "money"))


class DaysCharges(NamedTuple):
    day: date
    account: str
    tax: Tax
    # As priced.
    amount: Decimal
    net: Decimal


class MonthJournal:
    """Entries have revenue without its rate. The lines that were posted on the same day supply it.

    Neither ever changes, so this holds for any month, whichever release wrote it.
    """

    def __init__(self, month: Month, hotel: Property) -> None:
        self.month = month
        self.hotel = hotel

    @cached_property
    def charges(self) -> list[DaysCharges]:
        lines = Line.objects.filter(posted_on__range=self.month.days)
        alike = ("posted_on", "kind", "category", "tax_percent", "tax_included")
        sums = lines.values_list(*alike).annotate(Sum("amount"), Sum("net")).order_by(*alike)
        found = []
        for day, kind, category, percent, is_included, amount, net in sums:
            account = revenue_account(kind_or_category(kind, category), percent)
            found.append(DaysCharges(day, account, Tax(percent, is_included), amount, net))
        return found

    @cached_property
    def by_day(self) -> dict[date, dict[str, Decimal]]:
        """Debits are positive."""
        days: dict[date, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        entries = Entry.objects.filter(day__range=self.month.days).exclude(account__startswith=REVENUE)
        for day, account, amount in entries.values_list("day", "account").annotate(Sum("amount")):
            days[day][account] += amount
        for charges in self.charges:
            days[charges.day][charges.account] -= charges.net
        return dict(sorted(days.items()))

    @cached_property
    def totals(self) -> dict[str, Decimal]:
        sums: dict[str, Decimal] = defaultdict(Decimal)
        for accounts in self.by_day.values():
            for account, amount in accounts.items():
                sums[account] += amount
        return dict(sums)

    def total(self, *prefixes: str) -> Decimal:
        return sum((amount for key, amount in self.totals.items() if key.startswith(prefixes)), ZERO)

    def daily_table(self, numbering: Numbering) -> ReportTable:
        rows = []
        for day, accounts in self.by_day.items():
            rows += [[day, *row] for row in self._rows(accounts, numbering)]
        return ReportTable([Column("Day", "day"), *_COLUMNS], rows).with_sums()

    def totals_table(self, numbering: Numbering) -> ReportTable:
        return ReportTable(_COLUMNS, self._rows(self.totals, numbering)).with_sums()

    def _rows(self, amounts: dict[str, Decimal], numbering: Numbering) -> list[list[object]]:
        rows: list[list[object]] = []
        for account in in_order(amounts):
            if amount := amounts[account]:
                sides = (amount, "") if amount > 0 else ("", -amount)
                rows.append([numbering.number(account), name_of(account, self.hotel), *sides])
        return rows
