"""Puts imported stays into the rooms that the file names."""

from collections.abc import Sequence
from datetime import date, timedelta

from reservations.availability import blocked_nights
from reservations.editing import log
from reservations.housing.floor import remaining_nights, write_room
from reservations.importing.house import Inventory
from reservations.importing.rows import StayRow
from reservations.models import Assignment, Outage, Room, Stay
from resort.core.bulk import batches, insert_rows, update_rows
from resort.core.days import nights_between
from resort.core.models import Import
from resort.core.tables.layout import Notices


def give_rooms(
    stays: Sequence[tuple[StayRow, int]], inventory: Inventory, today: date, batch: Import, notices: Notices
) -> None:
    """`stays` are rows with their stay's id. The first claim on a room wins."""
    claims = [(row, stay_id) for row, stay_id in stays if row.room and row.status in Stay.SOLD]
    for row, _ in claims:
        if row.status == Stay.Status.IN_HOUSE and (room := inventory.room_of(row)):
            _make_way(room, row, today, batch)
    taken = _taken({day for row, _ in claims for day in nights_between(row.arrival, row.departure)}, today)
    assignments = []
    outcomes: list[tuple[int | None, str, int]] = []
    for row, stay_id in claims:
        room, is_live = inventory.room_of(row), row.status in Stay.LIVE
        wanted = [(day, room.pk) for day in nights_between(row.arrival, row.departure)] if room else []
        if is_live:
            # An export shows a guest's present room; on earlier nights it may have been another's.
            wanted = [pair for pair in wanted if pair[0] >= today or pair not in taken]
        if room and taken.isdisjoint(wanted):
            taken.update(wanted)
            assignments += [(batch.pk, stay_id, *pair) for pair in wanted]
            outcomes.append((room.pk, "", stay_id))
            continue
        if room:
            notices.add("In a room that another stay has too, kept without a room", row.reference)
        if is_live:
            outcomes.append((None, f"Room {row.room} {'is taken' if room else 'does not exist'}", stay_id))
    insert_rows(Assignment, ("batch_id", "stay_id", "date", "room_id"), assignments)
    update_rows(Stay, ["room_id", "unhoused_because"], outcomes)


def _make_way(room: Room, row: StayRow, today: date, batch: Import) -> None:
    """Guests who are in a room keep it, and a stay that was to have it is listed."""
    nights = Assignment.objects.filter(room=room, date__gte=today, date__lt=row.departure)
    for stay in Stay.objects.filter(pk__in=nights.values("stay"), status__in=Stay.EXPECTED):
        write_room(stay, None, remaining_nights(stay, today), because=f"Room {room} is taken")
        log(stay.reservation, f"Lost room {room} to guests who are in it", user=batch.user, by_hand=False)


def _taken(days: set[date], today: date) -> set[tuple[date, int]]:
    taken = {
        pair
        for part in batches(sorted(days), 900)
        for pair in Assignment.with_staged.filter(date__in=part).values_list("date", "room_id")
    }
    for outage in Outage.objects.filter(last_night__gte=today):
        nights = nights_between(max(outage.first_night, today), outage.last_night + timedelta(1))
        taken.update((night, outage.room_id) for night in nights)
    blocked = blocked_nights().filter(date__gte=today, feed__room__isnull=False)
    return taken.union(blocked.values_list("date", "feed__room"))
