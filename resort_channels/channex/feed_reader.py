"""One reading of Channex's bookings. Each revision is committed before it is acknowledged."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any
from urllib.parse import quote

from django.db import DatabaseError
from django.utils import timezone

from resort_channels.bookings import stored_revisions
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.store import known_revision_ids
from resort_channels.channex.client import Client, NotFound, Query
from resort_channels.channex.revisions import attribute, revision_in
from resort_channels.models import Channel, PortalBooking, RateMapping
from resort_channels.sending.doubts import doubt_nights
from resort_core.models import Property
from resort_core.refusals import Refusal

logger = logging.getLogger(__name__)

Receive = Callable[[Channel, Revision], PortalBooking]

# Well within the 30 minutes for which the feed keeps a revision.
TRUSTS_FEED_FOR = timedelta(minutes=10)
# Channex's times name no zone, so catching up begins early enough for any.
_OVERLAP = timedelta(hours=14)
_MOST_READS = 1000
_OLDEST_FIRST: Query = {"order[inserted_at]": "asc"}


class FeedReader:
    def __init__(self, channel: Channel, client: Client, receive: Receive) -> None:
        self._channel = channel
        self._client = client
        self._receive = receive
        self._plans = set(RateMapping.objects.filter(room__channel=channel).values_list("code", flat=True))
        self._seen: set[str] = set()
        self._failure: Refusal | None = None
        self._acknowledges = True

    def read(self, read_through: datetime | None) -> None:
        """The feed comes first, so that a list that keeps failing holds up no new booking."""
        self._read_feed()
        if read_through is None:
            self._take_existing()
        elif timezone.now() - read_through >= TRUSTS_FEED_FOR:
            self._catch_up(read_through - _OVERLAP)
        if self._failure:
            raise self._failure

    def _read_feed(self) -> None:
        """Acknowledging shifts the pages, so it turns one only if that had nothing to take."""
        number = 1
        passed = 0
        for _ in range(_MOST_READS):
            page = self._client.page("/booking_revisions/feed", _OLDEST_FIRST, number)
            fresh = [entry for entry in page.data if self._is_ours(entry) and self._is_fresh(entry)]
            for entry in fresh:
                self._take(entry)
            passed = 0 if fresh else passed + len(page.data)
            number = 1 if fresh else number + 1
            if not page.data or (not fresh and passed >= page.meta.total):
                return
        raise Refusal("channex_feed_endless", "Channex's list of new bookings does not come to an end.")

    def _take_existing(self) -> None:
        """The latest revision of each booking that has not ended, also if another program has had it."""
        latest = {revision_in(entry).booking_id: entry for entry in self._listed({})}
        today = Property.current().business_date
        self._take_missed([entry for entry in latest.values() if not _has_ended(revision_in(entry), today)])

    def _catch_up(self, since: datetime) -> None:
        moment = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
        self._take_missed(self._listed({"filter[inserted_at][gte]": moment}))

    def _listed(self, query: Query) -> list[Any]:
        entries = self._client.all_pages("/booking_revisions", query | _OLDEST_FIRST)
        return [entry for entry in entries if self._is_ours(entry)]

    def _take_missed(self, entries: list[Any]) -> None:
        ids = [revision_in(entry).revision_id for entry in entries]
        known = known_revision_ids(self._channel, ids)
        for entry, revision_id in zip(entries, ids, strict=True):
            if self._is_fresh(entry) and not (revision_id in known and _is_acknowledged(entry)):
                self._take(entry)

    def _is_ours(self, entry: object) -> bool:
        """One key may serve several properties. An entry that names none is kept as unreadable."""
        return attribute(entry, "property_id").lower() in ("", self._client.property_id.lower())

    def _is_fresh(self, entry: object) -> bool:
        return revision_in(entry).revision_id not in self._seen

    def _take(self, entry: object) -> None:
        revision = revision_in(entry, self._plans)
        self._seen.add(revision.revision_id)
        try:
            booking = self._receive(self._channel, revision)
        except Exception as error:
            # A database's message may quote the guest's details.
            trace = not isinstance(error, DatabaseError)
            logger.error("A Channex revision was not stored (%s).", type(error).__name__, exc_info=trace)
            self._failure = Refusal(
                "channex_booking_not_stored",
                "Booking {code} could not be stored, and is tried again each minute. Look it up at Channex.",
                code=self._client.quoted(revision.code),
            )
            return
        self._doubt_nights_of(booking)
        if self._acknowledges and not _is_acknowledged(entry):
            self._acknowledge(revision)

    def _acknowledge(self, revision: Revision) -> None:
        """After a failure the others are still stored, and are acknowledged at the next poll."""
        path = f"/booking_revisions/{quote(revision.revision_id, safe='')}/ack"
        try:
            with suppress(NotFound):
                self._client.call("POST", path, b"{}", object)
        except Refusal as cause:
            self._failure = cause
            self._acknowledges = False

    def _doubt_nights_of(self, booking: PortalBooking) -> None:
        """Channex may have given back the nights of an earlier revision, too."""
        rooms = [room for row in booking.revisions.all() for room in stored_revisions.revision_in(row).rooms]
        for code, arrival, departure in {(room.room_code, room.arrival, room.departure) for room in rooms}:
            if code and arrival and departure:
                doubt_nights(self._channel, code, arrival, departure)


def _is_acknowledged(entry: object) -> bool:
    return attribute(entry, "acknowledge_status") == "acknowledged"


def _has_ended(revision: Revision, today: date) -> bool:
    departures = [room.departure for room in revision.rooms if room.departure]
    return max(departures, default=today) < today
