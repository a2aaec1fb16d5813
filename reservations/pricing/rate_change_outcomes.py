"""Changes of rates and restrictions that say what they did, and what they left standing."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from itertools import product
from typing import Any

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.lock import locked_hotel
from reservations.models import RateChange, RateDay, RatePlan, RoomType
from reservations.pricing import repeated_rate_changes
from reservations.pricing.rate_calendar import Cell, RateCalendar, check_period, edit_calendar
from reservations.pricing.rate_history import RateRecorder
from resort_core.consequence_warnings import ask_first
from resort_core.dates import nights_between
from resort_core.models import Property, User
from resort_core.phrases import Phrase, Plural
from resort_core.refusals import Refusal


@dataclass
class RateChangeOutcome:
    change: RateChange
    # The cells that were chosen, and those that now differ.
    cells: int = 0
    changed: int = 0
    # The earlier percentages that it added to, and what still restricts those nights.
    repeats: list[Phrase] = field(default_factory=list)
    standing: list[Phrase] = field(default_factory=list)


def change_all_plans(
    *,
    first: date,
    last: date,
    types: Collection[RoomType],
    change_percent: Decimal | None = None,
    min_stay: int | None = None,
    stop_sell: bool | None = None,
    user: User,
    accepted: str | None = None,
) -> RateChangeOutcome:
    """For all plans at once. Derived plans follow their parents; contracted ones keep what was agreed."""
    given = {"min_stay": min_stay, "stop_sell": stop_sell}
    rules = {name: value for name, value in given.items() if value is not None}
    if not rules and not change_percent:
        raise Refusal(
            "rate_change_empty", "Nothing would change. Enter a percentage, a minimum stay, or stop sales."
        )
    check_period(first, last)
    stored = RateDay.objects.filter(date__range=(first, last), room_type__in=types)
    with locked_hotel() as hotel:
        if first < hotel.business_date:
            raise Refusal("rate_nights_over", "Those nights are over.")
        uncontracted = [plan for plan in catalogue_of(hotel).plans.values() if not plan.company_id]
        priced_ids = set(stored.filter(price__isnull=False).values_list("plan", flat=True))
        priced = [plan for plan in uncontracted if plan.pk in priced_ids and not plan.parent_id]
        if change_percent and not priced:
            raise Refusal(
                "no_price_to_change", "Those nights have no price to change. Enter one under Rates."
            )
        stopped_ids = set(stored.filter(stop_sell=True).values_list("plan", flat=True))
        change = RateChange(first=first, last=last, user=user, percent=change_percent, **rules)
        change.weekdays = list(range(7))
        with _asked_and_recorded(hotel, change, types, priced, accepted) as (outcome, recorder):
            edit = partial(edit_calendar, types=types, first=first, last=last, user=user, part_of=recorder)
            if rules:
                edit(plan=None, values=rules)
            # Under a stop for all plans, a plan's own stop is an earlier decision, which stands.
            if stop_sell is False and None not in stopped_ids:
                for plan in uncontracted:
                    if plan.pk in stopped_ids:
                        edit(plan=plan, values={"stop_sell": False})
            if change_percent:
                for plan in priced:
                    edit(plan=plan, values={}, change_percent=change_percent)
        outcome.standing = list(_still_in_the_way(hotel, change, types, None))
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
) -> RateChangeOutcome:
    """For one plan, or the restrictions for all plans, as `edit_calendar` takes them."""
    check_period(first, last)
    change = RateChange(first=first, last=last, user=user, percent=change_percent, weekdays=sorted(weekdays))
    change.min_stay = values.get("min_stay")
    change.stop_sell = values.get("stop_sell")
    priced = [plan] if plan else []
    with locked_hotel() as hotel:
        with _asked_and_recorded(hotel, change, types, priced, accepted) as (outcome, recorder):
            outcome.cells = edit_calendar(
                plan=plan,
                types=types,
                first=first,
                last=last,
                weekdays=weekdays,
                values=values,
                change_percent=change_percent,
                user=user,
                part_of=recorder,
            )
        outcome.standing = list(_still_in_the_way(hotel, change, types, plan))
    return outcome


@contextmanager
def _asked_and_recorded(
    hotel: Property,
    change: RateChange,
    types: Collection[RoomType],
    priced: Collection[RatePlan],
    accepted: str | None,
) -> Iterator[tuple[RateChangeOutcome, RateRecorder]]:
    """Asks before a percentage compounds, and afterwards counts and records what changed."""
    change.types = [kind.pk for kind in types]
    change.plans = [plan.pk for plan in priced]
    outcome = RateChangeOutcome(change, repeats=repeated_rate_changes.repeats(change, hotel))
    ask_first(outcome.repeats, accepted=accepted)
    recorder = RateRecorder(change)
    yield outcome, recorder
    outcome.changed = len(recorder.cells)
    recorder.save(hotel)


def _still_in_the_way(
    hotel: Property, change: RateChange, types: Collection[RoomType], plan: RatePlan | None
) -> Iterator[Phrase]:
    """What keeps the change from having its effect on that plan, or on any."""
    opens_sales = change.stop_sell is False
    if not opens_sales and change.min_stay is None:
        return
    plans = catalogue_of(hotel).plans.values()
    period = change.nights
    days = nights_between(period.first, period.last + timedelta(1))
    nights = [night for night in days if night.weekday() in change.weekdays]
    calendar = RateCalendar(period.first, period.last, hotel.currency)
    if plan:
        sold_under = [plan]
        restricting = [other for other in plans if other.pk in (plan.pk, plan.parent_id)]
    else:
        sold_under = restricting = [other for other in plans if other.is_active]
    for level in (None, *restricting):
        plan_id = level.pk if level else None
        cells = [(night, calendar.cell(plan_id, kind.pk, night)) for night, kind in product(nights, types)]
        yield from _restrictions_left(change, level or Phrase("all plans"), cells)
    if opens_sales:
        yield from _unsellable(hotel, calendar, types, nights, sold_under)


def _restrictions_left(
    change: RateChange, plan: RatePlan | Phrase, cells: list[tuple[date, Cell]]
) -> Iterator[Phrase]:
    longest = max(cell.min_stay for _, cell in cells)
    if change.min_stay is not None and longest > max(change.min_stay, 1):
        longer = [night for night, cell in cells if cell.min_stay == longest]
        yield Phrase(
            "The minimum stay is {longest} on {plan}: {nights}.",
            longest=longest,
            plan=plan,
            nights=_few(longer),
        )
    if change.stop_sell is False:
        if stopped := [night for night, cell in cells if cell.stop_sell]:
            yield Phrase("Sales are stopped on {plan}: {nights}.", plan=plan, nights=_few(stopped))
        if barred := [night for night, cell in cells if cell.closed_to_arrival]:
            yield Phrase("Nobody may arrive on {plan}: {nights}.", plan=plan, nights=_few(barred))


def _unsellable(
    hotel: Property,
    calendar: RateCalendar,
    types: Collection[RoomType],
    nights: list[date],
    plans: list[RatePlan],
) -> Iterator[Phrase]:
    catalogue = catalogue_of(hotel)
    availability = Availability(hotel, nights[0], nights[-1] + timedelta(1))
    for kind in types:
        closed = []
        sold_out = []
        unpriced = []
        for night in nights:
            if catalogue.closure(kind.pk, night):
                closed.append(night)
                continue
            if availability.sellable(kind.pk, night) < 1:
                sold_out.append(night)
            if all(calendar.rate(plan, kind.pk, night) is None for plan in plans):
                unpriced.append(night)
        if closed:
            yield Phrase(
                "{room_type} is closed ({closure}): {nights}.",
                room_type=kind,
                closure=catalogue.closure(kind.pk, closed[0]),
                nights=_few(closed),
            )
        if sold_out:
            yield Phrase("{room_type} is sold out: {nights}.", room_type=kind, nights=_few(sold_out))
        if unpriced:
            yield Phrase("{room_type} has no price: {nights}.", room_type=kind, nights=_few(unpriced))


def _few(nights: list[date]) -> date | Phrase:
    """The first of them, and how many more there are."""
    more = len(set(nights)) - 1
    if not more:
        return nights[0]
    return Phrase(
        Plural("{first} and {count} more night", "{first} and {count:,} more nights"),
        first=nights[0],
        count=more,
    )
