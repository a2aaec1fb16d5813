"""What was recommended, what became of it, and what then sold. It claims no uplift."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, Sum

from billing.reports.sold_nights_and_room_revenue import sold_nights
from billing.reports.table import Column, ReportTable
from forecasting.models import Recommendation
from reservations.catalogue import catalogue_of
from reservations.on_the_books import Sales
from resort_core.models import Property

_State = Recommendation.State
_AUTOMATIC = "Accepted automatically"
# In the order of the summary.
_OUTCOMES = {
    _State.ACCEPTED: "Accepted",
    _AUTOMATIC: _AUTOMATIC,
    _State.UNDONE: "Accepted, then undone",
    _State.DISMISSED: "Dismissed",
    _State.LAPSED: "Left undecided",
}
NO_UPLIFT = (
    "Nobody knows what these nights would have sold at another price. "
    "So this record shows what happened, and not what the recommendations earned."
)
_BOOKED_SINCE = (
    "“Booked since” counts the rooms of that type that were booked from the day of the decision on, "
    "or else of the recommendation, and not cancelled. Their average price is for the room and its board, "
    "as booked. For a night to come, these are the books so far."
)
_SOLD_COLUMNS = (Column("Booked since", "count"), Column("Their average price", "money"))


class _Entry(NamedTuple):
    night: date
    type_id: int
    outcome: str
    recommended_on: date
    decided_on: date | None
    prices: tuple[Decimal | None, Decimal | None]
    min_stays: tuple[int | None, int | None]
    free: int

    @property
    def since(self) -> date:
        return self.decided_on or self.recommended_on


class RecommendationRecord:
    """For the nights from `first` to `last`. What is still open is on the morning's list instead."""

    def __init__(self, hotel: Property, first: date, last: date) -> None:
        self._types = catalogue_of(hotel).types
        self.entries = _entries(first, last)
        nights = sold_nights(hotel).filter(date__in={entry.night for entry in self.entries})
        # An upgraded guest chose by the price of the type that they booked.
        rows = nights.values_list("date", "stay__room_type", "booked_on").annotate(Count("pk"), Sum("price"))
        self._sales: defaultdict[tuple[date, int], dict[date, Sales]] = defaultdict(dict)
        for night, type_id, booked_on, rooms, value in rows:
            self._sales[night, type_id][booked_on] = Sales(rooms, value)

    def by_outcome(self) -> ReportTable:
        counts = [Column(heading, "count") for heading in ("Rises", "Cuts", "Minimum stays")]
        rows = []
        for outcome in _OUTCOMES.values():
            entries = [entry for entry in self.entries if entry.outcome == outcome]
            steps = [after - before for before, after in (e.prices for e in entries) if before and after]
            rises = sum(step > 0 for step in steps)
            sold = self._sold_after(entries)
            if entries:
                kinds = (rises, len(steps) - rises, len(entries) - len(steps))
                rows.append([outcome, *kinds, sold.nights, sold.average_rate])
        return ReportTable([Column("Outcome"), *counts, *_SOLD_COLUMNS], rows, notes=[NO_UPLIFT])

    def by_night(self, entries: Iterable[_Entry]) -> ReportTable:
        """Of all its entries, or of a page of them."""
        columns = [
            Column("Night", "day"),
            Column("Room type"),
            Column("Recommended on", "day"),
            Column("Price before", "money"),
            Column("Price proposed", "money"),
            Column("Minimum stay"),
            Column("Outcome"),
            Column("Free then", "count"),
            *_SOLD_COLUMNS,
            Column("Sold in all", "count"),
        ]
        return ReportTable(columns, list(map(self._row, entries)), notes=[_BOOKED_SINCE])

    def _row(self, entry: _Entry) -> list[object]:
        before, proposed = entry.min_stays
        sold = self._sold_since(entry.night, entry.type_id, entry.since)
        return [
            entry.night,
            self._types[entry.type_id].name,
            entry.recommended_on,
            *entry.prices,
            None if proposed is None else f"{before or 1} → {proposed or 1}",
            entry.outcome,
            entry.free,
            sold.nights,
            sold.average_rate,
            self._sold_since(entry.night, entry.type_id, date.min).nights,
        ]

    def _sold_after(self, entries: list[_Entry]) -> Sales:
        """A room counts once, however many of the entries are for its night."""
        earliest: dict[tuple[date, int], date] = {}
        for entry in entries:
            cell = (entry.night, entry.type_id)
            earliest[cell] = min(entry.since, earliest.get(cell, date.max))
        return sum((self._sold_since(*cell, since) for cell, since in earliest.items()), Sales())

    def _sold_since(self, night: date, type_id: int, since: date) -> Sales:
        by_day = self._sales[night, type_id]
        return sum((sales for booked_on, sales in by_day.items() if booked_on >= since), Sales())


def _entries(first: date, last: date) -> list[_Entry]:
    settled = Recommendation.objects.filter(night__range=(first, last)).exclude(state=_State.OPEN)
    rows = settled.order_by("night", "room_type", "pk").values_list(
        *("night", "room_type", "state", "decision__user", "run__business_date", "decision__business_date"),
        *("price_now", "price", "min_stay_now", "min_stay", "free"),
        named=True,
    )
    return [
        _Entry(
            night=row.night,
            type_id=row.room_type,
            outcome=_OUTCOMES[
                _AUTOMATIC if row.state == _State.ACCEPTED and not row.decision__user else row.state
            ],
            recommended_on=row.run__business_date,
            decided_on=row.decision__business_date,
            prices=(row.price_now, row.price),
            min_stays=(row.min_stay_now, row.min_stay),
            free=row.free,
        )
        for row in rows
    ]
