"""A simulated portal that has blocked one room for a few stays."""

from datetime import timedelta

from reservations.inventory.availability import Availability
from reservations.models import Feed, Room
from reservations.room_assignment.free_rooms import why_room_is_not_free
from resort_channels.ical.calendar_setup import save_feed
from resort_channels.ical.poll import take_calendar
from resort_core.dates import nights_between
from resort_core.models import Property, User


def add_portal_calendar(hotel: Property, user: User) -> None:
    room = Room.objects.select_related("room_type").latest("position")
    today = hotel.business_date
    availability = Availability(hotel, today, today + timedelta(200))
    events = []
    for days_ahead in range(4, 190, 17):
        arrival = today + timedelta(days_ahead)
        departure = arrival + timedelta(3)
        is_free = availability.fewest_free(room.room_type_id, nights_between(arrival, departure)) > 1
        if is_free and not why_room_is_not_free(hotel, room, arrival, departure):
            events.append(f"BEGIN:VEVENT\nDTSTART:{arrival:%Y%m%d}\nDTEND:{departure:%Y%m%d}\nEND:VEVENT\n")
    feed = Feed(portal="Simulated portal", room_type=room.room_type, room=room)
    save_feed(feed, user=user)
    take_calendar(feed, f"BEGIN:VCALENDAR\n{''.join(events[:4])}END:VCALENDAR\n".encode())
