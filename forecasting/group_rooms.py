"""The rooms that a group wants or that its block has, beside what is free without it."""

import math
from collections import Counter
from datetime import date, timedelta

from django.db.models import Count

from forecasting.models import BidLadder
from reservations.inventory.availability import Availability, TypeAndNight, taken_nights
from reservations.models import Block, RoomType
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal


class GroupRooms:
    """For the nights from `start` up to, and not including, `end`, by the books as they are now."""

    def __init__(self, hotel: Property, start: date, end: date) -> None:
        self.nights = nights_between(start, end)
        self.availability = Availability(hotel, start, end)
        ladders = BidLadder.objects.filter(night__gte=start, night__lt=end)
        self.ladders = {(ladder.room_type_id, ladder.night): ladder for ladder in ladders}
        self.wanted = Counter[TypeAndNight]()
        # Those of the wanted rooms that the group has already.
        self.own = Counter[TypeAndNight]()

    def free(self, type_id: int, night: date) -> int:
        return self.availability.free(type_id, night) + self.own[type_id, night]

    @property
    def usual_persons(self) -> int:
        """On the fullest night."""
        persons = Counter[date]()
        for (type_id, night), rooms in self.wanted.items():
            persons[night] += rooms * self.availability.catalogue.types[type_id].usual_adults
        return max(persons.values(), default=0)


def rooms_of_block(hotel: Property, block: Block) -> GroupRooms:
    """What it holds and what is picked up, from tonight on."""
    today = hotel.business_date
    lines = list(block.lines.filter(departure__gt=today))
    pickups = taken_nights().filter(block=block, date__gte=today).values_list("room_type", "date")
    own = Counter({(type_id, night): rooms for type_id, night, rooms in pickups.annotate(rooms=Count("*"))})
    days = [night for _, night in own] + [day for line in lines for day in (line.arrival, line.departure)]
    start = max(min(days, default=today), today)
    group = GroupRooms(hotel, start, max(days, default=today) + timedelta(1))
    for type_id in {line.room_type_id for line in lines}:
        for night in group.nights:
            own[type_id, night] += group.availability.held(type_id, night, block.pk)
    # The plus drops the nights without a room.
    group.own = +own
    group.wanted = group.own
    return group


def rooms_of_request(
    hotel: Property, arrival: date, departure: date, *, rooms: int, persons: int, type_id: int | None
) -> GroupRooms:
    """Without a type, each room is of the type that displaces least, and stays the same for all nights."""
    group = GroupRooms(hotel, arrival, departure)
    kinds = [kind for kind in group.availability.catalogue.sellable_types if type_id in (None, kind.pk)]
    kinds = [kind for kind in kinds if kind.max_guests * rooms >= persons]
    if not kinds:
        raise Refusal(
            "group_too_large_for_rooms",
            "{persons} persons do not fit into so few rooms.",
            persons=persons,
            field="rooms",
        )
    for _ in range(rooms):
        kind = min(kinds, key=lambda kind: _rank_of_one_more(group, kind))
        group.wanted.update((kind.pk, night) for night in group.nights)
    return group


def _rank_of_one_more(group: GroupRooms, kind: RoomType) -> tuple[bool, float, int]:
    """A type that has a room comes first, then one that displaces a whole amount less, then the largest."""
    worth = 0.0
    size = group.availability.catalogue.sizes[kind.pk]
    for night in group.nights:
        free = group.free(kind.pk, night) - group.wanted[kind.pk, night]
        if free < 1:
            return True, 0, -size
        ladder = group.ladders.get((kind.pk, night))
        worth += ladder.worth(free + ladder.returning) if ladder else math.inf
    return False, round(worth, 0), -size
