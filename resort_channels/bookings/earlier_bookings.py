"""A channel hands over bookings from before its time too, which the hotel has dealt with in another way."""

from datetime import datetime

from resort_channels.audit_events.sending import ChannelWentLive
from resort_channels.models import Channel, PortalBooking
from resort_core import audit
from resort_core.audit_events import Added
from resort_core.models import Property


def connected_at(channel: Channel) -> datetime | None:
    """When it last went live, or else was added."""
    beginnings = audit.trail(channel).filter(data__kind__in=[ChannelWentLive.kind(), Added.kind()])
    return beginnings.values_list("at", flat=True).first()


def has_ended_before_connection(booking: PortalBooking) -> bool:
    hotel = Property.current()
    if booking.reservation_id or not booking.departure or booking.departure >= hotel.business_date:
        return False
    since = connected_at(booking.channel)
    return since is not None and booking.departure < since.astimezone(hotel.zone).date()
