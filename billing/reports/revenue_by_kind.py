"""The revenue report: lodging, board, restaurant and the rest, against last year."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from decimal import Decimal

from django.db.models import Q, Value

from billing.models import LineKind
from billing.reports.imported_and_unbilled_nights import unposted_earnings
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.sold_nights_and_room_revenue import Earned, posted_earnings
from billing.reports.table import CORRECTIONS, NOT_POSTED, Chart, Column, ReportTable, growth
from reservations.models.taxes import ChargeCategory, kind_or_category
from reservations.pricing.quote import ZERO


@dataclass
class _Sums:
    """In the order of the columns."""

    net: Decimal = ZERO
    gross: Decimal = ZERO
    discounts: Decimal = ZERO
    posted: Decimal = ZERO
    last_year: Decimal = ZERO


def revenue_by_kind(query: ReportQuery) -> ReportTable:
    by_kind: dict[str, _Sums] = defaultdict(_Sums)
    for earned in _earnings(query):
        sums = by_kind[kind_or_category(earned.kind, earned.category_id)]
        sums.net += earned.net
        sums.gross += earned.gross
        if earned.is_allowance:
            sums.discounts += earned.net
        if earned.is_posted:
            sums.posted += earned.net
    for earned in _earnings(query.last_year):
        by_kind[kind_or_category(earned.kind, earned.category_id)].last_year += earned.net
    names = dict(LineKind.choices) | {
        category.key: category.name for category in ChargeCategory.objects.all()
    }
    table = ReportTable(
        [
            Column("Kind"),
            Column("Net", "money"),
            Column("With tax", "money"),
            Column("Discounts in the net", "money"),
            Column("Net posted so far", "money"),
            Column("Net last year", "money", is_last_year=True),
            Column("Change", "change"),
        ],
        [[name, *astuple(by_kind[key]), None] for key, name in names.items() if by_kind[key] != _Sums()],
        charts=[Chart("Net revenue", (1, 5))],
        notes=["By the day that a charge is for. City tax is not revenue.", CORRECTIONS, NOT_POSTED],
    ).with_sums()
    for cells in (*table.rows, table.total or []):
        _, net, *_, last_year, _ = cells
        cells[-1] = growth(net, last_year)
    return table


def _earnings(query: ReportQuery) -> Iterator[Earned]:
    yield from posted_earnings(Q(counted_on__range=query.days), Value(""))
    yield from unposted_earnings(query.hotel, Q(date__range=query.days), Value(""))
