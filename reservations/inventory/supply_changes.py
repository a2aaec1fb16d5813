"""What an outage, a closure or a change to the rooms does to what is promised already.

The sentences name references and not guests, because housekeeping reads them too.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import taken_nights
from reservations.inventory.shortfalls import shortages, shortfalls
from reservations.models import Stay
from resort_channels.ical.blocks import blocks_with_clashes
from resort_core.dates import span
from resort_core.models import Property
from resort_core.questions import ask_first

_MOST_SHOWN = 25


@contextmanager
def changing_supply(*, accepted: str | None) -> Iterator[None]:
    """Under the lock. Raises a `Question` if the block harms a promise in a way that was not accepted."""
    if accepted is None:
        yield
        return
    before = _Promises(Property.current())
    yield
    after = _Promises(Property.current())
    consequences = [
        *_first_of(_new_shortages(before, after)),
        *_first_of(_stays_affected(before, after)),
        *_first_of(sorted(after.portal_troubles - before.portal_troubles)),
    ]
    ask_first(consequences, accepted=accepted)


class _Promises:
    """How well the hotel can keep them at one moment."""

    def __init__(self, hotel: Property) -> None:
        self.hotel = hotel
        self.catalogue = catalogue_of(hotel)
        self.missing = shortfalls(hotel)
        coming = Stay.objects.filter(status__in=Stay.HOLDING, departure__gte=hotel.business_date)
        self.rooms = dict(coming.exclude(room=None).values_list("pk", "room"))
        self.unhoused = set(coming.exclude(unhoused_because="").values_list("pk", flat=True))
        self.too_large = set(_too_large(coming).values_list("pk", flat=True))
        by_day = coming.filter(arrival=F("departure"))
        self.shut_out = {s.pk for s in by_day if self.catalogue.closure(s.taken_type_id, s.arrival)}
        self.on_closed_nights = set(self._on_closed_nights())
        self.portal_troubles = set(self._portal_troubles())

    def beyond_limit(self, type_id: int, rooms: int) -> int:
        return max(rooms - self.catalogue.types[type_id].overbooking_limit, 0)

    def _on_closed_nights(self) -> Iterator[int]:
        today = self.hotel.business_date
        coming = taken_nights().filter(date__gte=today, stay__status__in=Stay.HOLDING)
        for closure in self.catalogue.closures:
            if closure.last_night >= today:
                nights = coming.filter(date__range=(closure.first_night, closure.last_night))
                if closure.room_type_id:
                    nights = nights.filter(room_type=closure.room_type_id)
                yield from nights.values_list("stay", flat=True)

    def _portal_troubles(self) -> Iterator[str]:
        for block in blocks_with_clashes(self.hotel):
            is_closed = any(self.catalogue.closure(block.feed.room_type_id, night) for night in block.nights)
            if block.clash or is_closed:
                trouble = block.clash or "The room is closed then."
                yield f"{block.feed} has a block, {span(block.arrival, block.departure)}. {trouble}"


def _too_large(stays: QuerySet[Stay]) -> QuerySet[Stay]:
    most_guests = Coalesce("room_type_given__max_guests", "room_type__max_guests")
    most_adults = Coalesce("room_type_given__max_adults", "room_type__max_adults")
    parties = stays.alias(party=F("adults") + F("children") + F("babies"))
    return parties.filter(Q(party__gt=most_guests) | Q(adults__gt=most_adults))


def _new_shortages(before: _Promises, after: _Promises) -> Iterator[str]:
    worse = {}
    for (type_id, night), rooms in after.missing.items():
        had = before.missing[type_id, night]
        if rooms > had or after.beyond_limit(type_id, rooms) > before.beyond_limit(type_id, had):
            worse[type_id, night] = rooms
    for shortage in shortages(after.hotel, worse):
        sentences = [str(shortage)]
        if shortage.blocks:
            sentences.append(f"Rooms are held for {', '.join(block.name for block in shortage.blocks)}.")
        if limit := shortage.room_type.overbooking_limit:
            sentences.append(f"Its overbooking limit is {limit}.")
        yield " ".join(sentences)


def _stays_affected(before: _Promises, after: _Promises) -> Iterator[str]:
    rooms = before.catalogue.rooms | after.catalogue.rooms
    fates = {
        pk: f"moves from room {rooms[old]} to room {rooms[new]}"
        for pk, old in before.rooms.items()
        if (new := after.rooms.get(pk, old)) != old
    }
    fates |= dict.fromkeys(after.too_large - before.too_large, "has more guests than its room type sleeps")
    fates |= dict.fromkeys(after.shut_out - before.shut_out, "is a day use on a closed day")
    fates |= dict.fromkeys(after.on_closed_nights - before.on_closed_nights, "has a night that is closed")
    fates |= dict.fromkeys(after.unhoused - before.unhoused, "is left without a room")
    stays = Stay.objects.select_related("reservation").in_bulk(list(fates)).values()
    for stay in sorted(stays, key=lambda stay: (stay.arrival, stay.pk)):
        where = "in the house, " if stay.status == Stay.Status.IN_HOUSE else ""
        yield f"{stay.reservation.reference}, {where}{stay}, {fates[stay.pk]}."


def _first_of(sentences: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(sentences))
    rest = len(distinct) - _MOST_SHOWN
    return [*distinct[:_MOST_SHOWN], f"And {rest:,} more like these."] if rest > 0 else distinct
