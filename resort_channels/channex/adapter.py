"""Speaks to Channex."""

from resort_channels.sending.adapter import Connection


class Channex:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
