"""Some nights of what a channel would be sent, as the rows of two tables."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.pricing.rate_calendar import Cell
from resort_channels.mapping.listings import Listings
from resort_channels.sending.grid import Value
from resort_channels.sending.on_sale import Tariff
from resort_channels.sending.preview import TopicPreview

# How the names of the rows with prices begin, for Channex and for AlpineBits.
_PRICE_FIELDS = ("rate", "prices")


class AvailabilityRow(NamedTuple):
    name: str
    listing: str
    held_back: int
    # None where nothing is sent.
    free: list[Value]


class PriceCell(NamedTuple):
    # None if the night cannot be booked there.
    price: Decimal | None
    rules: Cell
    # It is on sale here, and the portal's format cannot express it.
    is_refused: bool = False

    @property
    def restrictions(self) -> str:
        """As the rate calendar shortens them."""
        rules = self.rules
        marks = {
            f"min\xa0{rules.min_stay}": rules.min_stay > 1,
            f"max\xa0{rules.max_stay}": rules.max_stay,
            "no\xa0arr.": rules.closed_to_arrival,
            "no\xa0dep.": rules.closed_to_departure,
        }
        return " ".join(mark for mark, applies in marks.items() if applies)


class PriceRow(NamedTuple):
    room: str
    name: str
    listing: str
    adults: int
    cells: list[PriceCell]


def availability_rows(
    preview: TopicPreview, nights: list[date], listings: Listings, held_back: dict[str, int]
) -> list[AvailabilityRow]:
    free = {row.room: values for row, values in preview.grid.items()}
    return [
        AvailabilityRow(
            room.name,
            listings.name(room.code),
            held_back.get(room.code, 0),
            [free.get(room.code, {}).get(night) for night in nights],
        )
        for room in preview.on_sale.rooms
    ]


def price_rows(preview: TopicPreview, nights: list[date], listings: Listings, adults: int) -> list[PriceRow]:
    """For that many adults, or the most that a room takes."""
    sold = _nights_sold(preview)
    rows = []
    for tariff in preview.on_sale.tariffs:
        room = tariff.room
        party = min(adults, room.max_adults)
        cells = [_cell(tariff, night, party, night in sold[room.code, tariff.code]) for night in nights]
        rows.append(PriceRow(room.name, tariff.name, listings.name(tariff.code, room.code), party, cells))
    return rows


def _nights_sold(preview: TopicPreview) -> dict[tuple[str, str], set[date]]:
    """By the codes of the room type and the rate: those that the messages price, and do not close."""
    sold = defaultdict(set)
    for row, values in preview.grid.items():
        if row.field.startswith(_PRICE_FIELDS):
            sold[row.room, row.plan] |= {night for night, price in values.items() if price}
    for row, values in preview.grid.items():
        if row.field == "stop_sell":
            sold[row.room, row.plan] -= {night for night, is_stopped in values.items() if is_stopped}
    return sold


def _cell(tariff: Tariff, night: date, adults: int, is_sold: bool) -> PriceCell:
    rules = tariff.nights[night]
    if rules.stop_sell or rules.price is None:
        return PriceCell(None, rules)
    if not is_sold:
        return PriceCell(None, rules, is_refused=True)
    return PriceCell(tariff.price(rules.price, adults), rules)
