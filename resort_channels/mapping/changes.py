"""Saving a channel's mapping."""

from collections.abc import Iterator, Sequence

from django.db.models import F

from reservations.catalogue import Catalogue, catalogue_of
from reservations.lock import locked_hotel
from resort_channels.audit_events import mapping as events
from resort_channels.mapping.checks import check_mapping
from resort_channels.mapping.consequences import consequences_of
from resort_channels.mapping.listings import Listings
from resort_channels.mapping.records import MappedRoom, Rate, Terms, mapping_of, terms_of
from resort_channels.models import Channel, RateMapping
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.consequence_warnings import ask_first
from resort_core.models import User


def save_mapping(
    *,
    channel: Channel,
    rooms: Sequence[MappedRoom],
    terms: Terms | None = None,
    seen: int | None = None,
    accepted: str | None = None,
    user: User | None,
) -> bool:
    """`rooms` replace all that is mapped. Returns whether anything has changed."""
    with locked_hotel() as hotel:
        channel.refresh_from_db()
        terms = terms or terms_of(channel)
        catalogue = catalogue_of(hotel)
        check_mapping(channel, rooms, catalogue)
        changes = list(_changes(channel, rooms, terms, catalogue))
        if not changes:
            return False
        audit.refuse_if_changed(channel, seen=seen, kinds=events.MAPPING_EVENTS)
        ask_first(consequences_of(channel, rooms, terms, catalogue), accepted=accepted)
        _store(channel, rooms)
        Channel.objects.filter(pk=channel.pk).update(**terms._asdict(), setup_stamp=F("setup_stamp") + 1)
        channel.refresh_from_db()
        for change in changes:
            audit.record(channel, change, user=user)
    return True


def _changes(
    channel: Channel, rooms: Sequence[MappedRoom], terms: Terms, catalogue: Catalogue
) -> Iterator[AuditEvent]:
    listings = Listings(channel)
    before = mapping_of(channel)
    staying = {room.room_type_id for room in rooms}
    for room in before:
        if room.room_type_id not in staying:
            yield events.RoomTypeUnmapped(catalogue.types[room.room_type_id].name)
    for room in rooms:
        if room not in before:
            rates = [
                events.RateAndListing(rate.name(catalogue), listings.name(code, room.code))
                for code, rate in room.rates.items()
            ]
            name = catalogue.types[room.room_type_id].name
            yield events.RoomTypeMapped(name, listings.name(room.code), room.held_back, rates)
    if terms != terms_of(channel):
        yield events.SellingTermsChanged(*terms)


def _store(channel: Channel, rooms: Sequence[MappedRoom]) -> None:
    """What stays keeps its rows. A worker that is reading them would take a room without rates for closed."""
    wanted = {(room.room_type_id, room.code) for room in rooms}
    for stored in channel.room_mappings.all():
        if (stored.room_type_id, stored.code) not in wanted:
            stored.delete()
    for room in rooms:
        stored, _ = channel.room_mappings.update_or_create(
            room_type_id=room.room_type_id, code=room.code, defaults={"held_back": room.held_back}
        )
        rates = stored.rates.all()
        kept = [rate.code for rate in rates if room.rates.get(rate.code) == Rate(rate.plan_id, rate.board_id)]
        stored.rates.exclude(code__in=kept).delete()
        RateMapping.objects.bulk_create(
            RateMapping(room=stored, code=code, **rate._asdict())
            for code, rate in room.rates.items()
            if code not in kept
        )
