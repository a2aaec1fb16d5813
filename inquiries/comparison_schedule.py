"""When the classifiers are compared."""

import uuid
from datetime import timedelta

from django.utils import timezone

from inquiries.models import Inquiry, ModelReport
from resort_core.models import Job, Property, User
from resort_core.workers import jobs

_EVERY = timedelta(days=7)
# With fewer, there is surely nothing to compare.
_FEWEST = 200


def request_comparison(*, user: User) -> Job:
    """It needs no form's key: a second click finds the comparison that the first one began."""
    return _unless_running(f"comparison:{uuid.uuid4()}", Job.Reason.BY_HAND, user)


def request_due_comparison() -> None:
    fresh = ModelReport.objects.filter(made_at__gt=timezone.now() - _EVERY, findings__has_key="rows")
    if not fresh.exists() and Inquiry.objects.count() >= _FEWEST:
        # With the date as its key, one that fails is not asked for again before tomorrow.
        _unless_running(f"comparison:{Property.current().business_date}", Job.Reason.WEEKLY, None)


def running_comparison() -> Job | None:
    return jobs.unfinished().filter(kind=Job.Kind.COMPARISON).first()


def _unless_running(key: str, reason: Job.Reason, user: User | None) -> Job:
    return running_comparison() or jobs.request(kind=Job.Kind.COMPARISON, key=key, reason=reason, user=user)
