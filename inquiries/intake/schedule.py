"""When the mailbox and the portals are asked for new requests."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from inquiries.intake.mailbox_poll import mailbox_state, poll_mailbox
from inquiries.intake.portal_poll_and_push import poll_portal
from inquiries.models import Mailbox, Portal
from resort_core.workers.job_locks import try_lock

EVERY = timedelta(minutes=1)


def is_poll_due() -> bool:
    return _due_mailbox() is not None or _due_portals().exists()


def poll_sources() -> None:
    with try_lock("intake") as held:
        if not held:
            return
        mailbox = _due_mailbox()
        if mailbox:
            poll_mailbox(mailbox)
        for portal in _due_portals():
            poll_portal(portal)


def failing_sources() -> list[Mailbox | Portal]:
    failing: list[Mailbox | Portal] = list(Portal.objects.filter(is_active=True, failure__isnull=False))
    mailbox = mailbox_state()
    if mailbox and mailbox.failure:
        failing.insert(0, mailbox)
    return failing


def _due_mailbox() -> Mailbox | None:
    mailbox = mailbox_state()
    was_just_asked = mailbox and mailbox.contacted_at and mailbox.contacted_at > timezone.now() - EVERY
    return None if was_just_asked else mailbox


def _due_portals() -> QuerySet[Portal]:
    is_due = Q(contacted_at=None) | Q(contacted_at__lte=timezone.now() - EVERY)
    return Portal.objects.filter(is_due, is_active=True).exclude(url="")
