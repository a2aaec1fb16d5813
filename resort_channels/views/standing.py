"""How a channel stands, in the words of its pages."""

from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from resort_channels.adapters import connection_of, offline_adapter
from resort_channels.mapping.listings import Listings
from resort_channels.models import Channel, Exchange, RejectedCells, TopicState
from resort_channels.sending.grid import UNDATED, ranges
from resort_channels.sending.stamps import Stamps
from resort_channels.sending.status import topic_states
from resort_core.dates import span
from resort_core.models import Property
from resort_core.refusals import Refusal

_PLACES_SHOWN = 8
_SPANS_SHOWN = 4
State = Channel.State


class Verdict(NamedTuple):
    badge: str
    # One of the badges' classes.
    tone: str
    words: str


class Rejected(NamedTuple):
    reason: str
    # Each a room type or a rate, and its nights.
    places: list[str]


class Standing:
    def __init__(self, hotel: Property, channel: Channel) -> None:
        self.channel = channel
        self._stamps = Stamps(hotel)

    @cached_property
    def topics(self) -> list[TopicState]:
        return [] if self.channel.state == State.NOT_LIVE else list(topic_states(self.channel))

    @cached_property
    def why_unusable(self) -> str:
        try:
            connection_of(self.channel)
        except Refusal as refusal:
            return str(refusal)
        return ""

    @cached_property
    def only_receives(self) -> bool:
        """Until there has been a handshake, that is not known of a portal that has an address."""
        if self.channel.agreed:
            return not offline_adapter(self.channel).topics()
        return not self.channel.url

    @property
    def is_selling(self) -> bool:
        return self.channel.state in (State.LIVE, State.PAUSED)

    @property
    def backlog(self) -> int:
        return sum(state.backlog for state in self.topics)

    @property
    def bookings_checked_at(self) -> datetime | None:
        """Channex is asked for none before going live, so its last contact was only a try."""
        channel = self.channel
        is_unasked = channel.protocol == Channel.Protocol.CHANNEX and channel.state == State.NOT_LIVE
        return None if is_unasked else channel.contacted_at

    @cached_property
    def last_exchange(self) -> Exchange | None:
        return self.channel.exchanges.order_by("at", "id").last()

    @property
    def errors(self) -> list[str]:
        """Each once, although a portal that is down fails every topic alike."""
        causes = [self.why_unusable, self.channel.error, *(state.error for state in self.topics)]
        return list(dict.fromkeys(filter(None, causes))) if self.channel.is_active else []

    @property
    def refusals(self) -> list[str]:
        return list(dict.fromkeys(line for state in self.topics for line in state.refusal_lines))

    @cached_property
    def rejected(self) -> list[Rejected]:
        listings = Listings(self.channel)
        return [
            Rejected(str(rejection), _places(rejection, listings))
            for state in self.topics
            for rejection in state.rejections.all()
        ]

    @cached_property
    def verdict(self) -> Verdict:
        state = self.channel.state
        if not self.channel.is_active:
            return Verdict("Not in use", "", "Nothing is sent to it, and nothing comes in.")
        if state == State.NOT_LIVE:
            return self._before_going_live()
        if state == State.PAUSED:
            return Verdict("Paused", "behind", "The portal goes on selling what it last heard.")
        if state == State.CLOSED:
            if self._is_waiting():
                return Verdict("Closing", "behind", "The portal has not confirmed yet that all is closed.")
            return Verdict("Selling ended", "", "All is closed there. Changes of its bookings still come in.")
        return self._while_live()

    def _before_going_live(self) -> Verdict:
        if self.errors:
            return Verdict("Not working", "problem", "The last contact with the portal failed.")
        if self.only_receives:
            return Verdict("Receiving", "done", "It hands over requests, and takes no rooms or prices.")
        if self.channel.protocol == Channel.Protocol.ALPINEBITS:
            return Verdict(
                "Receiving", "done", "Its requests come in. It is not told of rooms or prices yet."
            )
        return Verdict("Not live", "", "It is not told of rooms or prices yet.")

    def _while_live(self) -> Verdict:
        if self.why_unusable or any(state.failure for state in self.topics):
            return Verdict("Behind", "problem", "Sending has failed, and Resort keeps trying.")
        if self.errors:
            return Verdict("No bookings", "problem", "Fetching bookings has failed, and Resort keeps trying.")
        if self.rejected:
            return Verdict("Rejected", "problem", "It is live, but has rejected some of what it was sent.")
        if self._is_waiting():
            return Verdict("Sending", "running", "It is live. The latest changes are on their way.")
        if self.refusals:
            return Verdict("Live in part", "behind", "It is live, but cannot sell everything as you do.")
        return Verdict("Live", "done", "The portal is up to date.")

    def _is_waiting(self) -> bool:
        """Also if the worker has not looked at the latest changes, which may well concern the portal."""
        return not self.topics or any(state.backlog or self._stamps.is_due(state) for state in self.topics)


def _places(rejection: RejectedCells, listings: Listings) -> list[str]:
    nights_by_name: dict[str, dict[date, None]] = {}
    for row, values in rejection.grid.items():
        names = [listings.name(row.room), listings.name(row.plan, row.room)]
        nights = nights_by_name.setdefault(", ".join(filter(None, names)), {})
        nights |= dict.fromkeys(values.keys() - {UNDATED})
    places = []
    for name, nights in sorted(nights_by_name.items()):
        spans = _shortened([span(first, last) for first, last, _ in ranges(nights)], _SPANS_SHOWN)
        places.append(": ".join(filter(None, [name, "; ".join(spans)])))
    return _shortened(places, _PLACES_SHOWN)


def _shortened(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most} more"]
