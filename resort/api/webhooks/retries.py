"""Which delivery a receiver gets next, and when one that has failed is tried again.

Events go in their order, and all wait while the first one fails. But the fault may lie in that event. So
from its third failure on, later ones are tried too. If the receiver takes one of those, the events that
it has refused are set aside, each with a schedule of its own. If it takes none, the order is kept.
"""

from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from resort.api.webhooks.changes import pause
from resort.api.webhooks.event_types import TEST
from resort.api.webhooks.models import Delivery, Webhook
from resort.api.webhooks.receiver_calls import Outcome
from resort_core.stored_phrases import stored_phrase

TRIED_FOR = timedelta(days=3)
_TRIES_BEFORE_LATER_EVENTS = 3
_FIRST_PAUSE = timedelta(seconds=10)
# Short, because guests stand at a door when the locks' computer is back.
_LONGEST_PAUSE = timedelta(minutes=5)
_LONGEST_PAUSE_ASIDE = timedelta(hours=6)


def _waiting() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.State.WAITING).order_by("id")


def _in_line(webhook: Webhook) -> QuerySet[Delivery]:
    return _waiting().filter(webhook=webhook, set_aside_until=None).exclude(event_type=TEST)


def expired() -> QuerySet[Delivery]:
    return _waiting().filter(queued_at__lt=timezone.now() - TRIED_FOR)


def due() -> QuerySet[Delivery]:
    now = timezone.now()
    is_its_turn = ~Q(webhook__waits_until__gt=now) & ~Q(set_aside_until__gt=now)
    return _waiting().filter(is_its_turn | Q(event_type=TEST), webhook__paused_because="")


def next_delivery(webhook: Webhook) -> Delivery | None:
    """A test goes first, and at once."""
    own = due().filter(webhook=webhook)
    if test := own.filter(event_type=TEST).first():
        return test
    if webhook.tries_later_events:
        line = _in_line(webhook)
        later = line.exclude(pk__in=line.values("pk")[:1])
        return later.order_by("attempts", "id").first() or own.first()
    return own.first()


@transaction.atomic
def note_outcome(webhook: Webhook, delivery: Delivery, outcome: Outcome) -> None:
    """`webhook` is as it was when the delivery was chosen. It may have been removed since."""
    if not Webhook.objects.select_for_update().filter(pk=webhook.pk):
        return
    row = Delivery.objects.filter(pk=delivery.pk)
    failure = stored_phrase(outcome.failure) if outcome.failure else None
    row.update(attempts=F("attempts") + 1, attempted_at=timezone.now(), failure=failure)
    delivery.attempts += 1
    if not outcome.failure:
        row.update(state=Delivery.State.DELIVERED)
        _after_success(webhook, delivery)
    elif delivery.is_test:
        row.update(state=Delivery.State.FAILED)
    elif outcome.status == HTTPStatus.GONE:
        pause(webhook, because=Webhook.Pause.GONE, user=None)
    elif delivery.set_aside_until:
        _after_failure_aside(webhook, delivery, outcome)
    else:
        _after_failure_in_line(webhook, delivery, outcome)


def _after_success(webhook: Webhook, delivery: Delivery) -> None:
    if webhook.tries_later_events and not delivery.is_test:
        # They are due at once: the receiver may only just have come back.
        _in_line(webhook).filter(pk__lt=delivery.pk).update(set_aside_until=timezone.now())
    if webhook.tries_later_events or webhook.waits_until:
        _schedule(webhook, None)


def _after_failure_aside(webhook: Webhook, delivery: Delivery, outcome: Outcome) -> None:
    until = _after_pause(delivery.attempts, _LONGEST_PAUSE_ASIDE, outcome)
    Delivery.objects.filter(pk=delivery.pk).update(set_aside_until=until)
    if outcome.is_down_or_busy:
        # Or each of them in turn would wait for its time-out, ahead of the new events.
        now = timezone.now()
        others = _waiting().filter(webhook=webhook, set_aside_until__lte=now)
        others.update(set_aside_until=now + _LONGEST_PAUSE)


def _after_failure_in_line(webhook: Webhook, delivery: Delivery, outcome: Outcome) -> None:
    line = _in_line(webhook)
    first = line.first() or delivery
    later = line.exclude(pk=first.pk)
    if delivery == first:
        goes_on = first.attempts >= _TRIES_BEFORE_LATER_EVENTS and later.exists()
    else:
        # A receiver may refuse all events of a type, and there can be hundreds in a row.
        goes_on = not outcome.is_down_or_busy and later.filter(attempts=0).exists()
    if goes_on and not outcome.retry_after:
        _schedule(webhook, None, tries_later_events=True)
    else:
        _schedule(webhook, _after_pause(first.attempts, _LONGEST_PAUSE, outcome))


def _after_pause(attempts: int, longest: timedelta, outcome: Outcome) -> datetime:
    """Each pause is three times the last."""
    usual: timedelta = _FIRST_PAUSE * 3 ** min(attempts - 1, 10)
    return timezone.now() + max(min(usual, longest), outcome.retry_after)


def _schedule(webhook: Webhook, until: datetime | None, *, tries_later_events: bool = False) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(waits_until=until, tries_later_events=tries_later_events)
