"""Long work is many short transactions, with pauses in which sales get the lock."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection
from django.db.models import QuerySet

from reservations.models import Stay

_Item = TypeVar("_Item")

TURN_SECONDS = 0.3
# SQLite has no queue: a writer that waits tries again every tenth of a second, and can miss a shorter gap.
PAUSE_SECONDS = 0.12
BATCH_NIGHTS = 1500


def in_turns(items: Iterable[_Item]) -> Iterator[_Item]:
    """For a loop whose every step is a transaction of its own."""
    started = time.monotonic()
    for item in items:
        # Inside a transaction, a pause would only keep the lock for longer.
        if time.monotonic() - started > TURN_SECONDS and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            started = time.monotonic()
        yield item


def stay_batches(stays: QuerySet[Stay], most: int) -> Iterator[list[int]]:
    """Their ids, the earliest arrival first, in batches that are written in a moment."""
    batch: list[int] = []
    nights = 0
    # Read whole, because the caller writes between the batches.
    rows = list(stays.order_by("arrival", "id").values_list("pk", "arrival", "departure"))
    for pk, arrival, departure in rows:
        batch.append(pk)
        nights += (departure - arrival).days
        if len(batch) >= most or nights >= BATCH_NIGHTS:
            yield batch
            batch = []
            nights = 0
    if batch:
        yield batch
