"""Queueing a delivery of each new event for each webhook that has chosen it, and deleting old ones."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from heapq import merge
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from billing.models import Invoice, Line, NightAudit, Payment
from resort.api.webhooks import ledger_events
from resort.api.webhooks.models import Bookmark, Delivery, Webhook
from resort.api.webhooks.payloads import Event
from resort.api.webhooks.trail_events import trail_events
from resort.api.webhooks.unread_rows import bookmark_at_end, mark_read, unread
from resort_core.models import AuditEntry

KEPT_FOR = timedelta(days=14)
# Of each table. It keeps the transaction short.
_ROWS_AT_ONCE = 500
_SOURCES: dict[type[Model], Callable[[Sequence[Any]], Iterator[Event]]] = {
    Line: ledger_events.charge_events,
    Payment: ledger_events.payment_events,
    Invoice: ledger_events.invoice_events,
    NightAudit: ledger_events.night_audit_events,
    AuditEntry: trail_events,
}


def skip_to_now() -> None:
    """What has happened so far gives no event."""
    Bookmark.objects.bulk_create(
        map(bookmark_at_end, _SOURCES),
        update_conflicts=True,
        unique_fields=["table"],
        update_fields=["last_id", "gaps"],
    )


def has_unread_rows() -> bool:
    return any(unread(bookmark).exists() for bookmark in Bookmark.objects.all())


def queue_new_events() -> bool:
    """Returns whether more are to be read.

    The deliveries and the bookmarks are saved together, so a killed worker loses and doubles nothing.
    """
    has_more = False
    bookmarks = Bookmark.objects.in_bulk()
    moved = []
    events_by_table = []
    for model, events_of in _SOURCES.items():
        bookmark = bookmarks[model._meta.label_lower]
        if rows := list(unread(bookmark)[:_ROWS_AT_ONCE]):
            events_by_table.append(list(events_of(rows)))
            mark_read(bookmark, [row.pk for row in rows])
            moved.append(bookmark)
            has_more |= len(rows) == _ROWS_AT_ONCE
    if not moved:
        return False
    events = list(merge(*events_by_table, key=attrgetter("at")))
    with transaction.atomic():
        # Locked, so that none is removed in between.
        for webhook in Webhook.objects.select_for_update().order_by("id"):
            chosen = [event for event in events if event.type in webhook.events]
            Delivery.objects.bulk_create(event.delivery_to(webhook) for event in chosen)
        Bookmark.objects.bulk_update(moved, ["last_id", "gaps"])
    return has_more


def old_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(queued_at__lt=timezone.now() - KEPT_FOR)
