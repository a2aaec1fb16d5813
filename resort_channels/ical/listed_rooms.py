"""Who is in a listed room: a stay gets the room that its block held, and others leave a blocked one."""

from contextlib import suppress

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import blocks_of
from reservations.models import BlockedNight, Feed, Stay
from reservations.room_assignment.assigned_nights import remaining_nights
from reservations.room_assignment.automatic_assignment import AutomaticAssignment
from reservations.room_assignment.free_rooms import RoomCalendar
from reservations.room_assignment.moves_and_extensions import put_in_room
from resort_core.models import Property
from resort_core.refusals import Refusal


def make_way(feed: Feed, hotel: Property) -> None:
    """Stays that may move leave a blocked room. Those that cannot are a clash."""
    room_id = feed.room_id
    if room_id is None:
        return
    for block in blocks_of(hotel, [feed]):
        if RoomCalendar(block.arrival, block.departure, room_ids=[room_id]).assigned:
            AutomaticAssignment(hotel, feed.room_type_id, None, ignoring=feed).vacate(room_id, block.nights)


def assign_listed_rooms(hotel: Property) -> None:
    """Under the lock. A stay without a room gets the one that its block held, or that would be on sale."""
    nights = BlockedNight.objects.booked().filter(date__gte=hotel.business_date, is_gone=False)
    rooms = dict(nights.filter(feed__room__isnull=False, stay__room=None).values_list("stay", "feed__room"))
    for stay in Stay.objects.filter(pk__in=rooms, status__in=Stay.LIVE):
        room = catalogue_of(hotel).rooms[rooms[stay.pk]]
        if room.room_type_id != stay.taken_type_id:
            continue
        assignment = AutomaticAssignment(hotel, room.room_type_id, None)
        if assignment.vacate(room.pk, remaining_nights(stay, hotel.business_date)):
            with suppress(Refusal):
                put_in_room(stay, room.pk, hotel, user=None, lock=True)
                nights.filter(stay=stay).update(gave_room=True)
