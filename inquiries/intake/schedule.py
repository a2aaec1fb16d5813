from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from inquiries.intake.mailbox import mailbox_state, poll_mailbox
from inquiries.intake.portals import poll_portal
from inquiries.models import Mailbox, Portal
from resort_core.job_locks import try_lock

EVERY = timedelta(minutes=1)


def is_poll_due() -> bool:
    return _due_mailbox() is not None or _due_portals().exists()


def poll_sources() -> None:
    with try_lock("intake") as held:
        if held and (mailbox := _due_mailbox()):
            poll_mailbox(mailbox)
        for portal in _due_portals() if held else ():
            poll_portal(portal)


def failing_sources() -> list[Mailbox | Portal]:
    mailbox = mailbox_state()
    return [
        *([mailbox] if mailbox and mailbox.error else []),
        *Portal.objects.filter(is_active=True).exclude(error=""),
    ]


def _due_mailbox() -> Mailbox | None:
    state = mailbox_state()
    return (
        state if state and not (state.contacted_at and state.contacted_at > timezone.now() - EVERY) else None
    )


def _due_portals() -> QuerySet[Portal]:
    is_due = Q(contacted_at=None) | Q(contacted_at__lte=timezone.now() - EVERY)
    return Portal.objects.filter(is_due, is_active=True).exclude(url="")
