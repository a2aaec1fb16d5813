"""Several rooms for a party that fits into no single one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from online.room_search import Party, Search, Shop
from reservations.catalogue import catalogue_of
from reservations.models import RoomType
from resort_core.models import Property


def in_free_rooms(shop: Shop, search: Search, max_rooms: int) -> Search | None:
    """The same guests, spread over the fewest rooms that can be booked on those dates."""
    rooms = [kind for kind, left in shop.bookable(search).items() for _ in range(min(left, max_rooms))]
    searches = (replace(search, parties=parties) for parties in _spreads(search.parties, rooms, max_rooms))
    return next(filter(shop.fits, searches), None)


def in_empty_house(hotel: Property, parties: Sequence[Party], max_rooms: int) -> tuple[Party, ...] | None:
    """The parties as they are if each fits into some room, or else spread over the fewest rooms."""
    catalogue = catalogue_of(hotel)
    kinds = catalogue.sellable_types
    if all(any(spread_over(party, [kind]) for kind in kinds) for party in parties):
        return tuple(parties)
    rooms = [catalogue.types[room.room_type_id] for room in catalogue.rooms.values()]
    return next(_spreads(parties, [kind for kind in rooms if kind in kinds], max_rooms), None)


def spread_over(party: Party, rooms: Sequence[RoomType]) -> tuple[Party, ...] | None:
    """As evenly as the beds allow, with an adult in every room. None if that cannot be done."""
    if not len(rooms) <= party.adults <= sum(room.max_adults for room in rooms):
        return None
    if party.adults + len(party.child_ages) > sum(room.max_guests for room in rooms):
        return None
    places = range(len(rooms))
    adults = [0] * len(rooms)
    for _ in range(party.adults):
        with_bed = (place for place in places if adults[place] < rooms[place].max_adults)
        adults[min(with_bed, key=adults.__getitem__)] += 1
    guests = list(adults)
    ages: list[list[int]] = [[] for _ in rooms]
    for age in sorted(party.child_ages):
        with_bed = (place for place in places if guests[place] < rooms[place].max_guests)
        emptiest = min(with_bed, key=guests.__getitem__)
        guests[emptiest] += 1
        ages[emptiest].append(age)
    return tuple(Party(adults[place], tuple(ages[place])) for place in places)


def _spreads(
    parties: Sequence[Party], rooms: Sequence[RoomType], max_rooms: int
) -> Iterator[tuple[Party, ...]]:
    """The fewest rooms first, but no fewer than were asked for."""
    everybody = Party(
        sum(party.adults for party in parties), tuple(age for party in parties for age in party.child_ages)
    )
    by_beds = sorted(rooms, key=lambda room: (room.max_guests, room.max_adults), reverse=True)
    for count in range(len(parties), min(max_rooms, len(rooms)) + 1):
        # The room with the most beds need not take the most adults, so mixes of both are tried.
        for largest in range(count, -1, -1):
            by_adults = sorted(by_beds[largest:], key=lambda room: room.max_adults, reverse=True)
            if spread := spread_over(everybody, [*by_beds[:largest], *by_adults][:count]):
                yield spread
                break
