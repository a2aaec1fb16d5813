"""Asking for the list to be made anew, and how its last making went. Pages may import this."""

import uuid

from django.db import transaction

from resort_core.models import Job, Property, User
from resort_core.models.job import Step
from resort_core.workers import jobs

_KINDS = (Job.Kind.NIGHTLY, Job.Kind.PRICES)


def request_recommendations(*, user: User | None) -> Job:
    """From the forecast as it stands. A run that has not started yet serves every request made meanwhile."""
    with transaction.atomic():
        # So that two requests at once cannot both find that none is waiting.
        Property.objects.select_for_update().get()
        waiting = jobs.unfinished().filter(kind__in=_KINDS, state=Job.State.WAITING).first()
        return waiting or jobs.request(
            kind=Job.Kind.PRICES, key=f"prices:{uuid.uuid4()}", reason=Job.Reason.BY_HAND, user=user
        )


def pending_run() -> Job | None:
    """The job that is about to replace the list."""
    return jobs.unfinished().filter(kind__in=_KINDS).first()


def last_step() -> Step | None:
    """Its note says what was recommended, why nothing could be, or why it failed."""
    finished = Job.objects.filter(kind__in=_KINDS, finished_at__isnull=False)
    job = finished.order_by("finished_at", "id").last()
    steps = job.finished_steps if job else []
    return next((step for step in steps if step.name == Step.Name.PRICES), None)
