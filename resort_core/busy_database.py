"""How a web process waits for the database's lock: never for long, and never with all of its threads.

Readers need no lock. They only stall if every thread is taken by a writer that waits.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

WEB_THREADS = 6
LONGEST_WAIT_SECONDS = 10
_THREADS_KEPT_FOR_READERS = 2
# If no writer has got through for this long, the lock is stuck, and further writers are turned away at once.
_STUCK_SECONDS = 2.5
# A lock that timed out, and a deadlock.
_POSTGRES_BUSY = ("55P03", "40P01")

_Result = TypeVar("_Result")


class Busy(OperationalError):
    """Too many writers are waiting already."""


class WaitingRoom:
    def __init__(self, places: int) -> None:
        self._places = threading.Semaphore(places)
        self._moved_at = time.monotonic()

    @contextmanager
    def place(self) -> Iterator[None]:
        while not self._places.acquire(timeout=0.02):
            if time.monotonic() - self._moved_at > _STUCK_SECONDS:
                raise Busy("Too many writers are waiting for the lock.")
        self._moved_at = time.monotonic()
        try:
            yield
        finally:
            self._places.release()


_waiting_room = WaitingRoom(WEB_THREADS - _THREADS_KEPT_FOR_READERS)


class FirstWrite:
    """Wraps one request's statements, and sends the first that may wait through the waiting room.

    Only the first: after it the request may hold the lock, and must not queue behind those that wait for it.
    """

    def __init__(self) -> None:
        self._has_written = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._has_written or not _may_wait(sql):
            return execute(sql, *arguments)
        self._has_written = True
        with _waiting_room.place():
            return execute(sql, *arguments)


def _may_wait(sql: str) -> bool:
    if connection.vendor == "sqlite":
        return sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE"))
    return sql.startswith(("UPDATE core_property", 'UPDATE "core_property"')) or sql.endswith("FOR UPDATE")


def is_busy(error: Exception) -> bool:
    """Whether the lock was not to be had. Any other error of the kind means that the database is down."""
    cause = error.__cause__
    return (
        isinstance(error, Busy)
        or getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        or getattr(cause, "sqlstate", "") in _POSTGRES_BUSY
    )


def limit_waiting(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """For each new connection of a web process. Workers and commands may wait longer."""
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    connection.connection.execute(f"{setting} = {LONGEST_WAIT_SECONDS * 1000}")


def write_unless_busy(write: Callable[[], _Result]) -> _Result | None:
    """For what a reader notes in passing, such as a count. It is left out rather than waited for."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return write()
    connection.ensure_connection()
    [usual] = connection.connection.execute("PRAGMA busy_timeout").fetchone()
    connection.connection.execute("PRAGMA busy_timeout = 20")
    # It does not wait, so it needs no place in the waiting room.
    wrappers = connection.execute_wrappers
    connection.execute_wrappers = [each for each in wrappers if not isinstance(each, FirstWrite)]
    try:
        return write()
    except OperationalError as error:
        if not is_busy(error):
            raise
        return None
    finally:
        connection.execute_wrappers = wrappers
        connection.connection.execute(f"PRAGMA busy_timeout = {usual}")
