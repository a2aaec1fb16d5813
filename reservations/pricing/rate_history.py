"""Writing and reading the record of every change of a price or restriction.

A line covers as many nights as went from the same value to the same value, so that years of one price are
one row. Changes of the set-up come here through `setup_history`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from reservations.catalogue import Catalogue
from reservations.models.rate_history import RateChange, RateChangeLine
from resort_core.bulk_writes import insert_rows
from resort_core.models import Property
from resort_core.text import plain_number

EVERY_WEEKDAY = "0123456"
# The fields of a cell that a recommendation can change, and where the cell then keeps what a person had set.
LIST_FIELDS = {"price": "list_price", "min_stay": "list_min_stay"}

Value = Decimal | int | bool | date | str | None


class Subject(NamedTuple):
    """Whose value it is. The names are kept, because a plan or type may be deleted."""

    plan_id: int | None = None
    plan_name: str = ""
    room_type_id: int | None = None
    room_type_name: str = ""
    item: str = ""


class Nights(NamedTuple):
    """Without dates, every night."""

    first_night: date | None = None
    last_night: date | None = None
    weekdays: str = EVERY_WEEKDAY


class ChangedValue(NamedTuple):
    subject: Subject
    field: str
    before: Value
    after: Value
    nights: Nights = Nights()


@dataclass
class RateRecorder:
    """Collects what one action changes. Under the lock, `save` adds it to the record."""

    change: RateChange
    values: list[ChangedValue] = field(default_factory=list)
    # The calendar's cells that differ, by plan, type and night.
    cells: set[tuple[int | None, int | None, date]] = field(default_factory=set)

    def note_cells(self, subject: Subject, cells: Iterable[tuple[date, NamedTuple, NamedTuple]]) -> None:
        """Each night, in order, with its cell before and after."""
        nights_by_step = defaultdict(list)
        for night, old_cell, new_cell in cells:
            if old_cell == new_cell:
                continue
            self.cells.add((subject.plan_id, subject.room_type_id, night))
            for step in _steps(old_cell._asdict(), new_cell._asdict()):
                nights_by_step[step].append(night)
        for (name, before, after), nights in nights_by_step.items():
            self.values += [ChangedValue(subject, name, before, after, run) for run in runs_of(nights)]

    def save(self, hotel: Property) -> None:
        """An action that changed nothing leaves no entry."""
        if not self.values:
            return
        change = self.change
        change.made_at = timezone.now()
        change.business_date = hotel.business_date
        change.save(force_insert=True)
        rows = [
            (change.pk, *value.subject, *value.nights, value.field, _plain(value.before), _plain(value.after))
            for value in self.values
        ]
        columns = ("change_id", *Subject._fields, *Nights._fields, "field", "before", "after")
        insert_rows(RateChangeLine, columns, rows)


def _steps(old: dict[str, Value], new: dict[str, Value]) -> list[tuple[str, Value, Value]]:
    """Each field that differs. A list value gets a line only where it changes by itself."""
    changed = [name for name in old if old[name] != new[name]]
    implied = [LIST_FIELDS.get(name) for name in changed]
    listed = {LIST_FIELDS[name]: new[name] for name in LIST_FIELDS}
    return [(name, old[name], listed.get(name, new[name])) for name in changed if name not in implied]


def runs_of(nights: Sequence[date]) -> Iterator[Nights]:
    """Exactly these nights, which are in order, as periods with weekdays: a year's Saturdays are one run."""
    first = last = nights[0]
    included = {first.weekday()}
    left_out: set[int] = set()
    for night in nights[1:]:
        gap = (night - last).days
        skipped = {(last.weekday() + days) % 7 for days in range(1, min(gap, 8))}
        if night.weekday() in left_out or skipped & included:
            yield _run(first, last, left_out)
            first = night
            included = set()
            left_out = set()
        else:
            left_out |= skipped
        included.add(night.weekday())
        last = night
    yield _run(first, last, left_out)


def _run(first: date, last: date, left_out: set[int]) -> Nights:
    if not left_out:
        return Nights(first, last)
    return Nights(first, last, "".join(str(weekday) for weekday in range(7) if weekday not in left_out))


def _plain(value: Value) -> str:
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def rate_history(
    catalogue: Catalogue, *, night: date | None = None, plan_id: int | None = None, type_id: int | None = None
) -> QuerySet[RateChangeLine]:
    """What bears on that night, plan and type, the latest change first.

    That includes what holds for all of them, and for a derived plan what its parent hands down.
    """
    lines = RateChangeLine.objects.select_related("change__user")
    if night:
        covers = Q(first_night__lte=night, last_night__gte=night, weekdays__contains=str(night.weekday()))
        lines = lines.filter(covers | Q(first_night=None))
    if plan_id:
        bearing = Q(plan_id=plan_id) | Q(plan_id=None)
        plan = catalogue.plans.get(plan_id)
        if plan and plan.parent_id:
            bearing |= Q(plan_id=plan.parent_id)
        lines = lines.filter(bearing)
    if type_id:
        lines = lines.filter(Q(room_type_id=type_id) | Q(room_type_id=None))
    return lines.order_by("-change_id", "id")


def plan_names(catalogue: Catalogue) -> dict[int, str]:
    """By id, with those that only the record still knows."""
    return _recorded_names("plan_id", "plan_name") | {pk: plan.name for pk, plan in catalogue.plans.items()}


def room_type_names(catalogue: Catalogue) -> dict[int, str]:
    """By id, with those that only the record still knows."""
    present = {pk: kind.name for pk, kind in catalogue.types.items()}
    return _recorded_names("room_type_id", "room_type_name") | present


def _recorded_names(id_column: str, name_column: str) -> dict[int, str]:
    """Each as it was named last."""
    lines = RateChangeLine.objects.exclude(**{id_column: None})
    rows = lines.values_list(id_column, name_column).annotate(latest=Max("id")).order_by("latest")
    return {pk: name for pk, name, _ in rows}
