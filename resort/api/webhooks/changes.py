"""What a manager does with a webhook. Each action is in its audit trail."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from reservations import lock
from resort.api import audit_events as events
from resort.api.webhooks.event_queue import skip_to_now
from resort.api.webhooks.event_types import TEST, EventType
from resort.api.webhooks.models import Delivery, Webhook
from resort.api.webhooks.payloads import Event, record
from resort.api.webhooks.receiver_calls import check_address
from resort.api.webhooks.signature import new_secret
from resort_core import audit
from resort_core.audit_events import Added, Deleted, FieldsChanged
from resort_core.encrypted_secrets import encrypt
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase
from resort_core.workers.wake_up import wake_worker

MOST_WEBHOOKS = 20
FORMER_SECRET_SIGNS_FOR = timedelta(days=1)


def add_webhook(*, name: str, url: str, types: Collection[str], user: User | None) -> tuple[Webhook, str]:
    """Returns it with its secret, which nothing shows again."""
    check_address(url)
    secret = new_secret()
    with lock.locked_hotel():
        count = Webhook.objects.count()
        if count >= MOST_WEBHOOKS:
            raise Refusal("too_many_webhooks", "There can be at most {most} webhooks.", most=MOST_WEBHOOKS)
        if not count:
            # Nothing is read while there is no webhook.
            skip_to_now()
        webhook = Webhook.objects.create(name=name, url=url, events=_in_order(types), secret=encrypt(secret))
        audit.record(webhook, Added(), user=user)
    return webhook, secret


@transaction.atomic
def change_webhook(
    webhook: Webhook,
    *,
    name: str,
    url: str,
    types: Collection[str],
    user: User | None,
    seen: int | None = None,
) -> None:
    """Events that are waiting go to the new address."""
    audit.refuse_if_changed(webhook, seen=seen)
    values = {"name": name, "url": url, "events": _in_order(types)}
    changed = [field for field, value in values.items() if getattr(webhook, field) != value]
    if not changed:
        return
    if "url" in changed:
        check_address(url)
        _try_at_once(webhook)
    _row(webhook).update(**{field: values[field] for field in changed})
    audit.record(webhook, FieldsChanged(changed), user=user)


@transaction.atomic
def renew_secret(webhook: Webhook, *, user: User | None) -> str:
    secret = new_secret()
    until = timezone.now() + FORMER_SECRET_SIGNS_FOR
    _row(webhook).update(secret=encrypt(secret), former_secret=webhook.secret, former_secret_until=until)
    _try_at_once(webhook)
    audit.record(webhook, events.WebhookSecretRenewed(), user=user)
    return secret


@transaction.atomic
def pause(webhook: Webhook, *, user: User | None, because: Webhook.Pause = Webhook.Pause.BY_HAND) -> None:
    """Its events go on being queued."""
    if _row(webhook).exclude(paused_because=because).update(paused_because=because):
        audit.record(webhook, events.WebhookPaused(because), user=user)


@transaction.atomic
def resume(webhook: Webhook, *, user: User | None) -> None:
    if _row(webhook).exclude(paused_because="").update(paused_because=""):
        _try_at_once(webhook)
        audit.record(webhook, events.WebhookResumed(), user=user)


@transaction.atomic
def remove_webhook(webhook: Webhook, *, user: User | None) -> None:
    for found in _row(webhook).select_for_update():
        audit.record(found, Deleted(found.name), user=user)
        found.delete()


@transaction.atomic
def send_test(webhook: Webhook, *, user: User | None) -> Delivery:
    """The worker sends it, as it does every event, but tries it only once."""
    if webhook.is_paused:
        raise Refusal("webhook_paused", "This webhook is paused, so nothing is sent. Resume it first.")
    delivery = Event(TEST, timezone.now(), {"webhook": record("webhooks", webhook.pk)}).delivery_to(webhook)
    delivery.save()
    audit.record(webhook, events.WebhookTested(), user=user)
    wake_worker("send_webhooks")
    return delivery


def given_up(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.filter(state=Delivery.State.FAILED).exclude(event_type=TEST)


@transaction.atomic
def resend(webhook: Webhook, deliveries: QuerySet[Delivery], *, user: User | None) -> int:
    """With their ids as they were, and for three more days. Returns how many there are."""
    _try_at_once(webhook)
    count = deliveries.filter(webhook=webhook).update(
        state=Delivery.State.WAITING, queued_at=timezone.now(), attempts=0, set_aside_until=None, failure=None
    )
    if count:
        audit.record(webhook, events.WebhookEventsResent(count), user=user)
    return count


@transaction.atomic
def pause_after_restore() -> int:
    """Receivers have seen what was waiting in the backup, and a copy must not open the hotel's doors.

    Returns how many webhooks were running.
    """
    skip_to_now()
    failure = stored_phrase(Refusal("webhook_restored", "It was waiting in a backup that was restored."))
    waiting = Delivery.objects.filter(state=Delivery.State.WAITING)
    waiting.update(state=Delivery.State.FAILED, failure=failure)
    running = list(Webhook.objects.filter(paused_because=""))
    for webhook in running:
        pause(webhook, because=Webhook.Pause.RESTORED, user=None)
    return len(running)


def _row(webhook: Webhook) -> QuerySet[Webhook]:
    """The worker writes other columns, so the whole row is never saved."""
    return Webhook.objects.filter(pk=webhook.pk)


def _try_at_once(webhook: Webhook) -> None:
    _row(webhook).update(waits_until=None, tries_later_events=False)
    wake_worker("send_webhooks")


def _in_order(types: Collection[str]) -> list[str]:
    return [name for name in EventType.values if name in types]
