"""The room types and rate plans that a channel manager has, as it last listed them."""

from itertools import starmap

from django.utils import timezone

from resort_channels.adapters import shake_hands
from resort_channels.models import Channel
from resort_channels.sending.adapter import Listing


class Listings:
    """Empty where the hotel chooses the codes."""

    def __init__(self, channel: Channel) -> None:
        self.all = list(starmap(Listing, channel.listings or ()))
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


def fetch_listings(*, channel: Channel) -> None:
    """Calls the portal, so no lock may be held."""
    channel.listings = shake_hands(channel).listings()
    channel.listed_at = timezone.now()
    # Staff may have entered another address meanwhile, for which these do not hold.
    same = Channel.objects.filter(pk=channel.pk, url=channel.url, hotel_code=channel.hotel_code)
    same.update(listings=channel.listings, listed_at=channel.listed_at)
