"""When the classifiers are compared."""

import uuid
from datetime import timedelta

from django.utils import timezone

from inquiries.models import Inquiry, ModelReport
from resort_core import jobs
from resort_core.models import Job, Property, User

_EVERY = timedelta(days=7)
# With fewer, there is surely nothing to compare.
_FEWEST = 200


def request_comparison(*, user: User | None, key: str = "") -> Job:
    reason = Job.Reason.BY_HAND if user else Job.Reason.WEEKLY
    return running_comparison() or jobs.request(
        kind=Job.Kind.COMPARISON, key=f"comparison:{key or uuid.uuid4()}", reason=reason, user=user
    )


def request_due_comparison() -> None:
    fresh = ModelReport.objects.filter(made_at__gt=timezone.now() - _EVERY, findings__has_key="rows")
    if not fresh.exists() and Inquiry.objects.count() >= _FEWEST:
        request_comparison(user=None, key=str(Property.current().business_date))


def running_comparison() -> Job | None:
    return jobs.unfinished().filter(kind=Job.Kind.COMPARISON).first()
