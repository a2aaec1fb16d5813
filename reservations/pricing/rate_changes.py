"""Changes of rates and restrictions that say what they did, and what they left standing."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.lock import locked_hotel
from reservations.models import RateDay, RatePlan, RoomType
from reservations.models.rate_calendar import RateChange
from reservations.pricing import recent_changes
from reservations.pricing.rate_calendar import RateCalendar, check_period, edit_calendar
from resort_core.dates import nights_between, short
from resort_core.models import Property, User
from resort_core.questions import ask_first
from resort_core.refusals import Refusal
from resort_core.text import plural


@dataclass
class Outcome:
    change: RateChange
    # The cells that were chosen, and those that now differ.
    cells: int = 0
    changed: int = 0
    # Sentences: the earlier percentages that it added to, and what still restricts those nights.
    repeats: list[str] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)


def steer(
    *,
    first: date,
    last: date,
    types: Collection[RoomType],
    change_percent: Decimal | None = None,
    min_stay: int | None = None,
    stop_sell: bool | None = None,
    user: User,
    accepted: str | None = None,
) -> Outcome:
    """For all plans at once. Derived plans follow their parents; contracted ones keep what was agreed."""
    given = {"min_stay": min_stay, "stop_sell": stop_sell}
    rules = {name: value for name, value in given.items() if value is not None}
    if not rules and not change_percent:
        raise Refusal("Nothing would change. Enter a percentage, a minimum stay, or stop sales.")
    check_period(first, last)
    cells: dict[str, Any] = {"types": types, "first": first, "last": last, "user": user}
    stored = RateDay.objects.filter(date__range=(first, last), room_type__in=types)
    with locked_hotel() as hotel:
        if first < hotel.business_date:
            raise Refusal("Those nights are over.")
        public = [plan for plan in catalogue_of(hotel).plans.values() if not plan.company_id]
        priced_ids = set(stored.filter(price__isnull=False).values_list("plan", flat=True))
        priced = [plan for plan in public if plan.pk in priced_ids and not plan.parent_id]
        if change_percent and not priced:
            raise Refusal("Those nights have no price to change. Enter one under Rates.")
        stopped_ids = set(stored.filter(stop_sell=True).values_list("plan", flat=True))
        change = RateChange(first=first, last=last, user=user, percent=change_percent, **rules)
        change.weekdays = list(range(7))
        with _accounted_for(hotel, change, types, priced, accepted) as outcome:
            if rules:
                edit_calendar(plan=None, values=rules, **cells)
            # Under a stop for all plans, a plan's own stop is an earlier decision, which stands.
            if stop_sell is False and None not in stopped_ids:
                for plan in (plan for plan in public if plan.pk in stopped_ids):
                    edit_calendar(plan=plan, values={"stop_sell": False}, **cells)
            for plan in priced if change_percent else ():
                edit_calendar(plan=plan, values={}, change_percent=change_percent, **cells)
        outcome.standing = list(_standing(hotel, change, types, None))
    return outcome


def change_rates(
    *,
    plan: RatePlan | None,
    types: Collection[RoomType],
    first: date,
    last: date,
    weekdays: Collection[int],
    values: Mapping[str, Any],
    change_percent: Decimal | None,
    user: User | None,
    accepted: str | None = None,
) -> Outcome:
    """For one plan, or the restrictions for all plans, as `edit_calendar` takes them."""
    check_period(first, last)
    change = RateChange(first=first, last=last, user=user, percent=change_percent, weekdays=sorted(weekdays))
    change.min_stay = values.get("min_stay")
    change.stop_sell = values.get("stop_sell")
    with locked_hotel() as hotel:
        with _accounted_for(hotel, change, types, [plan] if plan else [], accepted) as outcome:
            outcome.cells = edit_calendar(
                plan=plan,
                types=types,
                first=first,
                last=last,
                weekdays=weekdays,
                values=values,
                change_percent=change_percent,
                user=user,
            )
        outcome.standing = list(_standing(hotel, change, types, plan))
    return outcome


@contextmanager
def _accounted_for(
    hotel: Property,
    change: RateChange,
    types: Collection[RoomType],
    priced: Collection[RatePlan],
    accepted: str | None,
) -> Iterator[Outcome]:
    """Asks before a percentage compounds, and afterwards counts and remembers what changed."""
    change.types = [kind.pk for kind in types]
    change.plans = [plan.pk for plan in priced]
    outcome = Outcome(change, repeats=recent_changes.repeats(change, hotel))
    ask_first(outcome.repeats, accepted=accepted)
    before = RateCalendar(change.first, change.last, hotel.currency)
    yield outcome
    outcome.changed = RateCalendar(change.first, change.last, hotel.currency).differences_from(before)
    if outcome.changed:
        recent_changes.remember(change)


def _standing(
    hotel: Property, change: RateChange, types: Collection[RoomType], plan: RatePlan | None
) -> Iterator[str]:
    """What keeps the change from having its effect on that plan, or on any."""
    if change.stop_sell is not False and change.min_stay is None:
        return
    catalogue = catalogue_of(hotel)
    end = change.last + timedelta(1)
    nights = [night for night in nights_between(change.first, end) if night.weekday() in change.weekdays]
    calendar = RateCalendar(change.first, change.last, hotel.currency)
    keys = [(kind.pk, night) for night in nights for kind in types]
    active = [each for each in catalogue.plans.values() if each.is_active]
    bearing = [each for each in catalogue.plans.values() if plan and each.pk in (plan.pk, plan.parent_id)]
    for level in (None, *(bearing or active)):
        cells = [(key[1], calendar.cell(level.pk if level else None, *key)) for key in keys]
        name = level or "all plans"
        longest = max(cell.min_stay for _, cell in cells)
        if change.min_stay is not None and longest > max(change.min_stay, 1):
            longer = [night for night, cell in cells if cell.min_stay == longest]
            yield f"The minimum stay is {longest} on {name}{_on(longer)}"
        if change.stop_sell is False:
            if stopped := [night for night, cell in cells if cell.stop_sell]:
                yield f"Sales are stopped on {name}{_on(stopped)}"
            if barred := [night for night, cell in cells if cell.closed_to_arrival]:
                yield f"Nobody may arrive on {name}{_on(barred)}"
    if change.stop_sell is False:
        yield from _unsellable(hotel, calendar, types, nights, [plan] if plan else active)


def _unsellable(
    hotel: Property,
    calendar: RateCalendar,
    types: Collection[RoomType],
    nights: list[date],
    plans: list[RatePlan],
) -> Iterator[str]:
    catalogue = catalogue_of(hotel)
    availability = Availability(hotel, nights[0], nights[-1] + timedelta(1))
    for kind in types:
        closures = {night: closure for night in nights if (closure := catalogue.closure(kind.pk, night))}
        if closures:
            yield f"{kind} is closed ({next(iter(closures.values()))}){_on(list(closures))}"
        others = [night for night in nights if night not in closures]
        if full := [
            night for night in others if availability.free(kind.pk, night) + kind.overbooking_limit < 1
        ]:
            yield f"{kind} is sold out{_on(full)}"
        if unpriced := [n for n in others if all(calendar.rate(plan, kind.pk, n) is None for plan in plans)]:
            yield f"{kind} has no price{_on(unpriced)}"


def _on(nights: list[date]) -> str:
    more = len(set(nights)) - 1
    return f": {short(nights[0])}" + (f" and {plural(more, 'more night')}." if more else ".")
