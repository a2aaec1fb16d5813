"""The calendars that may lead to a portal that a channel reaches too."""

from reservations.models import Feed
from resort_channels.models import Channel
from resort_core.text import keyword


def calendars_beside(channel: Channel) -> list[Feed]:
    """Which portals are behind a channel manager is not known here, so any calendar may be one of them."""
    feeds = Feed.objects.select_related("room", "room_type").order_by("pk")
    if channel.protocol != Channel.Protocol.ALPINEBITS:
        return list(feeds)
    name = keyword(channel.name)
    return [feed for feed in feeds if keyword(feed.portal) in name or name in keyword(feed.portal)]
