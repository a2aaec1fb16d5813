"""Speaks to AlpineBits."""

from typing import Any

import msgspec

from resort_channels.alpinebits.client import Client
from resort_channels.sending.adapter import Connection


class AlpineBits:
    def __init__(self, connection: Connection) -> None:
        self._client = Client(connection.url, connection.username, connection.secret)

    def handshake(self) -> dict[str, Any]:
        agreed: dict[str, Any] = msgspec.to_builtins(self._client.shake_hands())
        return agreed
