"""What a mapping must be like."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from reservations.catalogue import Catalogue
from resort_channels.alpinebits.codes import CodeOf, why_not_allowed
from resort_channels.mapping.listings import Listings, has_lists
from resort_channels.mapping.records import MappedRoom, Rate, mapping_of
from resort_channels.models import Channel
from resort_core.refusals import Refusal

_Item = TypeVar("_Item")


def check_mapping(channel: Channel, rooms: Sequence[MappedRoom], catalogue: Catalogue) -> None:
    for room in rooms:
        _check_set_up(room, catalogue)
    for type_id in repeated(room.room_type_id for room in rooms):
        raise Refusal(
            "room_type_mapped_twice",
            "{room_type} is chosen twice. The portal would sell each of its rooms twice.",
            room_type=catalogue.types[type_id],
        )
    for code in repeated(room.code for room in rooms):
        raise Refusal("room_code_twice", "Two room types have the code {code}.", code=code)
    if has_lists(channel):
        _check_listed(channel, rooms)
    else:
        _check_own_codes(rooms)


def repeated(items: Iterable[_Item]) -> list[_Item]:
    return [item for item, count in Counter(items).items() if count > 1]


def rate_code_twice(code: str) -> Refusal:
    return Refusal("rate_code_twice", "Two rates have the code {code}.", code=code)


def _check_set_up(room: MappedRoom, catalogue: Catalogue) -> None:
    board_ids = {None, *(board.pk for board in catalogue.boards.values())}
    rates = room.rates.values()
    has_rates = all(rate.plan_id in catalogue.plans and rate.board_id in board_ids for rate in rates)
    if room.room_type_id not in catalogue.types or not has_rates:
        raise Refusal("mapped_item_deleted", "A room type, plan or board was deleted in the meantime.")
    for rate in rates:
        plan = catalogue.plans[rate.plan_id]
        if plan.company:
            raise Refusal(
                "contracted_plan_mapped",
                "{plan} is contracted with {company}, so no portal may sell it.",
                plan=plan,
                company=plan.company,
            )


def _check_listed(channel: Channel, rooms: Sequence[MappedRoom]) -> None:
    """What is mapped already may stay so, although it has left the lists: bookings may still name it."""
    listings = Listings(channel)
    for room, code in sorted(_codes(rooms) - _codes(mapping_of(channel))):
        if not listings.has(code, room):
            raise Refusal(
                "code_not_listed",
                "{channel} does not list {code} there. Fetch its lists again.",
                channel=channel,
                code=code,
            )


def _codes(rooms: Sequence[MappedRoom]) -> set[tuple[str, str]]:
    """Each after the code of the room type that it is under, as a `Listing` has them."""
    codes = {("", room.code) for room in rooms}
    for room in rooms:
        codes |= {(room.code, code) for code in room.rates}
    return codes


def _check_own_codes(rooms: Sequence[MappedRoom]) -> None:
    rates: set[tuple[str, Rate]] = set()
    for room in rooms:
        _check_spelling(room.code, "room")
        rates |= set(room.rates.items())
    codes = sorted(code for code, _ in rates)
    for code in codes:
        _check_spelling(code, "plan")
    for code in repeated(codes):
        raise rate_code_twice(code)
    if repeated(rate for _, rate in rates):
        raise Refusal("rate_has_two_codes", "A rate has one code for all room types.")


def _check_spelling(code: str, of: CodeOf) -> None:
    if refusal := why_not_allowed(code, of):
        raise refusal
