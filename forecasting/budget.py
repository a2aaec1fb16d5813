"""The budget: rooms sold and room revenue, month by month."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from forecasting.audit_events import BudgetChanged
from forecasting.methods.series.periods import Frequency
from forecasting.models import Budget
from reservations.catalogue import catalogue_of
from reservations.lock import locked_hotel
from resort_core import audit
from resort_core.dates import nights_between
from resort_core.models import Property, User
from resort_core.refusals import Refusal


class NightBudget(NamedTuple):
    rooms: float | None = None
    revenue: float | None = None


def save_budget(
    *, year: int, months: Mapping[int, tuple[int | None, Decimal | None]], user: User, seen: int | None = None
) -> None:
    """Rooms sold and room revenue, by the number of the month."""
    with locked_hotel() as hotel:
        audit.refuse_if_changed(Budget(pk=year), seen=seen)
        for number, (rooms, revenue) in months.items():
            month = date(year, number, 1)
            most = len(catalogue_of(hotel).rooms) * len(_nights_of_month(month))
            if rooms and rooms > most:
                raise Refusal(
                    "budget_above_supply",
                    "{month:%B} has {most:,} room nights.",
                    month=month,
                    most=most,
                    field=f"rooms_{number}",
                )
            Budget.objects.update_or_create(month=month, defaults={"rooms": rooms, "revenue": revenue})
        audit.record(Budget(pk=year), BudgetChanged(year), user=user)


def budget_by_night(hotel: Property, first: date, last: date) -> dict[date, NightBudget]:
    """Each month's budget, spread over its nights by the rooms that are open."""
    by_night = {}
    for budget in Budget.objects.filter(month__range=(first.replace(day=1), last)):
        open_rooms = {
            night: catalogue_of(hotel).open_rooms(night) for night in _nights_of_month(budget.month)
        }
        whole = sum(open_rooms.values())
        for night, rooms in open_rooms.items():
            share = rooms / whole if whole else 1 / len(open_rooms)
            by_night[night] = NightBudget(_share_of(budget.rooms, share), _share_of(budget.revenue, share))
    return by_night


def _share_of(figure: Decimal | int | None, share: float) -> float | None:
    return None if figure is None else float(figure) * share


def _nights_of_month(month: date) -> list[date]:
    return nights_between(month, Frequency.MONTH.after(month))
