"""Waking a Celery worker."""

import logging
import queue
import threading

from celery import Celery
from django.db import transaction

logger = logging.getLogger(__name__)

# It only sends, and by name, so it needs none of the tasks.
app = Celery("resort", fixups=[], set_as_current=False)
app.config_from_object("django.conf:settings", namespace="CELERY")

_outgoing: queue.Queue[tuple[str, tuple[int, ...], str]] = queue.Queue(maxsize=100)
_sender: threading.Thread | None = None


def wake_worker(task: str, *ids: int, queue_name: str = "general") -> None:
    """Sends the message after the commit and from a thread, so a dead broker stalls nobody.

    A message may be dropped: the next tick finds the work in the database.
    """
    transaction.on_commit(lambda: _hand_over(task, ids, queue_name), robust=True)


def _hand_over(task: str, ids: tuple[int, ...], queue_name: str) -> None:
    global _sender
    if _sender is None or not _sender.is_alive():
        _sender = threading.Thread(target=_send_forever, name="broker", daemon=True)
        _sender.start()
    if not _outgoing.full():
        _outgoing.put_nowait((task, ids, queue_name))


def _send_forever() -> None:
    while True:
        task, ids, queue_name = _outgoing.get()
        try:
            app.send_task(task, ids, queue=queue_name, ignore_result=True)
        except Exception as error:
            logger.warning("The broker did not take %s (%s); a later tick will.", task, type(error).__name__)
