"""The nightly job's steps. Importing this loads the numerical libraries."""

import time

from forecasting.forecast_run import publish_forecast
from inquiries import scorer_runs
from inquiries.comparison_schedule import request_due_comparison
from inquiries.queue import to_score
from resort.workflows.nightly_schedule import request_run
from resort_core import jobs
from resort_core.models import Job, Property
from resort_core.progress import Progress
from resort_core.refusals import Refusal
from resort_core.text import plural
from resort_core.wording import Phrase, Sentences


def run_nightly(job: Job, progress: Progress) -> None:
    """A step that fails leaves its last result in place, and does not keep the others from running."""
    steps = {
        "Occupancy forecast": lambda: publish_forecast().basis,
        "Inquiry model": scorer_runs.retrain,
        "Inquiry scores": _rescore,
    }
    for index, (name, step) in enumerate(steps.items()):
        progress(name, index / len(steps))
        started = time.monotonic()
        failed = False
        try:
            note = step()
        except Exception as error:
            note = jobs.describe(error)
            failed = True
        job.steps.append(
            {"name": name, "seconds": time.monotonic() - started, "note": note, "failed": failed}
        )
    request_due_comparison()
    failures = Sentences(
        Phrase("{step} failed: {note}", step=step["name"], note=step["note"])
        for step in job.steps
        if step["failed"]
    )
    if failures:
        raise Refusal("nightly_steps_failed", "{failures}", failures=failures)


def _rescore() -> str:
    count = scorer_runs.score(to_score(Property.current()))
    return f"{plural(count, 'open inquiry', 'open inquiries')} scored."


def run_comparison(job: Job, progress: Progress) -> None:
    """A new choice is trained at once, so that the model page and the queue tell of the same model."""
    before = scorer_runs.chosen_recipe()
    scorer_runs.compare(progress)
    if scorer_runs.chosen_recipe() != before:
        request_run(reason=Job.Reason.NEW_CLASSIFIER)
