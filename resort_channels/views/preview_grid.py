"""Some nights of what a channel would be sent, as the rows of two tables."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.models.rooms import MAX_PARTY
from reservations.pricing.rate_calendar import Cell
from resort_channels.mapping.listings import Listings
from resort_channels.sending.grid import Grid, Row, Value
from resort_channels.sending.on_sale import Tariff
from resort_channels.sending.preview import TopicPreview

_CLOSED = Cell(stop_sell=True)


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
    """For that many adults, or the nearest party that the room takes and the portal prices."""
    rows = []
    for tariff in preview.on_sale.tariffs:
        room = tariff.room
        party, prices = _prices_sent(preview.grid, tariff, min(adults, room.max_adults), nights)
        cells = [_cell(tariff.nights.get(night, _CLOSED), prices.get(night)) for night in nights]
        rows.append(PriceRow(room.name, tariff.name, listings.name(tariff.code, room.code), party, cells))
    return rows


def _prices_sent(
    grid: Grid, tariff: Tariff, adults: int, nights: list[date]
) -> tuple[int, dict[date, Decimal]]:
    """The party, and its price on each night for which the messages have one."""

    def row(field: str) -> dict[date, Value]:
        return grid.get(Row(tariff.room.code, tariff.code, field), {})

    # Channex has a price for each of its parties, or one for the room.
    parties = [party for party in range(1, MAX_PARTY + 1) if row(f"rate_{party}")]
    party = next((party for party in parties if party >= adults), max(parties, default=adults))
    if sent := row(f"rate_{party}") or row("rate"):
        return party, {night: Decimal(str(sent[night])) for night in nights if night in sent}
    # AlpineBits has prices by the guest, which add up to Resort's.
    rates = {night: tariff.nights[night].price for night in nights if row("prices").get(night)}
    return party, {night: tariff.price(rate, party) for night, rate in rates.items() if rate}


def _cell(rules: Cell, price: Decimal | None) -> PriceCell:
    if rules.stop_sell:
        return PriceCell(None, rules)
    return PriceCell(price, rules, is_refused=price is None)
