"""What a group would take from other guests, and the lowest price that makes up for it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_UP, Decimal

from forecasting.group_rooms import GroupRooms
from forecasting.models import RecommendationSettings
from reservations.catalogue import catalogue_of
from resort_core.models import Property
from resort_core.money import round_money, smallest_unit


@dataclass(frozen=True)
class GroupNight:
    """The group's rooms of one type on one night."""

    night: date
    type_id: int
    rooms: int
    # Without the group.
    free: int
    # The rooms that other guests would have booked, and what they would have left beyond the rooms' cost.
    # Both are None without an estimate, and where the group does not fit.
    displaced_rooms: float | None = None
    displaced: Decimal | None = None
    estimated_on: date | None = None


@dataclass(frozen=True)
class LowestPrice:
    """Totals are for the whole stay. Prices are for a night, and rounded up so that they cover the total."""

    displaced: Decimal
    room_costs: Decimal
    board: Decimal
    room_nights: int
    person_nights: Decimal
    currency: str

    @property
    def total(self) -> Decimal:
        return self.displaced + self.room_costs + self.board

    @property
    def per_room(self) -> Decimal:
        return (self.total / self.room_nights).quantize(smallest_unit(self.currency), ROUND_UP)

    @property
    def per_person(self) -> Decimal:
        return (self.total / self.person_nights).quantize(smallest_unit(self.currency), ROUND_UP)

    def gain_at(self, price: Decimal, *, is_per_person: bool) -> Decimal:
        paid = price * (self.person_nights if is_per_person else self.room_nights)
        return round_money(paid, self.currency) - self.total


def group_nights(hotel: Property, group: GroupRooms) -> list[GroupNight]:
    room_cost = RecommendationSettings.current().room_cost
    nights = []
    for (type_id, night), rooms in sorted(group.wanted.items(), key=lambda item: item[0][::-1]):
        free = group.free(type_id, night)
        ladder = group.ladders.get((type_id, night))
        if not ladder or rooms > free:
            nights.append(GroupNight(night, type_id, rooms, free))
            continue
        left = free + ladder.returning
        displaced_rooms = ladder.rooms_sold(left) - ladder.rooms_sold(left - rooms)
        worth = sum(ladder.worth(left - taken) for taken in range(rooms))
        # The cost may have been changed since the nightly job took it off.
        worth -= float(room_cost - ladder.room_cost) * displaced_rooms
        displaced = round_money(Decimal(max(worth, 0)), hotel.currency)
        nights.append(
            GroupNight(night, type_id, rooms, free, max(displaced_rooms, 0), displaced, ladder.business_date)
        )
    return nights


def lowest_price(
    hotel: Property, nights: list[GroupNight], *, persons: int, board: str
) -> LowestPrice | None:
    """`persons` are those of the group's fullest night. None unless every night has its figure."""
    displaced = [night.displaced for night in nights if night.displaced is not None]
    if not nights or len(displaced) < len(nights):
        return None
    by_night = Counter[date]()
    for night in nights:
        by_night[night.night] += night.rooms
    person_nights = Decimal(persons * by_night.total()) / max(by_night.values())
    return LowestPrice(
        displaced=sum(displaced, Decimal(0)),
        room_costs=RecommendationSettings.current().room_cost * by_night.total(),
        board=round_money(_further_board(hotel, board) * person_nights, hotel.currency),
        room_nights=by_night.total(),
        person_nights=person_nights,
        currency=hotel.currency,
    )


def _further_board(hotel: Property, code: str) -> Decimal:
    """A room's cost covers the default plan's board. What more costs is not known, so its price stands in."""
    catalogue = catalogue_of(hotel)
    plan = catalogue.default_plan
    included = plan.included_board.price if plan and plan.included_board else 0
    wanted = catalogue.boards[code].price if code else 0
    return Decimal(max(wanted - included, 0))
