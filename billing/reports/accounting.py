"""What the bookkeeper takes from the ledger: the journal, taxes, takings and deposits."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Min, Q, Sum

from billing.folios import named_folios
from billing.journal_accounts import DEPOSITS, ROUNDING, TAX, account_name, account_order
from billing.models import Entry, Folio, InvoiceTax, Line, LineKind, Method, Payment
from billing.reports.statistics import statistics
from billing.reports.table import CORRECTIONS, Chart, Column, ReportQuery, ReportTable
from billing.shifts import takings
from reservations.models import Stay
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches
from resort_core.money import format_money
from resort_core.text import plain_number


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

    rows = []
    for *day, account, amount in sorted(
        entries.values_list(*fields).annotate(Sum("amount")), key=debits_first
    ):
        if amount > 0:
            rows.append([*day, account_name(account), amount, ""])
        elif amount < 0:
            rows.append([*day, account_name(account), "", -amount])
    return ReportTable(
        columns,
        rows,
        notes=[
            "By the business date of posting. A day no longer changes once the night audit has closed it."
        ],
    ).with_sums()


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
        notes=[f"{basis}. City tax has a report of its own."],
    ).with_sums()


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
    lines = Line.objects.filter(counted_on__range=query.days, kind=LineKind.CITY_TAX)
    for day, amount in lines.values_list("counted_on").annotate(Sum("amount")):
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


def payments(query: ReportQuery) -> ReportTable:
    rows = takings(Payment.objects.filter(posted_on__range=query.days))[()]
    no_money = [row for row in rows if row.method in (Method.CARRIED_OVER, Method.WRITTEN_OFF)]
    rows = [row for row in rows if row not in no_money]
    apart = (
        f"Not counted, as no money came in: {row.method.label.lower()}, "
        f"{format_money(row.total, query.hotel.currency)}."
        for row in no_money
    )
    return ReportTable(
        [
            Column("Method"),
            Column("Payments", "count"),
            Column("Received", "money"),
            Column("Refunds", "count"),
            Column("Refunded", "money"),
            Column("Total", "money"),
        ],
        [
            [row.method.label, row.payments, row.received, row.refunds, row.refunded, row.total]
            for row in rows
        ],
        charts=[Chart("Takings", (5,))],
        notes=["By business date, for all cashiers.", *apart],
    ).with_sums()


def deposits_held(query: ReportQuery) -> ReportTable:
    entries = Entry.objects.filter(account=DEPOSITS, day__lte=query.last).values_list("folio")
    sums = entries.annotate(held=Sum("amount"), since=Min("day")).filter(~Q(held=0))
    rows = []
    links = []
    held = {pk: (since, -amount) for pk, amount, since in sums}
    for folio, arrival in _by_arrival(list(held), query.last):
        since, amount = held[folio.pk]
        rows.append([folio.payer_name, folio.bill_name, arrival, since, amount])
        links.append(folio.get_absolute_url())
    return ReportTable(
        [
            Column("Payer"),
            Column("Reservation or group"),
            Column("Arrival", "day"),
            Column("Held since", "day"),
            Column("Held", "money"),
        ],
        rows,
        notes=["Money that charges had not used up by the end of that day."],
        links=dict(enumerate(links)),
    ).with_sums()


def _by_arrival(folio_ids: list[int], day: date) -> list[tuple[Folio, date | None]]:
    """Each with its reservation's first arrival. Groups and companies have none, and sort as of `day`."""
    found = []
    for batch in batches(folio_ids, 900):
        folios = list(named_folios().filter(pk__in=batch))
        stays = Stay.objects.filter(reservation__in={folio.reservation_id for folio in folios} - {None})
        arrivals = dict(stays.values_list("reservation").annotate(Min("arrival")))
        found += [(folio, arrivals.get(folio.reservation_id)) for folio in folios]
    return sorted(found, key=lambda pair: (pair[1] or day, pair[0].pk))


_ByRate = dict[Decimal, Decimal]


def _taxes_as_posted(query: ReportQuery) -> tuple[_ByRate, _ByRate]:
    lines = Line.objects.filter(posted_on__range=query.days).exclude(kind=LineKind.CITY_TAX)
    bases = defaultdict(Decimal, lines.values_list("tax_percent").annotate(Sum("net")))
    entries = Entry.objects.filter(day__range=query.days, account__startswith=TAX).values_list("account")
    amounts = {
        Decimal(account.removeprefix(TAX)): -amount for account, amount in entries.annotate(Sum("amount"))
    }
    return bases, defaultdict(Decimal, amounts)


def _taxes_as_invoiced(query: ReportQuery) -> tuple[_ByRate, _ByRate]:
    bases: _ByRate = defaultdict(Decimal)
    amounts: _ByRate = defaultdict(Decimal)
    rows = InvoiceTax.objects.filter(invoice__issued_on__range=query.days)
    rows_by_rate = rows.values_list("percent", "is_included")
    for rate, is_included, base, amount in rows_by_rate.annotate(Sum("base"), Sum("amount")):
        bases[rate] += base - amount if is_included else base
        amounts[rate] += amount
    city_taxes = Line.objects.filter(invoice__issued_on__range=query.days, kind=LineKind.CITY_TAX)
    bases[ZERO] -= city_taxes.aggregate(total=Sum("amount", default=0))["total"]
    return bases, amounts
