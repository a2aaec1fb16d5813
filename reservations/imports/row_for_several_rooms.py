"""One row for several rooms: they share its price and its guests evenly."""

from dataclasses import replace
from decimal import Decimal

from reservations.imports.adults_and_children import child_fields_for_ages
from reservations.imports.stay_row import StayRow
from resort_core.money import apportion


def shares_of(whole: Decimal | int, weights: list[Decimal]) -> list[Decimal | int]:
    """To as many places as the whole has."""
    unit = Decimal(1).scaleb(int(whole.as_tuple().exponent)) if isinstance(whole, Decimal) else 1
    return [share * unit for share in apportion(int(whole / unit), weights)]


def split_into_rooms(row: StayRow, types: list[str]) -> list[StayRow]:
    """The price and the guests go evenly to the rooms."""
    count = len(types)
    numbers = [text.strip() for text in row.room.split(",")]
    if len(numbers) != count:
        numbers = [""] * count
    rows = [replace(row, room_type=name, room=room) for name, room in zip(types, numbers, strict=True)]
    for name in ("adults", "children", "babies", "total_price", "deposit_paid"):
        whole = getattr(row, name)
        if whole is not None:
            for each, share in zip(rows, shares_of(whole, [Decimal(1)] * count), strict=True):
                setattr(each, name, share)
    if ages := row.children_ages:
        rows = [replace(each, **child_fields_for_ages(ages[place::count])) for place, each in enumerate(rows)]
    return rows
