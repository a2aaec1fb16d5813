"""Speaks to AlpineBits."""

from resort_channels.sending.adapter import Connection


class AlpineBits:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
