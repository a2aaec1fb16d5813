"""The nightly job's steps. Importing this loads the numerical libraries."""

import time

from forecasting.training import publish_forecast
from inquiries import training
from inquiries.comparing import request_due_comparison
from inquiries.queue import to_score
from resort.core import jobs
from resort.core.errors import Refusal
from resort.core.models import Job, Property
from resort.core.progress import Progress
from resort.core.text import plural
from resort.workflows.nightly import request_run


def run_nightly(job: Job, progress: Progress) -> None:
    """A step that fails leaves its last result in place, and does not keep the others from running."""
    steps = {
        "Occupancy forecast": lambda: publish_forecast().basis,
        "Inquiry model": training.retrain,
        "Inquiry scores": _rescore,
    }
    for index, (name, step) in enumerate(steps.items()):
        progress(name, index / len(steps))
        started, failed = time.monotonic(), False
        try:
            note = step()
        except Exception as error:
            note, failed = jobs.describe(error), True
        job.steps.append(
            {"name": name, "seconds": time.monotonic() - started, "note": note, "failed": failed}
        )
    request_due_comparison()
    if failures := [f"{step['name']} failed: {step['note']}" for step in job.steps if step["failed"]]:
        raise Refusal(" ".join(failures))


def _rescore() -> str:
    count = training.score(to_score(Property.current()))
    return f"{plural(count, 'open inquiry', 'open inquiries')} scored."


def run_comparison(job: Job, progress: Progress) -> None:
    """A new choice is trained at once, so that the model page and the queue tell of the same model."""
    before = training.chosen_recipe()
    training.compare(progress)
    if training.chosen_recipe() != before:
        request_run(reason="The comparison chose another classifier")
