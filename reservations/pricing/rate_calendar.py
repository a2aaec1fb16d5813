"""The rate calendar: reading a period of it, and editing many cells at once."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from reservations import lock
from reservations.models import RateDay, RatePlan, RoomType
from resort_core import audit
from resort_core.bulk_writes import insert_rows
from resort_core.dates import nights_between, span
from resort_core.models import User
from resort_core.money import round_money
from resort_core.refusals import Refusal
from resort_core.text import plain_number

MAX_EDIT_DAYS = 3 * 366
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class Cell(NamedTuple):
    price: Decimal | None = None
    min_stay: int = 0
    max_stay: int = 0
    closed_to_arrival: bool = False
    closed_to_departure: bool = False
    stop_sell: bool = False


_EMPTY = Cell()


class RateCalendar:
    """From `first` to `last`, both included."""

    def __init__(self, first: date, last: date, currency: str) -> None:
        rows = RateDay.objects.filter(date__range=(first, last)).values_list(
            "plan", "room_type", "date", *Cell._fields
        )
        self._cells = {row[:3]: Cell._make(row[3:]) for row in rows}
        self._currency = currency

    def cell(self, plan_id: int | None, type_id: int, day: date) -> Cell:
        return self._cells.get((plan_id, type_id, day), _EMPTY)

    def differences_from(self, other: "RateCalendar") -> int:
        """In how many cells."""
        return sum(self.cell(*key) != other.cell(*key) for key in self._cells.keys() | other._cells.keys())

    def rate(self, plan: RatePlan, type_id: int, day: date) -> Decimal | None:
        price = self.cell(plan.parent_id or plan.pk, type_id, day).price
        if price is None or not plan.parent_id:
            return price
        derived = price * (100 + plan.adjust_percent) / 100 + plan.adjust_amount
        return round_money(max(derived, Decimal(0)), self._currency)

    def binding(self, plan: RatePlan | None, type_id: int, day: date) -> Cell:
        """The strictest of the restrictions for all plans, the plan's own, and its parent's."""
        plan_ids = {None, plan.pk, plan.parent_id} if plan else {None}
        cells = [cell for plan_id in plan_ids if (cell := self._cells.get((plan_id, type_id, day)))]
        if len(cells) < 2:
            return cells[0] if cells else _EMPTY
        return Cell(
            None,
            max(cell.min_stay for cell in cells),
            min((cell.max_stay for cell in cells if cell.max_stay), default=0),
            any(cell.closed_to_arrival for cell in cells),
            any(cell.closed_to_departure for cell in cells),
            any(cell.stop_sell for cell in cells),
        )


def check_period(first: date, last: date) -> None:
    if not 0 <= (last - first).days < MAX_EDIT_DAYS:
        raise Refusal("The last night must follow the first, by three years at most.", field="last")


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
) -> int:
    """Sets the fields of `Cell` that `values` names, and returns how many cells that was.

    A price of 0 removes the price.
    """
    if "price" in values and change_percent is not None:
        raise Refusal("Give a price or a change, not both.", field="change_percent")
    values = {**values, "price": None} if values.get("price") == 0 else values
    check_period(first, last)
    if not values and change_percent is None:
        raise Refusal("Nothing would change. Enter a price or a restriction.")
    if ("price" in values or change_percent is not None) and (plan is None or plan.parent_id):
        raise Refusal("Prices belong to one plan that is not derived from another.", field="plan")
    days = [day for day in nights_between(first, last + timedelta(1)) if day.weekday() in weekdays]
    if not days:
        raise Refusal("None of these nights falls on those weekdays.", field="weekdays")
    with lock.locked_hotel() as hotel:
        before = RateCalendar(first, last, hotel.currency)
        plan_id = plan.pk if plan else None
        rows = []
        for kind in types:
            for day in days:
                cell = before.cell(plan_id, kind.pk, day)._replace(**values)
                if change_percent is not None and cell.price is not None:
                    cell = cell._replace(
                        price=round_money(cell.price * (100 + change_percent) / 100, hotel.currency)
                    )
                if 0 < cell.max_stay < cell.min_stay:
                    raise Refusal(f"On {day}, the maximum stay would be below the minimum.", field="max_stay")
                if cell != _EMPTY:
                    rows.append((plan_id, kind.pk, day, *cell))
        iso_weekdays = [weekday + 1 for weekday in weekdays]
        cells = RateDay.objects.filter(plan=plan, room_type__in=types, date__range=(first, last))
        cells.filter(date__iso_week_day__in=iso_weekdays).delete()
        insert_rows(RateDay, ("plan_id", "room_type_id", "date", *Cell._fields), rows)
        where = f"{plan or 'All plans'}; {', '.join(map(str, types))}; {span(first, last)}"
        if len(weekdays) < 7:
            where += f", {' '.join(WEEKDAYS[weekday] for weekday in sorted(weekdays))}"
        audit.record(RateDay(pk=0), f"{where}: {_describe(values, change_percent)}", user=user)
    return len(types) * len(days)


def _describe(values: Mapping[str, Any], change_percent: Decimal | None) -> str:
    def words(value: Any) -> str:
        return ("on" if value else "off") if isinstance(value, bool) or value is None else plain_number(value)

    parts = [f"{name.replace('_', ' ')} {words(value)}" for name, value in values.items()]
    return ", ".join(
        parts + ([] if change_percent is None else [f"price by {plain_number(change_percent)}%"])
    )
