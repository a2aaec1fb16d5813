"""Tells Channex what is for sale."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

import msgspec

from resort_channels.channex.client import Client
from resort_channels.channex.property_setup import PropertySetup, read_setup
from resort_channels.channex.read_back import held_availability, held_rates
from resort_channels.channex.rows import SentRows, messages_for
from resort_channels.channex.wanted import wanted_availability, wanted_rates
from resort_channels.sending.adapter import (
    Answer,
    Connection,
    Difference,
    Limits,
    Listing,
    Message,
    Rejection,
    Wanted,
)
from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.on_sale import OnSale
from resort_core.refusals import Refusal

_PATHS = {Topic.AVAILABILITY: "/availability", Topic.RATES: "/restrictions"}


class _Task(msgspec.Struct):
    id: str = ""


class _Remarks(msgspec.Struct):
    warnings: list[Any] | None = None


class _Taken(msgspec.Struct):
    meta: _Remarks
    data: list[_Task] | None = None


class Channex:
    limits = Limits(
        calls_a_minute=10, pause_after_error=timedelta(minutes=1), between_full_sendings=timedelta(hours=24)
    )

    def __init__(self, connection: Connection) -> None:
        self._client = Client(connection)
        self._currency = connection.currency
        self._setup = msgspec.convert(connection.agreed, PropertySetup)

    def handshake(self) -> dict[str, Any]:
        setup = read_setup(self._client)
        if setup.currency != self._currency:
            raise Refusal(
                "channex_other_currency",
                "The property at Channex sells in {theirs}, and Resort's prices are in {ours}. "
                "Resort converts no prices, so set the property's currency there to {ours}.",
                theirs=self._client.quoted(setup.currency),
                ours=self._currency,
            )
        agreed: dict[str, Any] = msgspec.to_builtins(setup)
        return agreed

    def topics(self) -> list[Topic]:
        return list(_PATHS)

    def listings(self) -> list[Listing]:
        """As of the last handshake, by name."""
        rooms = [Listing(code, name) for code, name in self._setup.rooms.items()]
        plans = [Listing(code, plan.name, plan.room) for code, plan in self._setup.plans.items()]
        return sorted(rooms + plans, key=lambda listing: (bool(listing.room), listing.name, listing.code))

    def wanted(self, topic: Topic, on_sale: OnSale) -> Wanted:
        if topic == Topic.AVAILABILITY:
            return wanted_availability(self._setup, on_sale)
        return wanted_rates(self._setup, on_sale)

    def messages(self, topic: Topic, difference: Difference) -> list[Message]:
        return messages_for(topic, difference, self._setup, self._client.property_id)

    def send(self, message: Message) -> Answer:
        """Channex answers "Success" even if it has rejected every row."""
        if not message.body:
            return Answer()
        taken = self._client.call("POST", _PATHS[message.topic], message.body, _Taken)
        receipt = self._client.quoted([task.id for task in taken.data or ()])[:100]
        warnings = taken.meta.warnings
        return Answer(receipt, self._rejections(message, warnings) if warnings else ())

    def read_back(self, topic: Topic, first: date, last: date) -> Grid:
        if topic == Topic.AVAILABILITY:
            return held_availability(self._client, self._setup, first, last)
        return held_rates(self._client, self._setup, first, last)

    def _rejections(self, message: Message, warnings: list[Any]) -> list[Rejection]:
        """One for each reason."""
        by_reason = defaultdict(list)
        for warning in warnings:
            reason = warning.get("warning") if isinstance(warning, dict) else warning
            by_reason[self._client.quoted(reason or "no reason")].append(warning)
        sent = SentRows(message)
        return [
            Rejection(sent.cells_of(alike), Refusal("channex_rejected", "Channex says: {said}.", said=said))
            for said, alike in by_reason.items()
        ]
