"""Counts requests in the database, so that all web processes agree, but never waits for its lock."""

import threading
from dataclasses import dataclass
from datetime import datetime

from django.db import connection
from django.utils import timezone

from resort_core.busy_database import write_unless_busy

_MOST_REMEMBERED = 50_000


@dataclass
class _Count:
    until: datetime
    # All processes' count, when this one last wrote.
    stored: int = 0
    unwritten: int = 0


_counts: dict[str, _Count] = {}
_counts_lock = threading.Lock()


def add_one(key: str, *, most: int, until: datetime) -> bool:
    """Whether the count is still within `most`.

    It is written in steps of a twentieth of `most`, so each further process may let that many more through.
    """
    if connection.in_atomic_block:
        # It has the lock anyway, and what is then refused is rolled back and must not count.
        return _write(key, 1, until) <= most
    with _counts_lock:
        count = _counts.get(key) or _begin(key, until)
        # Past the limit nothing is written, so that a flood does not compete with the desk for the database.
        if count.stored + count.unwritten >= most:
            return False
        count.unwritten += 1
        if count.unwritten < most // 20:
            return True
        step = count.unwritten
        count.unwritten = 0
        # If the database is busy, this process still knows.
        count.stored += step
    of_all_processes = write_unless_busy(lambda: _write(key, step, until))
    count.stored = max(of_all_processes or 0, count.stored)
    return count.stored <= most


def _begin(key: str, until: datetime) -> _Count:
    if len(_counts) >= _MOST_REMEMBERED:
        _counts.clear()
    # The oldest come first, so this finds what has run out without a search.
    while _counts:
        oldest = next(iter(_counts))
        if _counts[oldest].until > timezone.now():
            break
        del _counts[oldest]
    return _counts.setdefault(key, _Count(until))


def _write(key: str, step: int, until: datetime) -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO online_tally (key, count, until) VALUES (%s, %s, %s) "
            "ON CONFLICT (key) DO UPDATE SET count = online_tally.count + excluded.count RETURNING count",
            [key, step, connection.ops.adapt_datetimefield_value(until)],
        )
        return int(cursor.fetchone()[0])
