"""Work that mostly waits for other servers shares one of the worker's slots."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def run_side_by_side(steps: Sequence[Callable[[], object]]) -> None:
    """A step that fails or hangs holds up no other. The first failure is raised when all have ended."""
    with ThreadPoolExecutor(max(len(steps), 1)) as threads:
        running = [threads.submit(_with_own_connection, step) for step in steps]
    for each in running:
        each.result()


def _with_own_connection(step: Callable[[], object]) -> None:
    try:
        step()
    finally:
        connection.close()
