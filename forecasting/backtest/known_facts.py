"""What the hotel knew on a past day of its closures, events and blocks.

Where the records do not tell when something became known, it counts from the day it began.
Requests and searches carry their own dates, by which the forecaster reads them.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from datetime import date

from django.db.models import Max

from forecasting.methods.hotel_facts import HeldRoom, HotelFacts, KnownEvent
from reservations.catalogue import catalogue_of
from reservations.models import Closure, Outage
from resort_core.models import AuditEntry, Property


class KnownFacts:
    def __init__(self, hotel: Property, todays: HotelFacts) -> None:
        self._todays = todays
        self._catalogue = catalogue_of(hotel)
        self._outages = list(Outage.objects.all())
        entries = AuditEntry.objects.filter(subject_type=Closure._meta.label_lower)
        last_changes = entries.values_list("subject_id").annotate(Max("at"))
        self._closure_set_on = {pk: at.astimezone(hotel.zone).date() for pk, at in last_changes}

    def on(self, origin: date) -> HotelFacts:
        return replace(
            self._todays,
            capacity=self._capacity(origin),
            events=list(self._events(origin)),
            held=list(self._held(origin)),
        )

    def _capacity(self, origin: date) -> Mapping[date, int]:
        """Past nights are as they were. Coming ones lack the portals' blocks, which have no date."""
        known = copy(self._catalogue)
        known.closures = [
            closure
            for closure in known.closures
            if min(closure.first_night, self._closure_set_on.get(closure.pk, date.max)) <= origin
        ]
        begun = [outage for outage in self._outages if outage.first_night <= origin < outage.last_night]

        def expected(night: date) -> int:
            out = (known.rooms.get(outage.room_id) for outage in begun if outage.covers(night))
            lost = [room for room in out if room and not known.closure(room.room_type_id, night)]
            return known.open_rooms(night) - len(lost)

        todays = self._todays.capacity
        return {night: rooms if night <= origin else expected(night) for night, rooms in todays.items()}

    def _events(self, origin: date) -> Iterator[KnownEvent]:
        """A crisis is known once it has begun, and its end once it is over."""
        for event in self._todays.events:
            if not event.is_crisis or (event.last and event.last <= origin):
                yield event
            elif event.first <= origin:
                yield event._replace(last=None)

    def _held(self, origin: date) -> Iterator[HeldRoom]:
        for room in self._todays.held:
            if room.until and room.until <= origin:
                yield room
            elif room.since <= origin:
                yield room._replace(until=None, is_picked_up=False)
