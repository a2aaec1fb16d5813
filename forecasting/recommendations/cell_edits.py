"""The cells that accepting or undoing changes, written to the rate calendar as one entry of its history."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.catalogue import catalogue_of
from reservations.lock import LockedHotel
from reservations.models import RateChange
from reservations.pricing.rate_calendar import Cell, RateCalendar, write_cells
from reservations.pricing.rate_history import RateRecorder, Subject


class Written(NamedTuple):
    """A price or minimum stay that accepting wrote. Without a plan, it is in the cell for all plans."""

    plan_id: int | None
    listed: Decimal
    before: Decimal
    after: Decimal

    def stored(self) -> list[int | str | None]:
        return [self.plan_id, str(self.listed), str(self.before), str(self.after)]

    @classmethod
    def read(cls, stored: list[int | str | None]) -> "Written":
        plan_id, *values = stored
        return cls(int(plan_id) if plan_id else None, *(Decimal(str(value)) for value in values))


class CellEdits:
    """Each cell is set once at most."""

    def __init__(self, calendar: RateCalendar) -> None:
        self._calendar = calendar
        self._steps: dict[tuple[int | None, int], dict[date, tuple[Cell, Cell]]] = defaultdict(dict)

    def set(self, plan_id: int | None, type_id: int, night: date, value: Decimal, *, listed: Decimal) -> None:
        """A plan's price, or without a plan the minimum stay."""
        old = self._calendar.cell(plan_id, type_id, night)
        if plan_id:
            new = old._replace(price=value, list_price=listed)
        else:
            new = old._replace(min_stay=int(value), list_min_stay=int(listed))
        self._steps[plan_id, type_id][night] = (old, new)

    def save(self, hotel: LockedHotel, change: RateChange) -> None:
        catalogue = catalogue_of(hotel)
        recorder = RateRecorder(change)
        for (plan_id, type_id), steps in self._steps.items():
            plan = catalogue.plan(plan_id)
            subject = Subject(plan_id, plan.name if plan else "", type_id, catalogue.types[type_id].name)
            write_cells(recorder, subject, [(night, *steps[night]) for night in sorted(steps)])
        recorder.save(hotel)
