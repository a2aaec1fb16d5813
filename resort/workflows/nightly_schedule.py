"""When the nightly job is due. What it does is in `nightly_steps`, which pages must not import."""

import uuid

from django.conf import settings
from django.db import transaction

from forecasting.backtest.schedule import renew_backtest
from resort.workflows.night_audit import close_overdue_days
from resort_core.models import Import, Job, Property, User
from resort_core.workers import jobs


def request_due_run() -> Job:
    """After the night audit, one run for the business date, however often or late this is called."""
    day = close_overdue_days().business_date
    return jobs.request(kind=Job.Kind.NIGHTLY, key=f"nightly:{day}", reason=Job.Reason.SCHEDULED)


def request_due_backup() -> None:
    if settings.BACKUPS_KEPT:
        day = Property.current().business_date
        jobs.request(kind=Job.Kind.BACKUP, key=f"backup:{day}", reason=Job.Reason.SCHEDULED)


def request_run(*, reason: Job.Reason, user: User | None = None) -> Job:
    """A run that has not started yet serves every request made meanwhile."""
    close_overdue_days()
    with transaction.atomic():
        # So that two requests at once cannot both find that none is waiting.
        Property.objects.select_for_update().get()
        request_due_run()
        waiting = Job.objects.filter(kind=Job.Kind.NIGHTLY, state=Job.State.WAITING).order_by("id").first()
        return waiting or jobs.request(
            kind=Job.Kind.NIGHTLY, key=f"nightly:{uuid.uuid4()}", reason=reason, user=user
        )


def follow_import(batch: Import, *, reason: Job.Reason, user: User | None) -> None:
    """After an import or its undoing, the models learn anew. A changed history is also tested anew."""
    request_run(reason=reason, user=user)
    if batch.kind == Import.Kind.RESERVATIONS:
        renew_backtest(reason=reason, user=user)


def last_finished_run() -> Job | None:
    return Job.objects.filter(kind=Job.Kind.NIGHTLY, finished_at__isnull=False).order_by("id").last()
