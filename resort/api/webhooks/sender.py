"""The worker's run: it queues new events, and calls all receivers side by side, for a limited time.

Each call has a thread, which only talks to the network. A delivery is marked after its answer, so a worker
that is killed sends it again.
"""

import logging
import time
from collections import defaultdict
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Thread
from typing import NamedTuple

from resort.api.webhooks import event_queue, retries
from resort.api.webhooks.models import Delivery, Webhook
from resort.api.webhooks.receiver_calls import NO_ANSWER, Outcome, post
from resort_core.refusals import Refusal
from resort_core.workers.job_locks import try_lock

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 15.0
# No call begins later, so a run ends within this and `ANSWER_SECONDS`.
RUN_SECONDS = 20.0
# A receiver that has taken so much of a run waits for the next one.
SHARE_SECONDS = 5.0
# While a slow receiver keeps the run going, the others still get their new events.
LOOK_EVERY_SECONDS = 1.0


class _Call(NamedTuple):
    webhook: Webhook
    delivery: Delivery
    began: float
    outcome: Future[Outcome]


def is_due() -> bool:
    """For the tick. A hotel without webhooks pays one query."""
    if not Webhook.objects.exists():
        return False
    work = (retries.due(), retries.expired(), event_queue.old_deliveries())
    return any(rows.exists() for rows in work) or event_queue.has_unread_rows()


def send_due() -> None:
    with try_lock("webhooks") as held:
        if held and Webhook.objects.exists():
            if retries.expired().exists():
                retries.expired().update(state=Delivery.State.FAILED)
            if event_queue.old_deliveries().exists():
                event_queue.old_deliveries().delete()
            _run()


def _run() -> None:
    last_start = time.monotonic() + RUN_SECONDS
    next_look = 0.0
    calls: dict[int, _Call] = {}
    seconds_taken: dict[int, float] = defaultdict(float)
    while True:
        if time.monotonic() < last_start:
            if time.monotonic() >= next_look:
                while event_queue.queue_new_events() and time.monotonic() < last_start:
                    pass
                next_look = time.monotonic() + LOOK_EVERY_SECONDS
            have_had_share = [pk for pk, seconds in seconds_taken.items() if seconds >= SHARE_SECONDS]
            calls |= _begin_calls(but_for=[*calls, *have_had_share])
        if not calls:
            return
        wait([call.outcome for call in calls.values()], LOOK_EVERY_SECONDS, FIRST_COMPLETED)
        for pk, call in list(calls.items()):
            seconds = time.monotonic() - call.began
            # A look-up that hangs, or an answer that trickles in, is left to end by itself.
            if call.outcome.done() or seconds >= ANSWER_SECONDS:
                outcome = call.outcome.result() if call.outcome.done() else NO_ANSWER
                retries.note_outcome(call.webhook, call.delivery, outcome)
                seconds_taken[pk] += seconds
                del calls[pk]


def _begin_calls(*, but_for: list[int]) -> dict[int, _Call]:
    calls = {}
    for webhook in Webhook.objects.filter(pk__in=retries.due().values("webhook")).exclude(pk__in=but_for):
        if delivery := retries.next_delivery(webhook):
            calls[webhook.pk] = _Call(webhook, delivery, time.monotonic(), Future())
            Thread(target=_call, args=[calls[webhook.pk]], name="webhook", daemon=True).start()
    return calls


def _call(call: _Call) -> None:
    try:
        outcome = post(call.webhook, call.delivery)
    except Exception:
        logger.exception("Delivery %s of a webhook failed.", call.delivery.pk)
        outcome = Outcome(Refusal("webhook_fault", "Resort had an error of its own. It is in the log."))
    call.outcome.set_result(outcome)
