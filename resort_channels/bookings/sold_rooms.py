"""A revision's rooms in the hotel's own terms: room type, rate plan, board, party and each night's price."""

from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from reservations.catalogue import catalogue_of
from reservations.child_ages import ADULT_AGE, MAX_CHILDREN, UNKNOWN_AGE
from reservations.guest_matching import is_same_name
from reservations.pricing.derived_plans import included_board
from reservations.sales.date_and_party_limits import check_dates
from reservations.sales.new_reservation import MAX_ROOMS
from resort_channels.bookings.amounts import Prices, nightly_prices
from resort_channels.bookings.revision import BookedRoom, PortalService, Revision
from resort_channels.models import Channel, PortalBooking, RateMapping
from resort_core.models import Property
from resort_core.money import round_money
from resort_core.refusals import Refusal

_MOST_ADULTS = 30
_MOST_SERVICES = 50


class SoldRoom(msgspec.Struct, frozen=True, kw_only=True):
    """`PortalRoom.sold` holds it, so the names of the fields must stay readable. None is not mapped."""

    key: str
    room_code: str
    plan_code: str
    room_type_id: int | None
    plan_id: int | None
    board: str | None
    arrival: date
    departure: date
    adults: int
    child_ages: tuple[int, ...]
    prices: Prices
    services: tuple[PortalService, ...] = ()
    # Where that is not the booker. It is not stored.
    guest_name: str = ""

    @property
    def details(self) -> dict[str, Any]:
        """Under the names that a `StayRequest` has for them."""
        names = ("room_type_id", "plan_id", "board", "arrival", "departure", "adults", "child_ages")
        return {name: getattr(self, name) for name in names}

    @property
    def nameless(self) -> "SoldRoom":
        return replace(self, guest_name="")


def choice_key(room: BookedRoom | SoldRoom, place: int) -> str:
    """Under which `PortalBooking.chosen_types` has the room's type."""
    return room.room_code or f"#{place + 1}"


def sold_rooms(booking: PortalBooking, revision: Revision, hotel: Property) -> list[SoldRoom]:
    """In the revision's order. It refuses what no stay could be."""
    _check(revision, hotel)
    mapping = ChannelMapping(booking, hotel)
    rooms = []
    for place, prices in enumerate(nightly_prices(revision, hotel.currency)):
        room = revision.rooms[place]
        assert room.arrival and room.departure
        type_id = mapping.type_id(room, place)
        plan_id, board = mapping.plan_and_board(room, type_id)
        adults, child_ages = _party(room)
        # What was sold for the whole booking goes with its first room.
        services = [*room.services, *(() if place else revision.services)]
        rounded = [replace(each, amount=round_money(each.amount, hotel.currency)) for each in services]
        is_bookers = is_same_name(room.guest_name, revision.booker.name)
        sold = SoldRoom(
            key=room.key,
            room_code=room.room_code,
            plan_code=room.plan_code,
            room_type_id=type_id,
            plan_id=plan_id,
            board=board,
            arrival=room.arrival,
            departure=room.departure,
            adults=adults,
            child_ages=child_ages,
            prices=prices,
            services=tuple(service for service in rounded if service.amount),
            guest_name="" if is_bookers else room.guest_name,
        )
        rooms.append(sold)
    return rooms


class ChannelMapping:
    def __init__(self, booking: PortalBooking, hotel: Property) -> None:
        channel = booking.channel
        self._catalogue = catalogue_of(hotel)
        self._chosen = booking.chosen_types
        self._types = dict(channel.room_mappings.values_list("code", "room_type"))
        if not self._types and channel.protocol == Channel.Protocol.ALPINEBITS:
            self._types = {kind.code: kind.pk for kind in self._catalogue.sellable_types}
        rates = RateMapping.objects.filter(room__channel=channel).select_related("room", "board")
        self._rates = {(rate.room.room_type_id, rate.code): rate for rate in rates}

    def type_id(self, room: BookedRoom, place: int) -> int | None:
        type_id: int | None = self._types.get(room.room_code) or self._chosen.get(choice_key(room, place))
        return type_id if type_id in self._catalogue.types else None

    def plan_and_board(self, room: BookedRoom, type_id: int | None) -> tuple[int | None, str | None]:
        stated = room.board if room.board in self._catalogue.boards else None
        rate = self._rates.get((type_id or 0, room.plan_code))
        if rate is None:
            return None, stated
        board = rate.board or included_board(self._catalogue.plans[rate.plan_id], self._catalogue)
        return rate.plan_id, stated or (board.code if board else "")


def _party(room: BookedRoom) -> tuple[int, tuple[int, ...]]:
    """A child who is of age counts as an adult, and a room without anybody gets one."""
    ages = [max(age, UNKNOWN_AGE) for age in room.child_ages if age < ADULT_AGE]
    adults = room.adults + len(room.child_ages) - len(ages)
    ages += [UNKNOWN_AGE] * room.children_without_age + [0] * room.infants_without_age
    return adults if adults or ages else 1, tuple(sorted(ages))


def _check(revision: Revision, hotel: Property) -> None:
    if not 1 <= len(revision.rooms) <= MAX_ROOMS:
        raise Refusal(
            "portal_rooms_out_of_range",
            "It has {count} rooms, and a reservation has from 1 to {most}.",
            count=len(revision.rooms),
            most=MAX_ROOMS,
        )
    for room in revision.rooms:
        if not (room.arrival and room.departure and room.arrival < room.departure):
            raise Refusal("portal_room_without_nights", "One of its rooms has no dates, or no night.")
        check_dates(room.arrival, room.departure, min(room.arrival, hotel.business_date))
        children = len(room.child_ages) + room.children_without_age + room.infants_without_age
        if not (0 <= room.adults <= _MOST_ADULTS and 0 <= children <= MAX_CHILDREN):
            raise Refusal("portal_party_impossible", "One of its rooms has an impossible number of guests.")
        if len(room.services) + len(revision.services) > _MOST_SERVICES:
            raise Refusal(
                "portal_services_too_many", "It has more than {most} services.", most=_MOST_SERVICES
            )
