"""A portal may move its own count when it sells, so those nights are sent again even if ours is the same."""

from collections.abc import Iterable
from datetime import date

from resort_channels.models import Channel, DoubtedNights
from resort_channels.sending.grid import Grid


def doubt_nights(channel: Channel, room_code: str, arrival: date, departure: date) -> None:
    if channel.state != Channel.State.NOT_LIVE:
        channel.doubts.create(room_code=room_code[:64], arrival=arrival, departure=departure)


def doubted_cells(grid: Grid, doubts: Iterable[DoubtedNights]) -> Grid:
    """As unknown."""
    cells: Grid = {}
    for doubt in doubts:
        for row, values in grid.items():
            if row.room == doubt.room_code:
                nights = [night for night in values if doubt.arrival <= night < doubt.departure]
                cells.setdefault(row, {}).update(dict.fromkeys(nights))
    return cells
