"""FreeRooms: how many rooms of each type a portal may sell."""

from collections.abc import Iterator

from resort_channels.alpinebits import handshake
from resort_channels.alpinebits.handshake import Service
from resort_channels.alpinebits.protocol import E, Element, serialised
from resort_channels.sending.adapter import Difference, Message, Wanted
from resort_channels.sending.grid import Grid, Row, Topic, ranges
from resort_channels.sending.on_sale import OnSale
from resort_core.refusals import Refusal

_BOOKABLE = "2"


def wanted_counts(on_sale: OnSale, service: Service) -> Wanted:
    takes_a_message = handshake.DELTAS in service.supports or _takes_complete_sets(service)
    if handshake.CATEGORIES not in service.supports or not takes_a_message:
        refusal = Refusal(
            "alpinebits_no_categories",
            "No availability is sent. The portal does not take the number of free rooms of each room type. "
            "Ask it to switch on FreeRooms for categories.",
        )
        return Wanted({}, [refusal])
    grid: Grid = {}
    for room in on_sale.rooms:
        # The standard allows no overbooking.
        most = len(room.numbers)
        counts = on_sale.free[room.code]
        grid[Row(room.code, field="free")] = {night: min(count, most) for night, count in counts.items()}
    return Wanted(grid)


def free_rooms_message(
    difference: Difference, hotel_code: str, service: Service, *, has_inventory: bool
) -> Message:
    is_due_in_full = difference.is_full or bool(difference.dropped)
    is_complete = handshake.DELTAS not in service.supports or (
        is_due_in_full and _takes_complete_sets(service)
    )
    sets = difference.wanted if is_complete else difference.changed
    closed: Grid = {}
    # Inventory has deleted a dropped room type, unless it was the last, and its code would be refused.
    if not is_complete and not (has_inventory and difference.wanted):
        closed = {row: dict.fromkeys(counts, 0) for row, counts in difference.dropped.items()}
    cells = sets | closed
    body = _body(cells, hotel_code, service.version, is_complete=is_complete) if cells or is_complete else b""
    return Message(Topic.AVAILABILITY, body, sets, difference.dropped)


def _takes_complete_sets(service: Service) -> bool:
    return (
        service.version < handshake.FIRST_TO_NAME_COMPLETE_SETS or handshake.COMPLETE_SETS in service.supports
    )


def _body(cells: Grid, hotel_code: str, version: str, *, is_complete: bool) -> bytes:
    """A complete set with one empty entry closes everything."""
    mark = [E.UniqueID(Type="16", ID="1", Instance="CompleteSet")] if is_complete else []
    if version == handshake.OLDEST:
        limits = [
            E.AvailStatusMessage(period, BookingLimit=count, BookingLimitMessageType="SetLimit")
            for period, count in _periods(cells)
        ]
        listed = E.AvailStatusMessages(*limits or [E.AvailStatusMessage()], HotelCode=hotel_code)
        return serialised(E.OTA_HotelAvailNotifRQ(*mark, listed, Version="1.002"))
    counts = []
    for period, count in _periods(cells):
        bookable = [E.InvCounts(E.InvCount(CountType=_BOOKABLE, Count=count))] if count != "0" else []
        counts.append(E.Inventory(period, *bookable))
    listed = E.Inventories(*counts or [E.Inventory()], HotelCode=hotel_code)
    return serialised(E.OTA_HotelInvCountNotifRQ(*mark, listed, Version="4"))


def _periods(cells: Grid) -> Iterator[tuple[Element, str]]:
    for row, counts in cells.items():
        for first, last, count in ranges(counts):
            yield (
                E.StatusApplicationControl(Start=str(first), End=str(last), InvTypeCode=row.room),
                str(count),
            )
