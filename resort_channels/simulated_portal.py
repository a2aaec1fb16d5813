"""The demo's portal. It is sent the messages that Channex would be, and takes them without a call."""

import secrets
from datetime import date
from typing import Any

from resort_channels.channex.adapter import Channex
from resort_channels.sending.adapter import Answer, Connection, Message
from resort_channels.sending.grid import Grid, Topic


class SimulatedPortal(Channex):
    """All that it knows of itself is in `Channel.agreed`, where the demo has put it."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._known = connection.agreed

    def handshake(self) -> dict[str, Any]:
        return self._known

    def send(self, message: Message) -> Answer:
        return Answer(receipt=f"simulated-{secrets.token_hex(4)}")

    def read_back(self, topic: Topic, first: date, last: date) -> Grid | None:  # type: ignore[override]
        """It keeps nothing, so it is sent everything in place of a comparison."""
        return None
