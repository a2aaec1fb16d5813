"""The rate calendar: reading a period of it, and editing many cells at once."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet

from reservations import lock
from reservations.audit_events.rates import CellValue, RateCalendarEdited
from reservations.models import RateChange, RateDay, RatePlan, RoomType
from reservations.models.rate_history import RateField
from reservations.pricing.derived_plans import derived_rate
from reservations.pricing.rate_history import LIST_FIELDS, RateRecorder, Subject
from resort_core import audit
from resort_core.bulk_writes import IDS_AT_ONCE, batches, insert_rows
from resort_core.dates import Span, nights_between
from resort_core.models import User
from resort_core.money import round_money
from resort_core.refusals import Refusal

MAX_EDIT_DAYS = 3 * 366


class Cell(NamedTuple):
    price: Decimal | None = None
    min_stay: int = 0
    max_stay: int = 0
    closed_to_arrival: bool = False
    closed_to_departure: bool = False
    stop_sell: bool = False
    # What a person last set, once a recommendation has changed the cell.
    list_price: Decimal | None = None
    list_min_stay: int | None = None

    def as_listed(self) -> "Cell":
        """As it would be if no recommendation had been accepted."""
        if self.list_price is None and self.list_min_stay is None:
            return self
        price = self.price if self.list_price is None else self.list_price
        min_stay = self.min_stay if self.list_min_stay is None else self.list_min_stay
        return self._replace(price=price, min_stay=min_stay, list_price=None, list_min_stay=None)

    def entered(self, **values: Any) -> "Cell":
        """With values that a person sets, which are the list values from then on."""
        forgotten: dict[str, Any] = {LIST_FIELDS[name]: None for name in values if name in LIST_FIELDS}
        return self._replace(**values, **forgotten)


EMPTY_CELL = Cell()


def read_cells(stored: QuerySet[RateDay]) -> dict[tuple[int | None, int, date], Cell]:
    """By plan, room type and night."""
    rows = stored.values_list("plan", "room_type", "date", *Cell._fields)
    return {row[:3]: Cell._make(row[3:]) for row in rows}


class RateCalendar:
    """From `first` to `last`, both included."""

    def __init__(self, first: date, last: date, currency: str) -> None:
        self._cells = read_cells(RateDay.objects.filter(date__range=(first, last)))
        self._currency = currency

    def cell(self, plan_id: int | None, type_id: int, day: date) -> Cell:
        return self._cells.get((plan_id, type_id, day), EMPTY_CELL)

    def as_listed(self) -> "RateCalendar":
        """The list prices, and the minimum stays that people have set."""
        listed = copy(self)
        listed._cells = {key: cell.as_listed() for key, cell in self._cells.items()}
        return listed

    def rate(self, plan: RatePlan, type_id: int, day: date) -> Decimal | None:
        """A derived plan has no prices of its own, so its parent's cell is read."""
        cell = self.cell(plan.parent_id or plan.pk, type_id, day)
        # No recommendation reaches a contracted plan.
        price = cell.as_listed().price if plan.company_id else cell.price
        if price is None or not plan.parent_id:
            return price
        return derived_rate(plan, price, self._currency)

    def binding(self, plan: RatePlan | None, type_id: int, day: date) -> Cell:
        """The strictest of the restrictions for all plans, the plan's own, and its parent's."""
        plan_ids = {None, plan.pk, plan.parent_id} if plan else {None}
        cells = [cell for plan_id in plan_ids if (cell := self._cells.get((plan_id, type_id, day)))]
        if plan and plan.company_id:
            cells = [cell.as_listed() for cell in cells]
        if len(cells) < 2:
            return cells[0] if cells else EMPTY_CELL
        return Cell(
            min_stay=max(cell.min_stay for cell in cells),
            max_stay=min((cell.max_stay for cell in cells if cell.max_stay), default=0),
            closed_to_arrival=any(cell.closed_to_arrival for cell in cells),
            closed_to_departure=any(cell.closed_to_departure for cell in cells),
            stop_sell=any(cell.stop_sell for cell in cells),
        )


def check_period(first: date, last: date) -> None:
    if not 0 <= (last - first).days < MAX_EDIT_DAYS:
        raise Refusal(
            "rate_period_out_of_range",
            "The last night must follow the first, by three years at most.",
            field="last",
        )


def edit_calendar(
    *,
    plan: RatePlan | None,
    types: Collection[RoomType],
    first: date,
    last: date,
    weekdays: Collection[int] = range(7),
    values: Mapping[str, Any],
    change_percent: Decimal | None = None,
    user: User | None,
    part_of: RateRecorder | None = None,
) -> int:
    """Sets the fields of `Cell` that `values` names, and returns how many cells that was.

    A price of 0 removes the price. The edit goes on the record, by itself or as `part_of` a larger change.
    """
    _check_edit(plan, first, last, values, change_percent)
    if values.get("price") == 0:
        values = {**values, "price": None}
    days = [day for day in nights_between(first, last + timedelta(1)) if day.weekday() in weekdays]
    if not days:
        raise Refusal(
            "no_night_on_weekdays", "None of these nights falls on those weekdays.", field="weekdays"
        )
    plan_id = plan.pk if plan else None
    plan_name = plan.name if plan else ""
    stored = RateDay.objects.filter(plan=plan, room_type__in=types, date__range=(first, last))
    recorder = part_of or RateRecorder(RateChange(user=user))
    with lock.locked_hotel() as hotel:
        before = read_cells(stored)
        for kind in types:
            old_cells = {day: before.get((plan_id, kind.pk, day), EMPTY_CELL) for day in days}
            steps = [
                (day, cell, _edited(cell, values, change_percent, hotel.currency))
                for day, cell in old_cells.items()
            ]
            write_cells(recorder, Subject(plan_id, plan_name, kind.pk, kind.name), steps)
        if not part_of:
            recorder.save(hotel)
        event = RateCalendarEdited(
            plan=plan_name,
            room_types=[kind.name for kind in types],
            nights=Span(first, last),
            weekdays=sorted(weekdays),
            values=[_entered(name, value) for name, value in values.items()],
            percent=None if change_percent is None else Decimal(change_percent),
        )
        audit.record(whole_calendar(), event, user=user)
    return len(types) * len(days)


def write_cells(recorder: RateRecorder, subject: Subject, steps: Sequence[tuple[date, Cell, Cell]]) -> None:
    """Under the lock. For one plan and room type: each night, in order, with its cell before and after."""
    for day, _, cell in steps:
        _check_cell(cell, day)
    recorder.note_cells(subject, steps)
    changed = {day: cell for day, before, cell in steps if cell != before}
    stored = RateDay.objects.filter(plan=subject.plan_id, room_type=subject.room_type_id)
    for days in batches(list(changed), IDS_AT_ONCE):
        stored.filter(date__in=days).delete()
    key = (subject.plan_id, subject.room_type_id)
    if rows := [(*key, day, *cell) for day, cell in changed.items() if cell != EMPTY_CELL]:
        insert_rows(RateDay, ("plan_id", "room_type_id", "date", *Cell._fields), rows)


def whole_calendar() -> RateDay:
    """The subject of the calendar's audit trail. No cell has this id."""
    return RateDay(pk=0)


def _check_edit(
    plan: RatePlan | None, first: date, last: date, values: Mapping[str, Any], change_percent: Decimal | None
) -> None:
    has_percent = change_percent is not None
    if "price" in values and has_percent:
        raise Refusal("price_and_percent", "Give a price or a change, not both.", field="change_percent")
    check_period(first, last)
    if not values and not has_percent:
        raise Refusal("calendar_edit_empty", "Nothing would change. Enter a price or a restriction.")
    has_own_prices = plan is not None and not plan.parent_id
    if ("price" in values or has_percent) and not has_own_prices:
        raise Refusal(
            "plan_without_own_prices",
            "Prices belong to one plan that is not derived from another.",
            field="plan",
        )


def _edited(cell: Cell, values: Mapping[str, Any], change_percent: Decimal | None, currency: str) -> Cell:
    cell = cell.entered(**values)
    if change_percent is None:
        return cell

    def changed(price: Decimal | None) -> Decimal | None:
        return price and round_money(price * (100 + change_percent) / 100, currency)

    # Each by itself, or an accepted recommendation would pass into the list price and reach the contracts.
    return cell._replace(price=changed(cell.price), list_price=changed(cell.list_price))


def _check_cell(cell: Cell, day: date) -> None:
    if 0 < cell.max_stay < cell.min_stay:
        raise Refusal(
            "maximum_stay_below_minimum",
            "On {day:%Y-%m-%d}, the maximum stay would be below the minimum.",
            day=day,
            field="max_stay",
        )


def _entered(name: str, value: Any) -> CellValue:
    is_number = value is not None and not isinstance(value, bool)
    return CellValue(RateField(name), Decimal(value) if is_number else value)
