"""How the property is set up at Channex: what the handshake reads, and the channel keeps."""

from decimal import Decimal
from typing import Any
from urllib.parse import quote

import msgspec

from resort_channels.channex.client import Client, UnreadableAnswer
from resort_core.money import smallest_unit
from resort_core.text import one_line

# Channex's own default.
_USUAL_DAYS = 500
_INHERITED = (
    "inherit_rate",
    "inherit_min_stay_arrival",
    "inherit_max_stay",
    "inherit_closed_to_arrival",
    "inherit_closed_to_departure",
    "inherit_stop_sell",
)


class Occupancy(msgspec.Struct, frozen=True):
    adults: int
    # Under which its price is read back. Empty if Channex names none.
    code: str


class Plan(msgspec.Struct, frozen=True):
    name: str
    room: str
    currency: str
    per_person: bool
    # Otherwise Channex derives its prices or restrictions, and ignores those that it is sent.
    is_manual: bool
    # The fewest adults first.
    occupancies: list[Occupancy]

    def price_fields(self) -> dict[str, Occupancy]:
        """By the name of their rows in the grid."""
        if self.per_person:
            return {f"rate_{occupancy.adults}": occupancy for occupancy in self.occupancies}
        return {"rate": self.occupancies[-1]}


class PropertySetup(msgspec.Struct, frozen=True):
    name: str = ""
    currency: str = ""
    # For how many nights from today Channex takes values.
    days: int = _USUAL_DAYS
    min_stay_field: str = "min_stay_arrival"
    # Channex moves a price that is outside of these, and says nothing.
    lowest_price: Decimal | None = None
    highest_price: Decimal | None = None
    # By their ids.
    rooms: dict[str, str] = {}
    plans: dict[str, Plan] = {}


def read_setup(client: Client) -> PropertySetup:
    answer = client.call("GET", f"/properties/{quote(client.property_id, safe='')}", None, dict[str, Any])
    try:
        setup = _setup(client, answer["data"]["attributes"])
        return msgspec.convert(setup, PropertySetup)
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
        raise UnreadableAnswer from None


def _setup(client: Client, attributes: dict[str, Any]) -> dict[str, Any]:
    settings = attributes.get("settings") or {}
    currency = attributes["currency"]
    days = settings.get("state_length") or _USUAL_DAYS
    is_through = settings.get("min_stay_type") == "through"
    rooms = client.all_pages("/room_types", {})
    plans = client.all_pages("/rate_plans", {})
    return {
        "name": one_line(attributes["title"]),
        "currency": currency,
        "days": min(days, settings.get("max_day_advance") or days),
        "min_stay_field": "min_stay_through" if is_through else "min_stay_arrival",
        "lowest_price": _price(settings.get("min_price"), currency),
        "highest_price": _price(settings.get("max_price"), currency),
        "rooms": {room["id"]: one_line(room["attributes"]["title"]) for room in rooms},
        "plans": {plan["id"]: _plan(plan, currency) for plan in plans if plan["attributes"].get("options")},
    }


def _plan(listed: dict[str, Any], currency: str) -> dict[str, Any]:
    attributes = listed["attributes"]
    occupancies = [
        {
            "adults": option["occupancy"],
            "code": listed["id"] if option["is_primary"] else option.get("id", ""),
        }
        for option in attributes["options"]
    ]
    inherits = any(attributes.get(name) for name in _INHERITED)
    return {
        "name": one_line(attributes["title"]),
        "room": listed["relationships"]["room_type"]["data"]["id"],
        "currency": attributes.get("currency") or currency,
        "per_person": attributes.get("sell_mode") == "per_person",
        "is_manual": attributes.get("rate_mode", "manual") == "manual" and not inherits,
        "occupancies": sorted(occupancies, key=lambda occupancy: occupancy["adults"]),
    }


def _price(given: str | int | None, currency: str) -> Decimal | None:
    """A whole number counts cents, and a text euros."""
    if not given:
        return None
    return given * smallest_unit(currency) if isinstance(given, int) else Decimal(given) or None
