"""One step that changes the rates and restrictions of some nights, for all plans at once."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import Any

from reservations.catalogue import catalogue_of
from reservations.locking import locked_house
from reservations.models import RateDay, RoomType
from reservations.pricing.calendar import edit_calendar
from resort.core.errors import Refusal
from resort.core.models import User


def steer(
    *,
    first: date,
    last: date,
    types: Collection[RoomType],
    change_percent: Decimal | None = None,
    min_stay: int | None = None,
    stop_sell: bool | None = None,
    user: User,
) -> None:
    """Derived plans follow their parents. Contracted plans keep the prices that were agreed."""
    rules = {
        name: value
        for name, value in {"min_stay": min_stay, "stop_sell": stop_sell}.items()
        if value is not None
    }
    if not rules and not change_percent:
        raise Refusal("Nothing would change. Enter a percentage, a minimum stay, or stop sales.")
    cells: dict[str, Any] = {"types": types, "first": first, "last": last, "user": user}
    with locked_house() as house:
        if first < house.business_date:
            raise Refusal("Those nights are over.")
        if rules:
            edit_calendar(plan=None, values=rules, **cells)
        if change_percent:
            priced = RateDay.objects.filter(
                date__range=(first, last), room_type__in=types, price__isnull=False
            )
            plans = [catalogue_of(house).plans[pk] for pk in set(priced.values_list("plan", flat=True))]
            if not (plans := [plan for plan in plans if not plan.parent_id and not plan.company_id]):
                raise Refusal("Those nights have no price to change. Enter one under Rates.")
            for plan in plans:
                edit_calendar(plan=plan, values={}, change_percent=change_percent, **cells)
