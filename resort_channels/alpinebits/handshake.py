"""What Resort offers in a handshake, and what the portal has agreed to."""

import json
from typing import Any

import msgspec

from resort_channels.alpinebits.protocol import CAN_READ, VERSIONS, Element

# FreeRooms is another message in this version, and rate plans have no currency but the euro.
OLDEST = VERSIONS[-1]
# Before this version, every portal takes a complete set of free rooms, and none says so.
FIRST_TO_NAME_COMPLETE_SETS = "2022-10"

ROOM_NUMBERS = "use_rooms"
CHILD_OCCUPANCY = "occupancy_children"
CATEGORIES = "accept_categories"
DELTAS = "accept_deltas"
COMPLETE_SETS = "accept_complete_set"
ARRIVAL_DAYS = "accept_ArrivalDOW"
DEPARTURE_DAYS = "accept_DepartureDOW"
PLAN_RULES = "accept_RatePlan_BookingRule"
ROOM_RULES = "accept_RatePlan_RoomType_BookingRule"


class Service(msgspec.Struct, frozen=True):
    """One kind of message that the portal takes."""

    version: str
    # Without the message's name, with which each begins in the handshake.
    supports: list[str] = []


class Agreement(msgspec.Struct, frozen=True, omit_defaults=True):
    """`Channel.agreed` holds it, so the names of the fields must stay readable."""

    inventory: Service | None = None
    free_rooms: Service | None = None
    rate_plans: Service | None = None
    guest_requests: Service | None = None
    takes_gzip: bool = False

    @classmethod
    def of(cls, agreed: dict[str, Any]) -> "Agreement":
        return msgspec.convert(agreed, cls)

    @property
    def is_of_use(self) -> bool:
        return any((self.inventory, self.free_rooms, self.rate_plans, self.guest_requests))


def guest_requests_version(agreed: dict[str, Any]) -> str:
    """Empty if the portal hands over none."""
    service = Agreement.of(agreed).guest_requests
    return service.version if service else ""


def free_rooms_name(version: str) -> str:
    return "OTA_HotelAvailNotif" if version == OLDEST else "OTA_HotelInvCountNotif"


def _offers(version: str) -> dict[str, tuple[str, str, list[str]]]:
    """By the agreement's field: the action, how its capabilities begin, and those that Resort uses.

    No other is offered, because some portals then insist on it.
    """
    inventory = "OTA_HotelDescriptiveContentNotif_Inventory"
    free_rooms = free_rooms_name(version)
    complete_sets = [COMPLETE_SETS] if version >= FIRST_TO_NAME_COMPLETE_SETS else []
    rules = [ARRIVAL_DAYS, DEPARTURE_DAYS, PLAN_RULES, ROOM_RULES]
    return {
        "inventory": (f"action_{inventory}", inventory, [ROOM_NUMBERS, CHILD_OCCUPANCY]),
        "free_rooms": (f"action_{free_rooms}", free_rooms, [CATEGORIES, DELTAS, *complete_sets]),
        "rate_plans": ("action_OTA_HotelRatePlanNotif_RatePlans", "OTA_HotelRatePlanNotif", rules),
        "guest_requests": (CAN_READ, "", []),
    }


def offer() -> str:
    versions = []
    for version in VERSIONS:
        actions: list[dict[str, object]] = [{"action": "action_OTA_Ping"}]
        for action, prefix, capabilities in _offers(version).values():
            supports = [f"{prefix}_{capability}" for capability in capabilities]
            actions.append({"action": action, "supports": supports} if supports else {"action": action})
        versions.append({"version": version, "actions": actions})
    return json.dumps({"versions": versions})


def agreement_in(answer: Element, *, takes_gzip: bool) -> Agreement:
    """Each action in the newest version that has it, with the capabilities returned for that version."""
    theirs = abilities(answer.findtext("{*}Warnings/{*}Warning[@Type='11']") or "")
    services = {}
    for version in sorted(theirs):
        for name, (action, prefix, capabilities) in _offers(version).items():
            if action in theirs[version]:
                supports = [each for each in capabilities if f"{prefix}_{each}" in theirs[version][action]]
                services[name] = Service(version, supports)
    return Agreement(**services, takes_gzip=takes_gzip)


def abilities(text: str) -> dict[str, dict[str, set[str]]]:
    """The other side's capabilities, by version and action. Nothing if its JSON has any other shape."""
    found = {}
    try:
        for entry in json.loads(text)["versions"]:
            if entry["version"] in VERSIONS:
                actions = entry.get("actions") or ()
                found[entry["version"]] = {
                    each["action"]: set(each.get("supports") or ()) for each in actions
                }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
    return found
