"""What a recommended price may be. Plain Python, because a page checks again when a price is accepted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from itertools import permutations


@dataclass(frozen=True)
class Bounds:
    """A room type is any number that names it, and a night is an ordinal."""

    # Of the list price.
    floor_percent: Decimal = Decimal(80)
    ceiling_percent: Decimal = Decimal(130)
    # Of the price now: the most that one recommendation moves it, and the least that is worth a change.
    step_percent: Decimal = Decimal(10)
    dead_band_percent: Decimal = Decimal(2)
    # A price is a multiple of this, unless it is the list price.
    rounding: Decimal = Decimal(1)
    floor_amounts: Mapping[int, Decimal] = field(default_factory=dict)
    ceiling_amounts: Mapping[int, Decimal] = field(default_factory=dict)
    locked_nights: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Cell:
    """One room type on one night."""

    price: Decimal
    list_price: Decimal


class Breach(StrEnum):
    LOCKED = "locked"
    FLOOR = "floor"
    CEILING = "ceiling"
    STEP = "step"
    ORDER = "order"


def floor_of(bounds: Bounds, room_type: int, cell: Cell) -> Decimal:
    return max(cell.list_price * bounds.floor_percent / 100, bounds.floor_amounts.get(room_type, Decimal(0)))


def ceiling_of(bounds: Bounds, room_type: int, cell: Cell) -> Decimal:
    ceiling = cell.list_price * bounds.ceiling_percent / 100
    return min(ceiling, bounds.ceiling_amounts.get(room_type, ceiling))


def step_of(bounds: Bounds, cell: Cell) -> Decimal:
    return cell.price * bounds.step_percent / 100


def breaches(
    bounds: Bounds, night: int, cells: Mapping[int, Cell], new: Mapping[int, Decimal]
) -> dict[int, Breach]:
    """Which of a night's `new` prices may not be set, all together. `cells` has every priced room type."""
    found = dict.fromkeys(_out_of_order(cells, new), Breach.ORDER)
    for room_type, price in new.items():
        cell = cells[room_type]
        if night in bounds.locked_nights:
            found[room_type] = Breach.LOCKED
        elif price < floor_of(bounds, room_type, cell):
            found[room_type] = Breach.FLOOR
        elif price > ceiling_of(bounds, room_type, cell):
            found[room_type] = Breach.CEILING
        elif abs(price - cell.price) > step_of(bounds, cell):
            found[room_type] = Breach.STEP
    return found


def _out_of_order(cells: Mapping[int, Cell], new: Mapping[int, Decimal]) -> set[int]:
    """A room type that is cheaper on the list may draw level with a dearer one, but not overtake it."""
    prices = {room_type: new.get(room_type, cell.price) for room_type, cell in cells.items()}
    found = set()
    for cheap, dear in permutations(cells, 2):
        if cells[cheap].list_price < cells[dear].list_price and prices[cheap] > prices[dear]:
            if prices[cheap] > cells[cheap].price:
                found.add(cheap)
            if prices[dear] < cells[dear].price:
                found.add(dear)
    return found


def within_bounds(
    bounds: Bounds, night: int, cells: Mapping[int, Cell], wanted: Mapping[int, Decimal]
) -> dict[int, Decimal]:
    """The allowed prices that come nearest to those wanted for a night. Prices that stay are left out."""
    if night in bounds.locked_nights:
        return {}
    prices = {room_type: cell.price for room_type, cell in cells.items()}
    for room_type, price in wanted.items():
        prices[room_type] = _nearest(bounds, room_type, cells[room_type], price)
    # A cut stops at the cheaper types' prices, and then a rise at the dearer types'.
    by_list_price = sorted(cells.items(), key=lambda each: each[1].list_price)
    for room_type, cell in by_list_price:
        cheaper = [
            min(prices[key], each.price) for key, each in by_list_price if each.list_price < cell.list_price
        ]
        if cheaper and prices[room_type] < min(max(cheaper), cell.price):
            prices[room_type] = _nearest(bounds, room_type, cell, prices[room_type], least=max(cheaper))
    for room_type, cell in reversed(by_list_price):
        dearer = [prices[key] for key, each in by_list_price if each.list_price > cell.list_price]
        if dearer and prices[room_type] > max(min(dearer), cell.price):
            prices[room_type] = _nearest(bounds, room_type, cell, prices[room_type], most=min(dearer))
    return {room_type: price for room_type, price in prices.items() if price != cells[room_type].price}


def _nearest(
    bounds: Bounds,
    room_type: int,
    cell: Cell,
    wanted: Decimal,
    least: Decimal = Decimal(0),
    most: Decimal = Decimal("Infinity"),
) -> Decimal:
    """Of the list price and the rounded prices. The price stays if none of them comes nearer."""
    low = max(least, floor_of(bounds, room_type, cell), cell.price - step_of(bounds, cell))
    high = min(most, ceiling_of(bounds, room_type, cell), cell.price + step_of(bounds, cell))
    if _is_in_dead_band(bounds, cell.list_price, wanted):
        wanted = cell.list_price
    below = min(max(wanted, low), high) // bounds.rounding * bounds.rounding
    allowed = [
        each for each in (cell.list_price, below, below + bounds.rounding) if low <= each <= high and each
    ]
    price = min([cell.price, *allowed], key=lambda each: abs(each - wanted))
    return cell.price if _is_in_dead_band(bounds, cell.price, price) else price


def _is_in_dead_band(bounds: Bounds, price: Decimal, other: Decimal) -> bool:
    return abs(other - price) * 100 < price * bounds.dead_band_percent
