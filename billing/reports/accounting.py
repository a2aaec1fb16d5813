"""What the bookkeeper takes from the ledger: the journal, taxes, takings and deposits."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from django.db.models import Min, Q, Sum

from billing.folios import named_folios
from billing.journal_accounts import DEPOSITS, ROUNDING, TAX, account_name, account_order
from billing.models import Entry, InvoiceTax, Kind, Line, Method, Payment
from billing.reports.statistics import statistics
from billing.reports.table import CORRECTIONS, Chart, Column, Query, Table
from billing.shifts import takings
from reservations.models import Stay
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches
from resort_core.money import format_money
from resort_core.text import plain_number


def journal(query: Query) -> Table:
    entries = Entry.objects.filter(day__range=query.days)
    by_day = query.by == "day"
    sums = entries.values_list("account", *["day"] * by_day).annotate(Sum("amount"))
    rows = [
        [*day, account_name(account), amount if amount > 0 else "", -amount if amount < 0 else ""]
        for account, *day, amount in sorted(
            sums, key=lambda row: (row[1:-1], row[-1] < 0, account_order(row[0]))
        )
        if amount
    ]
    return Table(
        [
            *[Column("Day", "day")] * by_day,
            Column("Account"),
            Column("Debit", "money"),
            Column("Credit", "money"),
        ],
        rows,
        notes=[
            "By the business date of posting. A day no longer changes once the night audit has closed it."
        ],
    ).with_sums()


def taxes(query: Query) -> Table:
    bases, amounts = _invoiced(query) if query.by == "invoiced" else _posted(query)
    basis = (
        "By the date of the invoice or credit note"
        if query.by == "invoiced"
        else "By the business date of posting, as in the journal"
    )
    rows: list[list[Any]] = [
        [f"{plain_number(rate)}%", bases[rate], amounts[rate], bases[rate] + amounts[rate]]
        for rate in sorted({*bases, *amounts})
        if bases[rate] or amounts[rate]
    ]
    rounding = Entry.objects.filter(day__range=query.days, account=ROUNDING).aggregate(
        sum=Sum("amount", default=0)
    )["sum"]
    if rounding and query.by != "invoiced":
        rows.append([account_name(ROUNDING), -rounding, ZERO, -rounding])
    return Table(
        [Column("Rate"), *(Column(heading, "money") for heading in ("Net", "Tax", "With tax"))],
        rows,
        charts=[Chart("Tax", (2,))],
        notes=[f"{basis}. City tax has a report of its own."],
    ).with_sums()


def city_tax(query: Query) -> Table:
    sums: dict[Any, list[Any]] = defaultdict(lambda: [0, 0, ZERO])
    for day, measures in statistics(query, "day"):
        if measures["guests"] or measures["taxed"]:
            sums[query.period_of(day)][0] += measures["guests"]
            sums[query.period_of(day)][1] += measures["taxed"]
    lines = Line.objects.filter(counted_on__range=query.days, kind=Kind.CITY_TAX)
    for day, amount in lines.values_list("counted_on").annotate(Sum("amount")):
        sums[query.period_of(day)][2] += amount
    return Table(
        [
            Column("Day", "day") if query.by == "day" else Column("Month", "month"),
            *(Column(heading, "count") for heading in ("Guest nights", "Taxed", "Exempt")),
            Column("City tax", "money"),
        ],
        [
            [day, guests, taxed, guests - taxed, amount]
            for day, (guests, taxed, amount) in sorted(sums.items())
        ],
        charts=[Chart("City tax", (4,))],
        notes=[
            "Nights that have been posted. Exempt are children, nights past the cap, and guests "
            "whom staff exempted.",
            CORRECTIONS,
        ],
    ).with_sums()


def payments(query: Query) -> Table:
    rows = takings(Payment.objects.filter(posted_on__range=query.days))[()]
    no_money = [row for row in rows if row.method in (Method.CARRIED_OVER, Method.WRITTEN_OFF)]
    rows = [row for row in rows if row not in no_money]
    apart = (
        f"Not counted, as no money came in: {r.method.label.lower()}, "
        f"{format_money(r.total, query.hotel.currency)}."
        for r in no_money
    )
    return Table(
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


def deposits_held(query: Query) -> Table:
    entries = Entry.objects.filter(account=DEPOSITS, day__lte=query.last).values_list("folio")
    sums = entries.annotate(held=Sum("amount"), since=Min("day")).filter(~Q(held=0))
    held = {pk: (-amount, since) for pk, amount, since in sums}
    found = []
    for part in batches(list(held), 900):
        folios = list(named_folios().filter(pk__in=part))
        stays = Stay.objects.filter(reservation__in={folio.reservation_id for folio in folios} - {None})
        arrivals = dict(stays.values_list("reservation").annotate(Min("arrival")))
        found += [(folio, arrivals.get(folio.reservation_id)) for folio in folios]
    found.sort(key=lambda pair: (pair[1] or query.last, pair[0].pk))
    return Table(
        [
            Column("Payer"),
            Column("Reservation or group"),
            Column("Arrival", "day"),
            Column("Held since", "day"),
            Column("Held", "money"),
        ],
        [
            [folio.payer_name, folio.bill_name, arrival, held[folio.pk][1], held[folio.pk][0]]
            for folio, arrival in found
        ],
        notes=["Money that charges had not used up by the end of that day."],
        links={place: folio.get_absolute_url() for place, (folio, _) in enumerate(found)},
    ).with_sums()


_ByRate = dict[Decimal, Decimal]


def _posted(query: Query) -> tuple[_ByRate, _ByRate]:
    lines = Line.objects.filter(posted_on__range=query.days).exclude(kind=Kind.CITY_TAX)
    bases = defaultdict(Decimal, lines.values_list("tax_percent").annotate(Sum("net")))
    entries = Entry.objects.filter(day__range=query.days, account__startswith=TAX).values_list("account")
    amounts = {
        Decimal(account.removeprefix(TAX)): -amount for account, amount in entries.annotate(Sum("amount"))
    }
    return bases, defaultdict(Decimal, amounts)


def _invoiced(query: Query) -> tuple[_ByRate, _ByRate]:
    bases: _ByRate = defaultdict(Decimal)
    amounts: _ByRate = defaultdict(Decimal)
    rows = InvoiceTax.objects.filter(invoice__issued_on__range=query.days).values_list(
        "percent", "is_included"
    )
    for rate, is_included, base, amount in rows.annotate(Sum("base"), Sum("amount")):
        bases[rate] += base - amount * is_included
        amounts[rate] += amount
    city_taxes = Line.objects.filter(invoice__issued_on__range=query.days, kind=Kind.CITY_TAX)
    bases[ZERO] -= city_taxes.aggregate(total=Sum("amount", default=0))["total"]
    return bases, amounts
