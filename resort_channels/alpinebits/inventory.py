"""Inventory: the room types. Each message replaces all that the portal has."""

import msgspec

from resort_channels.alpinebits.handshake import CHILD_OCCUPANCY, ROOM_NUMBERS, Service
from resort_channels.alpinebits.occupancy import Occupancy, choose_occupancy
from resort_channels.alpinebits.protocol import E, Element, serialised
from resort_channels.sending.adapter import Difference, Message, Wanted
from resort_channels.sending.grid import UNDATED, Grid, Row, Topic
from resort_channels.sending.on_sale import OnSale
from resort_core.text import xml_text

_LANGUAGES = ("de", "it", "en")
_LONGEST_ROOM_NUMBER = 16
_HOTEL_ROOM = "42"
_NAME = "25"
_DESCRIPTION = "1"


class _Category(msgspec.Struct):
    # By language.
    name: dict[str, str]
    description: dict[str, str]
    max_guests: int
    occupancy: Occupancy
    numbers: list[str]


def occupancies_of(on_sale: OnSale, inventory: Service) -> dict[str, Occupancy]:
    takes = CHILD_OCCUPANCY in inventory.supports
    return {
        room.code: choose_occupancy(room, on_sale.tariffs, takes_child_occupancy=takes)
        for room in on_sale.rooms
    }


def wanted_categories(on_sale: OnSale, service: Service) -> Wanted:
    occupancies = occupancies_of(on_sale, service)
    grid: Grid = {}
    for room in on_sale.rooms:
        numbers = map(xml_text, room.numbers) if ROOM_NUMBERS in service.supports else ()
        category = _Category(
            name=translated(room.name, on_sale),
            description=translated(room.description, on_sale),
            max_guests=room.max_guests,
            occupancy=occupancies[room.code],
            numbers=[number for number in numbers if 0 < len(number) <= _LONGEST_ROOM_NUMBER],
        )
        grid[Row(room.code, field="category")] = {UNDATED: msgspec.json.encode(category).decode()}
    return Wanted(grid)


def inventory_message(difference: Difference, hotel_code: str) -> Message:
    """With no room type left, nothing is sent: an empty list would delete all that the portal has."""
    rooms = []
    for row, cells in difference.wanted.items():
        rooms += _guest_rooms(row.room, msgspec.json.decode(str(cells[UNDATED]), type=_Category))
    content = E.HotelDescriptiveContent(E.FacilityInfo(E.GuestRooms(*rooms)), HotelCode=hotel_code)
    root = E.OTA_HotelDescriptiveContentNotifRQ(E.HotelDescriptiveContents(content), Version="8.000")
    return Message(Topic.ROOMS, serialised(root) if rooms else b"", difference.wanted, difference.dropped)


def _guest_rooms(code: str, category: _Category) -> list[Element]:
    standard, full_payers = category.occupancy
    texts = [
        E.MultimediaDescription(
            E.TextItems(E.TextItem(*in_each_language("Description", text))), InfoCode=kind
        )
        for kind, text in ((_NAME, category.name), (_DESCRIPTION, category.description))
        if text
    ]
    head = E.GuestRoom(
        E.TypeRoom(StandardOccupancy=str(standard), RoomClassificationCode=_HOTEL_ROOM),
        E.MultimediaDescriptions(*texts),
        Code=code,
        MinOccupancy="1",
        MaxOccupancy=str(category.max_guests),
    )
    if full_payers < standard:
        head.set("MaxChildOccupancy", str(category.max_guests - full_payers))
    return [head, *(E.GuestRoom(E.TypeRoom(RoomID=number), Code=code) for number in category.numbers)]


def translated(text: str, on_sale: OnSale) -> dict[str, str]:
    """Without a translation, the hotel's own words stand, so that no guest sees a room without a name."""
    translations = on_sale.translations.get(text, {})
    texts = {language: xml_text(translations.get(language) or text) for language in _LANGUAGES}
    return {language: words for language, words in texts.items() if words}


def in_each_language(tag: str, texts: dict[str, str]) -> list[Element]:
    return [E(tag, words, TextFormat="PlainText", Language=language) for language, words in texts.items()]
