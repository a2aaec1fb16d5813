"""How the plan's prices and minimum stays came to be what they are, from the record of rate changes."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from forecasting.methods.prices.sales_record import NO_ARRIVAL, STOPPED, CellChanges
from reservations.models.rate_history import RateChange, RateChangeLine, RateField
from reservations.pricing.rate_calendar import Cell, RateCalendar
from resort_core.dates import nights_between

_RESTRICTIONS = (RateField.MIN_STAY, RateField.CLOSED_TO_ARRIVAL, RateField.STOP_SELL)


class _Step(NamedTuple):
    """One field of one cell."""

    made_on: date
    source: str
    plan_id: int | None
    type_id: int
    night: date
    field: str
    before: str
    after: str


def shortest_stay(cell: Cell) -> int:
    """A cell's restrictions as the one number that the recommender knows. The higher, the stricter."""
    if cell.stop_sell:
        return STOPPED
    return NO_ARRIVAL if cell.closed_to_arrival else max(cell.min_stay, 1)


class CellHistory:
    """Of the nights from `first` to `last`."""

    def __init__(self, rows_of_types: Mapping[int, int], first: date, last: date) -> None:
        self._rows = rows_of_types
        self._first = first
        self._last = last

    def of_prices(self, plan_id: int) -> CellChanges:
        steps = self._steps(Q(plan_id=plan_id, field=RateField.PRICE))
        return self._changes(
            [(step, float(step.before or "nan"), float(step.after or "nan")) for step in steps]
        )

    def of_min_stays(self, plan_id: int, calendar: RateCalendar) -> CellChanges:
        """The stricter of the plan's own restrictions and those for all plans counts.

        So the changes are taken back one by one from the calendar as it stands.
        """
        layers = (None, plan_id)
        steps = self._steps((Q(plan_id=plan_id) | Q(plan_id=None)) & Q(field__in=_RESTRICTIONS))
        earlier: dict[tuple[int, date], dict[int | None, Cell]] = {}
        changes = []
        for step in reversed(list(steps)):
            place = (step.type_id, step.night)
            if place not in earlier:
                earlier[place] = {layer: calendar.cell(layer, *place) for layer in layers}
            cells = earlier[place]
            after = max(map(shortest_stay, cells.values()))
            value = int(step.before or 0) if step.field == RateField.MIN_STAY else step.before == "true"
            cells[step.plan_id] = cells[step.plan_id]._replace(**{step.field: value})  # type: ignore[arg-type]
            before = max(map(shortest_stay, cells.values()))
            if before != after:
                changes.append((step, float(before), float(after)))
        return self._changes(changes[::-1])

    def _steps(self, subject: Q) -> Iterator[_Step]:
        """The oldest first."""
        lines = RateChangeLine.objects.filter(
            subject, room_type_id__in=self._rows, last_night__gte=self._first, first_night__lte=self._last
        )
        rows = lines.order_by("change", "pk").values_list(
            *("first_night", "last_night", "weekdays", "change__business_date", "change__source"),
            *("plan_id", "room_type_id", "field", "before", "after"),
        )
        for first, last, weekdays, made_on, source, plan_id, type_id, *values in rows.iterator(10_000):
            for night in nights_between(max(first, self._first), min(last, self._last) + timedelta(1)):
                if str(night.weekday()) in weekdays:
                    yield _Step(made_on, source, plan_id, type_id, night, *values)

    def _changes(self, changes: list[tuple[_Step, float, float]]) -> CellChanges:
        steps = [step for step, _, _ in changes]
        return CellChanges(
            made_on=np.array([step.made_on.toordinal() for step in steps], dtype=np.int64),
            night=np.array([step.night.toordinal() for step in steps], dtype=np.int64),
            room_type=np.array([self._rows[step.type_id] for step in steps], dtype=np.int64),
            before=np.array([before for _, before, _ in changes], dtype=float),
            after=np.array([after for _, _, after in changes], dtype=float),
            is_recommended=np.array([step.source != RateChange.Source.ENTERED for step in steps], dtype=bool),
        )
