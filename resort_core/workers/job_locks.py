"""Named locks for long work, which the system frees when their holder dies.

Holding one is therefore the proof that a job is alive: there is no heartbeat and no time-out.
PostgreSQL's are tied to the connection, so a pooler in transaction mode cannot be used.
"""

import fcntl
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, connection


def try_lock(name: str) -> AbstractContextManager[bool]:
    """Yields whether the lock was free; it is held until the block ends."""
    return _advisory_lock(name) if connection.vendor == "postgresql" else try_file_lock(name)


@contextmanager
def try_file_lock(name: str) -> Iterator[bool]:
    with (settings.RESORT_HOME / "locks" / f"{name}.lock").open("w") as file:
        held = False
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        yield held


@contextmanager
def _advisory_lock(name: str) -> Iterator[bool]:
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        held = cursor.fetchone()[0]
    try:
        yield held
    finally:
        if held:
            # A broken connection has lost its locks already.
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
