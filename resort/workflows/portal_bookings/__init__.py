"""A portal's booking becomes a reservation, and follows the portal's changes."""

from resort_channels.bookings.revision import Revision
from resort_channels.bookings.store import store_revision
from resort_channels.models import Channel, PortalBooking


def receive(channel: Channel, revision: Revision) -> PortalBooking:
    return store_revision(channel, revision)
