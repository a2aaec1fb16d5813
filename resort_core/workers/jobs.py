"""Asking for work, and doing it at most once at a time."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from resort_core.models import Job, Pulse, User
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase
from resort_core.workers.job_locks import try_lock
from resort_core.workers.progress import Progress
from resort_core.workers.wake_up import wake_worker

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 10
_ANNOUNCE_AGAIN_AFTER = timedelta(seconds=15)
_QUEUES: dict[str, str] = {
    Job.Kind.NIGHTLY: "training",
    Job.Kind.PRICES: "training",
    Job.Kind.COMPARISON: "training",
    Job.Kind.STUDY: "training",
    Job.Kind.BACKTEST: "training",
    Job.Kind.IMPORT: "general",
    Job.Kind.BACKUP: "general",
    Job.Kind.MONTH_END: "general",
}

Handler = Callable[[Job, Progress], None]


class Postponed(Exception):
    """A handler raises this to put its job back among the waiting. A later tick announces it again."""


def request(
    *, kind: Job.Kind, key: str, reason: Job.Reason, user: User | None = None, **arguments: object
) -> Job:
    """The job with that key, new or not."""
    job, is_new = Job.objects.get_or_create(
        key=key, defaults={"kind": kind, "reason": reason, "requested_by": user, "arguments": arguments}
    )
    if is_new:
        _announce(job)
    return job


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING]).order_by("id")


def announce_unfinished() -> None:
    """Makes up for lost messages and dead workers. A job that is alive ignores the call."""
    for job in unfinished().filter(announced_at__lt=timezone.now() - _ANNOUNCE_AGAIN_AFTER):
        Job.objects.filter(pk=job.pk).update(announced_at=timezone.now())
        _announce(job)


def run(job: Job, handler: Handler) -> None:
    """Returns at once if the job is finished, or if one of its kind is running now."""
    with try_lock(f"job-{job.kind}") as held:
        job.refresh_from_db()
        if not held or job.is_finished:
            return
        # A job marked as running whose lock was free has lost its worker.
        if job.attempts >= MAX_ATTEMPTS:
            died = Refusal(
                "worker_died",
                "Its worker died {times} times. The machine may be short of memory.",
                times=MAX_ATTEMPTS,
            )
            _finish(job, died)
        else:
            _attempt(job, handler)
    if following := unfinished().filter(kind=job.kind).exclude(pk=job.pk).first():
        _announce(following)


def give_way(job: Job) -> None:
    """For a long job that can go on later: it is postponed if one of another kind waits for its worker."""
    others = [kind for kind, queue in _QUEUES.items() if queue == _QUEUES[job.kind] and kind != job.kind]
    if Job.objects.filter(kind__in=others, state=Job.State.WAITING).exists():
        raise Postponed


def is_training() -> bool:
    """Whether a live worker is busy with a job of the training queue."""
    running = Job.objects.filter(state=Job.State.RUNNING).values_list("kind", flat=True)
    for kind in set(running):
        with try_lock(f"job-{kind}") as is_free:
            if not is_free and _QUEUES[kind] == "training":
                return True
    return False


def has_no_worker(job: Job) -> bool:
    """Whether the job needs the training worker, and that shows no sign of life."""
    if job.is_finished or _QUEUES[job.kind] != "training":
        return False
    pulse = Pulse.objects.filter(queue="training").first()
    return not (pulse and pulse.is_recent) and not is_training()


def as_refusal(error: Exception) -> Refusal:
    """For the status page. An unexpected error also goes to the log, with its traceback."""
    if isinstance(error, Refusal):
        return error
    logger.error("A job failed", exc_info=error)
    return Refusal("job_crashed", "{error}: {message}", error=type(error).__name__, message=str(error))


def _announce(job: Job) -> None:
    wake_worker("run_job", job.pk, queue_name=_QUEUES[job.kind])


def _attempt(job: Job, handler: Handler) -> None:
    job.state = Job.State.RUNNING
    job.started_at = timezone.now()
    job.steps = []
    job.attempts += 1
    job.save()
    try:
        handler(job, _progress_of(job))
    except Postponed:
        job.state = Job.State.WAITING
        # Attempts count the workers that died of it.
        job.attempts -= 1
        job.save()
    except Exception as error:
        _finish(job, as_refusal(error))
    else:
        _finish(job, None)


def _finish(job: Job, failure: Refusal | None) -> None:
    job.state = Job.State.FAILED if failure else Job.State.DONE
    job.failure = stored_phrase(failure) if failure else None
    job.finished_at = timezone.now()
    job.save()


def _progress_of(job: Job) -> Progress:
    saved_at = 0.0

    def save(stage: str, share: float) -> None:
        nonlocal saved_at
        if stage != job.stage or time.monotonic() - saved_at > 0.5:
            job.stage = stage
            job.percent = round(100 * share)
            saved_at = time.monotonic()
            job.save(update_fields=["stage", "percent", "steps"])

    return save
