"""Occupancy, ADR and RevPAR, and revenue by kind, against last year."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Count, Expression, F, Q, Value

from billing.models import Kind, NightAudit
from billing.reports.past_setup import PastSetup
from billing.reports.revenue import ROOM_REVENUE, Earned, posted_earnings, unposted_earnings, unposted_nights
from billing.reports.statistics import origin_of, statistics
from billing.reports.table import CORRECTIONS, UNKNOWN, Chart, Column, Query, Table, growth, ratio
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night
from reservations.pricing.quote import ZERO
from resort_core.countries import country_names
from resort_core.dates import YEAR, nights_between

GROUPINGS = {
    "day": "Day",
    "month": "Month",
    "type": "Room type",
    "segment": "Segment",
    "channel": "Channel",
    "country": "Country",
}
_GROUPS: dict[str, Expression | F] = {
    "day": F("date"),
    "month": F("date"),
    "type": F("room_type"),
    **origin_of(),
}
# Where a grouping is not named as the statistics' field.
_FIELDS = {"month": "day", "type": "room_type_id"}
_NOT_POSTED = (
    "Nights that were not billed here count at their booked price: those to come, and imported ones, "
    "whose tax and board are worked out from the set-up."
)


@dataclass
class Figures:
    supply: int = 0
    sold: int = 0
    complimentary: int = 0
    revenue: Decimal = ZERO

    @property
    def occupancy(self) -> Decimal | None:
        return ratio(self.sold, self.supply)

    @property
    def adr(self) -> Decimal | None:
        return ratio(self.revenue, self.sold)

    @property
    def revpar(self) -> Decimal | None:
        return ratio(self.revenue, self.supply)


def figures_of(query: Query) -> tuple[dict[Any, Figures], Figures]:
    """By group, and in all. A segment, channel or country is measured against the whole hotel."""
    groups: dict[Any, Figures] = defaultdict(Figures)
    whole = Figures()
    group = _GROUPS[query.by]
    in_period = Q(date__range=query.days)

    def both(key: Any) -> tuple[Figures, Figures]:
        return groups[query.period_of(key) if isinstance(key, date) else key], whole

    for key, measures in statistics(query, _FIELDS.get(query.by, query.by)):
        for figures in both(key):
            figures.sold += measures["sold"]
            figures.complimentary += measures["complimentary"]
            figures.revenue += measures["room_revenue"]
    nights = unposted_nights(query.hotel).filter(in_period).annotate(group=group).values_list("group")
    for key, count, free in nights.annotate(
        Count("pk"), free=Count("pk", filter=Q(stay__is_complimentary=True, price=0))
    ):
        for figures in both(key):
            figures.sold += count - free
            figures.complimentary += free
    for earned in unposted_earnings(query.hotel, in_period, group):
        for figures in both(earned.group) if earned.kind in ROOM_REVENUE else ():
            figures.revenue += earned.net
    for (night, type_id), rooms in _supply(query).items():
        whole.supply += rooms
        if query.by in ("day", "month", "type"):
            both(type_id if query.by == "type" else night)[0].supply += rooms
    if query.by in ("segment", "channel", "country"):
        for figures in groups.values():
            figures.supply = whole.supply
    return groups, whole


def performance(query: Query) -> Table:
    (now, whole), (earlier, whole_before) = figures_of(query), figures_of(query.last_year)
    is_by_time = query.by in ("day", "month")
    if is_by_time:
        keys = sorted(
            {query.period_of(day) for day in nights_between(query.first, query.last + timedelta(1))}
        )
        before = {
            key: earlier[key - YEAR if query.by == "day" else key.replace(year=key.year - 1)] for key in keys
        }
    else:
        keys = sorted({*now, *earlier}, key=lambda key: (-now[key].revenue, str(key)))
        before = earlier

    def row(label: Any, this: Figures, last: Figures) -> list[Any]:
        revenue = last.revenue if last.supply or last.revenue else None
        cells = [label, this.sold, this.complimentary, this.revenue, this.occupancy, this.adr, this.revpar]
        return [*cells, revenue, last.occupancy, last.adr, last.revpar, growth(this.revpar, last.revpar)]

    measures = [
        Column("Room revenue", "money"),
        Column("Occupancy", "share"),
        Column("ADR", "money"),
        Column("RevPAR", "money"),
    ]
    return Table(
        [
            Column(GROUPINGS[query.by], "day" if query.by == "day" else "month" if is_by_time else "text"),
            Column("Sold", "count"),
            Column("Comp.", "count"),
            *measures,
            *(Column(f"{column.heading} last year", column.style, True) for column in measures),
            Column("RevPAR change", "change"),
        ],
        [row(_label(query, key), now[key], before[key]) for key in keys],
        row("Total", whole, whole_before),
        [Chart("Occupancy", (4, 8)), Chart("ADR", (5, 9)), Chart("RevPAR", (6, 10))],
        [
            "Room revenue is lodging, day use, no-show and early-departure fees, without tax and board.",
            "Complimentary rooms are not sold. Closed rooms leave the supply; rooms out of order do not.",
            CORRECTIONS,
            _NOT_POSTED,
            f"Last year is the same {'weekdays, 52 weeks earlier' if query.by == 'day' else 'dates'}.",
        ],
    )


def revenue_by_kind(query: Query) -> Table:
    sums: dict[str, Counter[str]] = defaultdict(Counter)

    def add(kind: str, **amounts: Any) -> None:
        sums[kind].update(amounts)

    for earned in _earnings(query):
        add(
            earned.kind,
            net=earned.net,
            gross=earned.gross,
            allowed=earned.net * earned.is_allowance,
            posted=earned.net * earned.is_posted,
        )
    for earned in _earnings(query.last_year):
        add(earned.kind, before=earned.net)
    names = ("net", "gross", "allowed", "posted", "before")
    rows: list[list[Any]] = [
        [kind.label, *(Decimal(sums[kind][name]) for name in names), None]
        for kind in Kind
        if any(sums[kind].values())
    ]
    table = Table(
        [
            Column("Kind"),
            *(
                Column(heading, "money")
                for heading in ("Net", "With tax", "Discounts in the net", "Net posted so far")
            ),
            Column("Net last year", "money", True),
            Column("Change", "change"),
        ],
        rows,
        charts=[Chart("Net revenue", (1, 5))],
        notes=["By the day that a charge is for. City tax is not revenue.", CORRECTIONS, _NOT_POSTED],
    ).with_sums()
    for cells in (*rows, table.total or []):
        cells[-1] = growth(cells[1], cells[5])
    return table


def _earnings(query: Query) -> Iterator[Earned]:
    yield from posted_earnings(Q(counted_on__range=query.days), Value(""))
    yield from unposted_earnings(query.hotel, Q(date__range=query.days), Value(""))


def _supply(query: Query) -> dict[tuple[date, int], int]:
    """The rooms that the night audit counted, or else the set-up's. None before the first night sold."""
    catalogue = catalogue_of(query.hotel)
    today = query.hotel.business_date
    start = min(first_night() or today, today)
    counted = dict(NightAudit.objects.filter(day__range=query.days).values_list("day", "sizes"))
    past_sizes = PastSetup(query.hotel).sizes
    supply: dict[tuple[date, int], int] = {}
    for night in nights_between(query.first, query.last + timedelta(1)):
        if counted.get(night):
            supply |= {(night, type_id): rooms for type_id, rooms in counted[night] if rooms}
        elif night >= start:
            sizes = past_sizes if night < today else catalogue.sizes
            supply |= {(night, pk): rooms for pk, rooms in sizes.items() if not catalogue.closure(pk, night)}
    return supply


def _label(query: Query, key: Any) -> Any:
    if query.by == "type":
        return str(catalogue_of(query.hotel).types.get(key, UNKNOWN))
    return (country_names().get(key, key) if query.by == "country" else key) or UNKNOWN
