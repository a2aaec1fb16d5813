"""Celery's pool of processes, made safe for the file broker."""

import logging
import os
import signal
from typing import Any

from billiard.pool import EX_OK, EX_RECYCLE, RUN, Pool
from celery.concurrency.prefork import TaskPool

logger = logging.getLogger(__name__)


class _SharedQueuePool(Pool):
    """Its children wait on one lock. One that is killed takes the lock along, and the rest wait for ever."""

    def __init__(self, **options: Any) -> None:
        options["on_process_down"] = self._end_with
        super().__init__(**options)

    def _end_with(self, child: Any) -> None:
        if child.exitcode not in (EX_OK, EX_RECYCLE) and vars(self)["_state"] == RUN:
            logger.error("A worker's process was killed. The worker ends, to be started again.")
            os.kill(os.getpid(), signal.SIGKILL)


class WorkerPool(TaskPool):
    """With Redis, Celery uses another pool, which gives each child a pipe of its own."""

    BlockingPool = _SharedQueuePool
