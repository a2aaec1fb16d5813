"""What Channex holds, in the form of what is wanted. What it does not report is unknown."""

from datetime import date
from decimal import Decimal
from typing import Generic, TypeVar

import msgspec

from resort_channels.channex.client import Client, Query
from resort_channels.channex.property_setup import PropertySetup
from resort_channels.channex.wanted import AVAILABILITY, last_night, restriction_fields
from resort_channels.sending.grid import Grid, Row
from resort_core.money import round_money

_Night = TypeVar("_Night")


class _Held(msgspec.Struct, Generic[_Night]):
    data: dict[str, dict[date, _Night]]


class _Restrictions(msgspec.Struct):
    rate: Decimal | None = None
    min_stay_arrival: int | None = None
    min_stay_through: int | None = None
    max_stay: int | None = None
    closed_to_arrival: bool | None = None
    closed_to_departure: bool | None = None
    stop_sell: bool | None = None


def held_availability(client: Client, setup: PropertySetup, first: date, last: date) -> Grid:
    held = client.get("/availability", _period(setup, first, last), _Held[int | None]).data
    return {Row(room, "", AVAILABILITY): dict(counts) for room, counts in held.items()}


def held_rates(client: Client, setup: PropertySetup, first: date, last: date) -> Grid:
    """A plan reports the price of its primary occupancy. Any other is there only under an id of its own."""
    fields = restriction_fields(setup)
    query = _period(setup, first, last) | {"filter[restrictions]": ",".join(["rate", *fields])}
    held = client.get("/restrictions", query, _Held[_Restrictions]).data
    grid: Grid = {}
    for code, plan in setup.plans.items():
        for name in fields:
            nights = held.get(code, {}).items()
            grid[Row(plan.room, code, name)] = {night: getattr(values, name) for night, values in nights}
        for name, occupancy in plan.price_fields().items():
            nights = held.get(occupancy.code, {}).items()
            prices = {night: _price(values.rate, plan.currency) for night, values in nights}
            grid[Row(plan.room, code, name)] = dict.fromkeys(held.get(code, {})) | prices
    return {row: values for row, values in grid.items() if values}


def _period(setup: PropertySetup, first: date, last: date) -> Query:
    return {"filter[date][gte]": first, "filter[date][lte]": min(last, last_night(setup, first))}


def _price(rate: Decimal | None, currency: str) -> str | None:
    return None if rate is None else f"{round_money(rate, currency):f}"
