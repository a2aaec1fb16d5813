"""Resort as the client that tells an AlpineBits portal its room types, free rooms and rate plans."""

from dataclasses import replace
from datetime import date
from typing import Any

import msgspec

from resort_channels.alpinebits import free_rooms, handshake, inventory, rate_plan_messages, rate_plans
from resort_channels.alpinebits.answers import answer_to
from resort_channels.alpinebits.client import Client
from resort_channels.alpinebits.codes import why_not_allowed
from resort_channels.sending.adapter import Answer, Connection, Difference, Limits, Message, Wanted
from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.on_sale import OnSale
from resort_core.refusals import Refusal


class AlpineBits:
    # The standard sets no limit. This one keeps a portal from being flooded.
    limits = Limits(calls_a_minute=30)

    def __init__(self, connection: Connection) -> None:
        self._client = Client(connection.url, connection.username, connection.secret)
        self._hotel_code = connection.hotel_code
        self._agreement = handshake.Agreement.of(connection.agreed)
        offered = {
            Topic.ROOMS: self._agreement.inventory,
            Topic.AVAILABILITY: self._agreement.free_rooms,
            Topic.RATES: self._agreement.rate_plans,
        }
        self._services = {topic: service for topic, service in offered.items() if service}

    def handshake(self) -> dict[str, Any]:
        agreed: dict[str, Any] = msgspec.to_builtins(self._client.shake_hands())
        return agreed

    def topics(self) -> list[Topic]:
        return list(self._services)

    def listings(self) -> None:
        return None

    def wanted(self, topic: Topic, on_sale: OnSale) -> Wanted:
        if refusal := why_not_allowed(self._hotel_code, "hotel"):
            return Wanted({}, [refusal])
        on_sale, refusals = _with_allowed_codes(on_sale, topic)
        service = self._services[topic]
        if topic == Topic.ROOMS:
            wanted = inventory.wanted_categories(on_sale, service)
        elif topic == Topic.AVAILABILITY:
            wanted = free_rooms.wanted_counts(on_sale, service)
        else:
            wanted = rate_plans.wanted_plans(on_sale, service, self._agreement.inventory)
        return Wanted(wanted.grid, [*refusals, *wanted.refusals])

    def messages(self, topic: Topic, difference: Difference) -> list[Message]:
        if topic == Topic.ROOMS:
            return [inventory.inventory_message(difference, self._hotel_code)]
        if topic == Topic.RATES:
            return rate_plan_messages.plan_messages(difference, self._hotel_code)
        service = self._services[topic]
        has_inventory = Topic.ROOMS in self._services
        return [
            free_rooms.free_rooms_message(difference, self._hotel_code, service, has_inventory=has_inventory)
        ]

    def send(self, message: Message) -> Answer:
        """A message without a body drops rows about which the portal need not be told."""
        if not message.body:
            return Answer()
        version = self._services[message.topic].version
        action = {
            Topic.ROOMS: "OTA_HotelDescriptiveContentNotif:Inventory",
            Topic.AVAILABILITY: f"{handshake.free_rooms_name(version)}:FreeRooms",
            Topic.RATES: "OTA_HotelRatePlanNotif:RatePlans",
        }[message.topic]
        root = self._client.notify(version, action, message.body, compressed=self._agreement.takes_gzip)
        return answer_to(message, root)

    def read_back(self, topic: Topic, first: date, last: date) -> Grid | None:
        return None


def _with_allowed_codes(on_sale: OnSale, topic: Topic) -> tuple[OnSale, list[Refusal]]:
    """One code that the schema forbids would get a whole message refused."""
    bad_rooms = {room.code: why for room in on_sale.rooms if (why := why_not_allowed(room.code, "room"))}
    bad_plans = {each.code: why for each in on_sale.tariffs if (why := why_not_allowed(each.code, "plan"))}
    rooms = [room for room in on_sale.rooms if room.code not in bad_rooms]
    tariffs = [each for each in on_sale.tariffs if each.room in rooms and each.code not in bad_plans]
    refusals = bad_plans if topic == Topic.RATES else bad_rooms
    return replace(on_sale, rooms=rooms, tariffs=tariffs), list(refusals.values())
