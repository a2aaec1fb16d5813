"""What agents and portals have earned."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from django.db.models import F, Max, Q
from django.urls import reverse

from billing.models import Kind
from billing.reports.revenue import earnings
from billing.reports.table import Chart, Column, Query, Table
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.pricing.quote import ZERO
from resort.core.money import round_money

_COMMISSIONED = (Kind.LODGING, Kind.BOARD, Kind.ROOM_FEES, Kind.CANCELLATION)


def commission(query: Query) -> Table:
    catalogue, currency = catalogue_of(query.house), query.house.currency
    stays = Stay.objects.filter(departure__range=query.days).exclude(status__in=Stay.HOLDING)
    channels = stays.values_list("reservation__channel", flat=True).distinct()
    portals = [channel for channel in channels if catalogue.broker(None, channel)]
    stays = stays.filter(Q(reservation__agent__isnull=False) | Q(reservation__channel__in=portals))
    bases: dict[int, list[Decimal]] = defaultdict(lambda: [ZERO, ZERO])
    for earned in earnings(query.house, Q(stay__in=stays.values("pk")), F("stay__reservation")):
        if earned.kind in _COMMISSIONED:
            bases[earned.group][0] += earned.gross
            bases[earned.group][1] += earned.net
    fields = (f"reservation__{name}" for name in ("id", "reference", "agent", "channel", "commission"))
    rows: list[tuple[int, list[Any]]] = []
    for pk, reference, agent, channel, rate, departure in stays.values_list(*fields).annotate(
        Max("departure")
    ):
        if broker := catalogue.broker(agent, channel):
            base, rate = (
                round_money(bases[pk][broker.commission_on_net], currency),
                broker.commission if rate is None else rate,
            )
            if owed := round_money(base * rate / 100, currency):
                rows.append((pk, [broker.name, reference, departure, base, rate / 100, owed]))
    rows.sort(key=lambda row: (row[1][0], row[1][2], row[0]))
    notes = [
        "On lodging, board and fees, after discounts, for stays that ended in the period. Paying "
        "it is not recorded here."
    ]
    who, money = Column("Agent or portal"), [Column("Commissionable", "money"), Column("Commission", "money")]
    if query.by == "reservation":
        columns = [
            who,
            Column("Reservation"),
            Column("Departure", "day"),
            money[0],
            Column("Rate", "share"),
            money[1],
        ]
        links = {place: reverse("reservation", args=[pk]) for place, (pk, _) in enumerate(rows)}
        return Table(columns, [cells for _, cells in rows], notes=notes, links=links).with_sums()
    sums: dict[str, list[Any]] = defaultdict(lambda: [0, ZERO, ZERO])
    for _, (name, _reference, _day, base, _rate, owed) in rows:
        sums[name] = [total + more for total, more in zip(sums[name], (1, base, owed), strict=True)]
    columns = [who, Column("Reservations", "count"), *money]
    return Table(
        columns,
        [[name, *cells] for name, cells in sums.items()],
        charts=[Chart("Commission", (3,))],
        notes=notes,
    ).with_sums()
