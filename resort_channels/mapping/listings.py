"""The room types and rate plans that a channel manager has, as of the last handshake."""

from resort_channels.adapters import offline_adapter
from resort_channels.models import Channel
from resort_channels.sending.adapter import Listing


class Listings:
    """Empty where the hotel chooses the codes."""

    def __init__(self, channel: Channel) -> None:
        self.all = offline_adapter(channel).listings() or []
        self._names = {(listing.room, listing.code): listing.name for listing in self.all}

    def under(self, room: str = "") -> list[Listing]:
        """The rate plans of that room type. Without one, the room types."""
        return [listing for listing in self.all if listing.room == room]

    def has(self, code: str, room: str = "") -> bool:
        return (room, code) in self._names

    def name(self, code: str, room: str = "") -> str:
        """What staff know it by on the portal."""
        return self._names.get((room, code), code)


def has_lists(channel: Channel) -> bool:
    """Otherwise the hotel chooses the codes."""
    return channel.protocol != Channel.Protocol.ALPINEBITS
