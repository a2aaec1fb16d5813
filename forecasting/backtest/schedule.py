"""Asking for a backtest, and how things stand."""

import uuid
from contextlib import suppress

from django.db import transaction

from forecasting.backtest.plan import plan_backtest
from forecasting.models import Backtest
from resort_core.models import Job, Property, User
from resort_core.refusals import Refusal
from resort_core.workers import jobs


def request_backtest(*, reason: Job.Reason, user: User | None) -> Job:
    """It needs no form's key: a second click finds the run that the first one began."""
    # A history that cannot be tested is refused at once, and not by a worker.
    plan_backtest(Property.current())
    with transaction.atomic():
        # So that two requests at once cannot both find that none is under way.
        Property.objects.select_for_update().get()
        return jobs.unfinished().filter(kind=Job.Kind.BACKTEST).first() or jobs.request(
            kind=Job.Kind.BACKTEST, key=f"backtest:{uuid.uuid4()}", reason=reason, user=user
        )


def renew_backtest(*, reason: Job.Reason, user: User | None) -> None:
    """For when the history has changed. A run that is under way starts again."""
    Backtest.objects.update(is_outdated=True)
    # The page says why a history cannot be tested.
    with suppress(Refusal):
        request_backtest(reason=reason, user=user)


def why_not_possible(hotel: Property) -> Refusal | None:
    try:
        plan_backtest(hotel)
    except Refusal as refusal:
        return refusal
    return None


def last_job() -> Job | None:
    return Job.objects.filter(kind=Job.Kind.BACKTEST).order_by("id").last()


def first_figures(job: Job) -> Backtest | None:
    """Of a run that is under way, once it has any."""
    return Backtest.objects.filter(job=job, is_outdated=False).exclude(stored_predictions=[]).first()


def last_result() -> Backtest | None:
    return Backtest.objects.filter(job__state=Job.State.DONE).select_related("job").order_by("id").last()
