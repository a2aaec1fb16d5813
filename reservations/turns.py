"""Long work is many short transactions, with pauses in which sales get the lock."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

_Item = TypeVar("_Item")

TURN_SECONDS = 0.3
# SQLite has no queue: a writer that waits tries again every tenth of a second, and can miss a shorter gap.
PAUSE_SECONDS = 0.12


def in_turns(items: Iterable[_Item]) -> Iterator[_Item]:
    """For a loop whose every step is a transaction of its own."""
    started = time.monotonic()
    for item in items:
        # Inside a transaction, a pause would only keep the lock for longer.
        if time.monotonic() - started > TURN_SECONDS and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            started = time.monotonic()
        yield item
