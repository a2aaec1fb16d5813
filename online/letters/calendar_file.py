"""The calendar file that comes with a confirmation."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from icalendar import Calendar, Event

from billing.models import BillingSettings
from online.booking_summary import BookingSummary


def calendar_file(summary: BookingSummary) -> bytes:
    """One event over the whole stay. A later file replaces it. Calendars get shared, so it has no link."""
    booking = summary.booking
    rooms = summary.kept or summary.rooms
    calendar = Calendar()
    event = Event()
    calendar.add("prodid", "-//Resort//Booking//EN")
    calendar.add("version", "2.0")
    event.add("uid", f"{booking.pk}-{booking.created_at:%Y%m%d%H%M%S}@{urlsplit(booking.link()).hostname}")
    event.add("sequence", booking.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", min(room.stay.arrival for room in rooms))
    # An event ends before its DTEND, and the day of departure belongs to the trip.
    event.add("dtend", max(room.stay.departure for room in rooms) + timedelta(1))
    event.add("summary", summary.hotel.name)
    event.add("location", ", ".join(BillingSettings.current().address.splitlines()))
    event.add("description", "\n".join([str(booking), *(f"{room.name}, {room.party}" for room in rooms)]))
    event.add("status", "CONFIRMED" if summary.kept else "CANCELLED")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
