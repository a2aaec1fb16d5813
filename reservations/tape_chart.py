"""What the tape chart draws. Days are counted from its first."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from reservations.housekeeping.room_status import room_states
from reservations.inventory.availability import Availability
from reservations.models import Assignment, Stay
from reservations.stay_lists import TITLE
from resort_core.dates import nights_between
from resort_core.models import Property

# Room, first day, and the day after the last night.
Run = tuple[int | None, int, int]


def tape_chart(hotel: Property, first: date, days: int) -> dict[str, Any]:
    end = first + timedelta(days)
    availability = Availability(hotel, first, end)
    return {
        "stamp": hotel.desk_stamp,
        "first": first.isoformat(),
        "days": days,
        "today": (hotel.business_date - first).days,
        "types": _room_types(hotel, availability, nights_between(first, end)),
        "outages": _outages(availability, first) + _portal_blocks(availability, first),
        "stays": _stays(first, end),
    }


def _room_types(hotel: Property, availability: Availability, nights: list[date]) -> list[dict[str, Any]]:
    """A type without rooms shows too, if it has stays."""
    catalogue = availability.catalogue
    states = room_states(hotel)
    rooms = defaultdict(list)
    for pk, room in catalogue.rooms.items():
        rooms[room.room_type_id].append({"id": pk, "number": room.number, "state": states.get(pk)})
    sold_types = {type_id for type_id, _ in availability.taken}
    types = []
    for pk, kind in catalogue.types.items():
        if rooms[pk] or pk in sold_types:
            free = [
                None if catalogue.closure(pk, night) else availability.free(pk, night) for night in nights
            ]
            types.append({"id": pk, "name": kind.name, "rooms": rooms[pk], "free": free})
    return types


def _outages(availability: Availability, first: date) -> list[dict[str, Any]]:
    return [
        {
            "room": outage.room_id,
            "from": (outage.first_night - first).days,
            "to": (outage.last_night - first).days + 1,
            "reason": outage.reason,
            "title": f"Out of order: {outage.reason}",
        }
        for outage in availability.supply.outages
    ]


def _portal_blocks(availability: Availability, first: date) -> list[dict[str, Any]]:
    bars: list[dict[str, Any]] = []
    continuation = None
    for feed_id, night in availability.supply.blocked:
        feed = availability.catalogue.feeds.get(feed_id)
        day = (night - first).days
        if feed and feed.room_id:
            if (feed_id, day) != continuation:
                bars.append(
                    {
                        "room": feed.room_id,
                        "from": day,
                        "reason": feed.portal,
                        "title": f"Blocked by {feed.portal}",
                    }
                )
            bars[-1]["to"] = day + 1
            continuation = (feed_id, day + 1)
    return bars


def _stays(first: date, end: date) -> list[dict[str, Any]]:
    # Imported history often has no rooms, and would bury the stays that still need one.
    has_stayed = Q(status=Stay.Status.STAYED, room__isnull=False)
    is_open_option = Q(status=Stay.Status.OPTION, option_until__gt=timezone.now())
    is_drawn = has_stayed | Q(status__in=Stay.LIVE) | is_open_option
    stays = Stay.objects.filter(is_drawn, departure__gte=first, arrival__lt=end).order_by("id")
    rows = stays.values_list(
        "id",
        "reservation",
        "reservation__version",
        "status",
        "arrival",
        "departure",
        "room",
        "is_locked",
        Coalesce("room_type_given", "room_type"),
        TITLE,
    )
    assigned = _runs(first, end)
    shown = []
    for pk, reservation, version, status, arrival, departure, room, is_locked, type_id, name in rows:
        start = (arrival - first).days
        stop = (departure - first).days
        if start == stop:
            runs = [(room, start, stop)]
        else:
            runs = _with_gaps(assigned.get(pk, []), start, stop, (end - first).days)
        shown.append(
            {
                "id": pk,
                "reservation": reservation,
                "version": version,
                "status": status,
                "name": name,
                "from": start,
                "to": stop,
                "type": type_id,
                "locked": is_locked,
                "runs": runs,
            }
        )
    return shown


def _runs(first: date, end: date) -> dict[int, list[Run]]:
    """The night before the chart counts too: its guests leave on the first morning."""
    assignments = Assignment.objects.filter(date__gte=first - timedelta(1), date__lt=end)
    groups = assignments.values_list("stay", "room").annotate(
        low=Min("date"), high=Max("date"), nights=Count("*")
    )
    runs: dict[int, list[Run]] = defaultdict(list)
    interrupted = Q()
    for stay_id, room_id, low, high, nights in groups:
        if (high - low).days + 1 == nights:
            runs[stay_id].append((room_id, (low - first).days, (high - first).days + 1))
        else:
            interrupted |= Q(stay=stay_id, room=room_id)
    # Guests who left a room and came back to it are rare enough to fetch night by night.
    if interrupted:
        for stay_id, room_id, night in assignments.filter(interrupted).values_list("stay", "room", "date"):
            day = (night - first).days
            runs[stay_id].append((room_id, day, day + 1))
    return runs


def _with_gaps(assigned: list[Run], start: int, stop: int, days: int) -> list[Run]:
    """Joins neighbouring runs, and adds one without a room for nights that have none."""
    runs: list[Run] = []
    reached = max(start, -1)
    limit = min(stop, days)
    for room, low, high in sorted(assigned, key=lambda run: run[1]):
        if low > reached:
            runs.append((None, reached, low))
        if runs and runs[-1][0] == room:
            low = runs.pop()[1]
        runs.append((room, low, high))
        reached = high
    if reached < limit:
        runs.append((None, reached, limit))
    return runs
