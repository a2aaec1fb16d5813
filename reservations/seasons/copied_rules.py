"""What goes with a copied year: its seasons' minimum stays and arrival days, and its closures."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from itertools import product

from reservations.inventory.supply_changes import changing_supply
from reservations.lock import LockedHotel
from reservations.models import Closure, Season
from reservations.pricing.rate_calendar import EMPTY_CELL, Cell
from reservations.seasons.calendar_writes import CellKey, change_cells, changed_catalogue, stored_cells
from resort_core import audit
from resort_core.audit_events import Added
from resort_core.consequence_warnings import Question
from resort_core.dates import Span
from resort_core.models import User
from resort_core.phrases import Fact, Phrase

# A stop on sales is an answer to one year's bookings, and is not among them.
_RULES = ("min_stay", "max_stay", "closed_to_arrival", "closed_to_departure")
_NO_RULES = (0, 0, False, False)
_DAY = timedelta(1)


def copy_restrictions(
    hotel: LockedHotel, copies: Mapping[Season, Season], plan_ids: Collection[int], user: User | None
) -> None:
    """What held on most of a period's Saturdays holds on all of its copy's, and so for each weekday.

    A night that has such a restriction already keeps its own.
    """
    catalogue = changed_catalogue()
    cells = stored_cells(night for pair in copies.items() for period in pair for night in period.nights)
    derived = [plan.pk for plan in catalogue.plans.values() if plan.parent_id in plan_ids]
    changed: dict[CellKey, Cell] = {}
    for (old, new), plan_id, type_id in product(copies.items(), [None, *plan_ids, *derived], catalogue.types):
        seen: dict[int, Counter[tuple[int, ...]]] = defaultdict(Counter)
        for night in old.nights:
            seen[night.weekday()][_rules(cells.get((plan_id, type_id, night), EMPTY_CELL))] += 1
        usual = {
            weekday: rules
            for weekday, counts in seen.items()
            for rules, count in counts.items()
            if 2 * count > counts.total() and rules != _NO_RULES
        }
        for night in new.nights:
            cell = cells.get((plan_id, type_id, night), EMPTY_CELL)
            if night.weekday() in usual and night >= hotel.business_date and _rules(cell) == _NO_RULES:
                changed[plan_id, type_id, night] = _with_rules(cell, usual[night.weekday()])
    change_cells(hotel, cells, changed, user)


def _with_rules(cell: Cell, rules: tuple[int, ...]) -> Cell:
    """An accepted minimum stay outlives rules that say nothing about the length of a stay."""
    values = dict(zip(_RULES, rules, strict=True))
    if not values["min_stay"] and not values["max_stay"]:
        del values["min_stay"]
    return cell.entered(**values)


def _rules(cell: Cell) -> tuple[int, ...]:
    """As a person set them, without accepted recommendations."""
    listed = cell.as_listed()
    return tuple(getattr(listed, name) for name in _RULES)


def moved_closures(
    closures: Sequence[Closure], moved: Mapping[Season, Span], weeks: int
) -> dict[Closure, Span]:
    """Those that begin in the year that is copied, unless the next year has one in their place."""
    if not moved:
        return {}
    shift = timedelta(weeks=weeks)
    # A closure that borders on a season does so again, wherever that season's dates were put.
    firsts = {period.last_night + _DAY: nights.last + _DAY for period, nights in moved.items()}
    lasts = {period.first_night - _DAY: nights.first - _DAY for period, nights in moved.items()}
    start = min(period.first_night for period in moved)
    end = min(nights.first for nights in moved.values())
    copies = {}
    for closure in closures:
        first = firsts.get(closure.first_night, closure.first_night + shift)
        last = lasts.get(closure.last_night, closure.last_night + shift)
        is_of_that_year = start <= closure.first_night < end or closure.last_night + _DAY == start
        if is_of_that_year and first <= last and not _is_shut(closures, closure, first, last):
            copies[closure] = Span(first, last)
    return copies


def _is_shut(closures: Sequence[Closure], like: Closure, first: date, last: date) -> bool:
    return any(
        other.room_type_id == like.room_type_id and other.first_night <= last and first <= other.last_night
        for other in closures
    )


def copy_closures(copies: Mapping[Closure, Span], user: User | None) -> list[Phrase | Fact]:
    """Under the lock. Returns what they do to stays and blocks, for the action's own question."""
    if not copies:
        return []
    try:
        with changing_supply(accepted=""):
            for old, nights in copies.items():
                closure = Closure.objects.create(
                    first_night=nights.first,
                    last_night=nights.last,
                    reason=old.reason,
                    room_type_id=old.room_type_id,
                )
                audit.record(closure, Added(), user=user)
    except Question as question:
        return list(question.consequences)
    return []
