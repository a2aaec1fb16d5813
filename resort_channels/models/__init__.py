"""The tables of two-way channels: their set-up, what each has confirmed, and the bookings that came."""

from resort_channels.models.bookings import PortalBooking, PortalRemark, PortalRevision, PortalRoom
from resort_channels.models.channels import Channel, RateMapping, RoomMapping
from resort_channels.models.channex import ChannexFeed
from resort_channels.models.sending import DoubtedNights, Exchange, RejectedCells, TopicState

__all__ = [
    "Channel",
    "ChannexFeed",
    "DoubtedNights",
    "Exchange",
    "PortalBooking",
    "PortalRemark",
    "PortalRevision",
    "PortalRoom",
    "RateMapping",
    "RejectedCells",
    "RoomMapping",
    "TopicState",
]
