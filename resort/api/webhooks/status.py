"""How each webhook is doing, and which of them a manager must hear of."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from resort.api.webhooks.models import Delivery, Webhook

# A receiver that restarts is not worth a warning.
_TOLD_AFTER = timedelta(minutes=10)
_FAILING = Q(state=Delivery.State.WAITING, failure__isnull=False)


def with_status() -> QuerySet[Any]:
    own = Delivery.objects.filter(webhook=OuterRef("pk"))
    delivered = own.filter(state=Delivery.State.DELIVERED).order_by("-id")
    waiting = own.filter(state=Delivery.State.WAITING).values("webhook").annotate(count=Count("*"))
    return Webhook.objects.annotate(
        waiting=Subquery(waiting.values("count")),
        delivered_at=Subquery(delivered.values("attempted_at")[:1]),
        is_failing=Exists(own.filter(_FAILING)),
    ).order_by("id")


def first_failing(webhook: Webhook) -> Delivery | None:
    return webhook.deliveries.filter(_FAILING).order_by("id").first()


def webhooks_in_trouble() -> QuerySet[Webhook]:
    """Those that have been failing for a while, and those that Resort has paused."""
    long_ago = timezone.now() - _TOLD_AFTER
    is_failing = Exists(Delivery.objects.filter(_FAILING, webhook=OuterRef("pk"), queued_at__lte=long_ago))
    was_stopped = Q(paused_because__in=[Webhook.Pause.GONE, Webhook.Pause.RESTORED])
    return Webhook.objects.filter(was_stopped | Q(is_failing, paused_because="")).order_by("id")
