"""Occupancy, ADR and RevPAR, against last year."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Expression, F, Q

from billing.models import NightAudit
from billing.reports.closed_days import statistics
from billing.reports.guest_origin import origin_of
from billing.reports.imported_and_unbilled_nights import UnpostedSale, unposted_sales
from billing.reports.imported_history_setup import PastSetup
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.sold_nights_and_room_revenue import ROOM_REVENUE
from billing.reports.table import (
    CORRECTIONS,
    NOT_POSTED,
    UNKNOWN,
    Chart,
    Column,
    ReportTable,
    Style,
    growth,
    ratio,
)
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night
from reservations.pricing.quote import ZERO
from resort_core.countries import country_names
from resort_core.dates import nights_between
from resort_core.models import Property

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
_HEADING_STYLES: dict[str, Style] = {"day": "day", "month": "month"}


@dataclass
class RoomFigures:
    """Room nights, and room revenue."""

    supply: int = 0
    sold: int = 0
    complimentary: int = 0
    revenue: Decimal = ZERO

    def add_sale(self, sale: UnpostedSale) -> None:
        if sale.is_complimentary:
            self.complimentary += sale.nights
        else:
            self.sold += sale.nights
        for earned in sale.earnings:
            if earned.kind in ROOM_REVENUE:
                self.revenue += earned.net

    @property
    def occupancy(self) -> Decimal | None:
        return ratio(self.sold, self.supply)

    @property
    def adr(self) -> Decimal | None:
        return ratio(self.revenue, self.sold)

    @property
    def revpar(self) -> Decimal | None:
        return ratio(self.revenue, self.supply)


def figures_of(query: ReportQuery) -> tuple[dict[Any, RoomFigures], RoomFigures]:
    """By group, and in all. A segment, channel or country is measured against the whole hotel."""
    groups: dict[Any, RoomFigures] = defaultdict(RoomFigures)
    whole = RoomFigures()

    def group_and_whole(key: Any) -> tuple[RoomFigures, RoomFigures]:
        if isinstance(key, date):
            key = query.period_of(key)
        return groups[key], whole

    for key, measures in statistics(query, _FIELDS.get(query.by, query.by)):
        for figures in group_and_whole(key):
            figures.sold += measures["sold"]
            figures.complimentary += measures["complimentary"]
            figures.revenue += measures["room_revenue"]
    for sale in unposted_sales(query.hotel, Q(date__range=query.days), _GROUPS[query.by]):
        for figures in group_and_whole(sale.group):
            figures.add_sale(sale)
    for (night, type_id), rooms in open_rooms(query).items():
        whole.supply += rooms
        if query.by == "type":
            groups[type_id].supply += rooms
        elif query.by in ("day", "month"):
            groups[query.period_of(night)].supply += rooms
    if query.by in ("segment", "channel", "country"):
        for figures in groups.values():
            figures.supply = whole.supply
    return groups, whole


def month_so_far(hotel: Property) -> RoomFigures:
    """From the 1st up to tonight, for the dashboard."""
    today = hotel.business_date
    _, whole = figures_of(ReportQuery(hotel, today.replace(day=1), today, "month"))
    return whole


def occupancy_report(query: ReportQuery) -> ReportTable:
    now, whole = figures_of(query)
    last_year, whole_last_year = figures_of(query.last_year)
    if query.by in ("day", "month"):
        nights = nights_between(query.first, query.last + timedelta(1))
        keys = sorted({query.period_of(night) for night in nights})
        before = {key: last_year[query.period_of(query.a_year_before(key))] for key in keys}
    else:
        keys = sorted({*now, *last_year}, key=lambda key: (-now[key].revenue, str(key)))
        before = last_year

    def row(label: Any, this: RoomFigures, last: RoomFigures) -> list[Any]:
        revenue = last.revenue if last.supply or last.revenue else None
        cells = [label, this.sold, this.complimentary, this.revenue, this.occupancy, this.adr, this.revpar]
        return [*cells, revenue, last.occupancy, last.adr, last.revpar, growth(this.revpar, last.revpar)]

    measures = [
        Column("Room revenue", "money"),
        Column("Occupancy", "share"),
        Column("ADR", "money"),
        Column("RevPAR", "money"),
    ]
    return ReportTable(
        [
            Column(GROUPINGS[query.by], _HEADING_STYLES.get(query.by, "text")),
            Column("Sold", "count"),
            Column("Comp.", "count"),
            *measures,
            *(Column(f"{column.heading} last year", column.style, True) for column in measures),
            Column("RevPAR change", "change"),
        ],
        [row(_label(query, key), now[key], before[key]) for key in keys],
        row("Total", whole, whole_last_year),
        [Chart("Occupancy", (4, 8)), Chart("ADR", (5, 9)), Chart("RevPAR", (6, 10))],
        [
            "Room revenue is lodging, day use, no-show and early-departure fees, without tax and board.",
            "Complimentary rooms are not sold. Closed rooms leave the supply; rooms out of order do not.",
            CORRECTIONS,
            NOT_POSTED,
            f"Last year is the same {'weekdays, 52 weeks earlier' if query.by == 'day' else 'dates'}.",
        ],
    )


def open_rooms(query: ReportQuery) -> dict[tuple[date, int], int]:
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


def _label(query: ReportQuery, key: Any) -> Any:
    if query.by == "type":
        return str(catalogue_of(query.hotel).types.get(key, UNKNOWN))
    if query.by == "country":
        key = country_names().get(key, key)
    return key or UNKNOWN
