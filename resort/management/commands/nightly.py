"""`resort nightly`"""

import time
from typing import Any

from django.core.management import CommandError

from resort.management.base import ResortCommand, require_current_database
from resort.workflows.nightly_schedule import request_run
from resort.workflows.nightly_steps import run_nightly
from resort_core.models import Job
from resort_core.workers import jobs


class Command(ResortCommand):
    help = "Retrains the forecaster and the inquiry scorer now. Needs no worker."

    def handle(self, *args: Any, **given: Any) -> None:
        require_current_database()
        job = request_run(reason=Job.Reason.BY_COMMAND)
        with self.progress() as progress:
            progress("Running the nightly job", 0)
            jobs.run(job, run_nightly)
            # A worker may have got there first, or be busy with an earlier run.
            while not job.is_finished:
                time.sleep(0.5)
                jobs.run(job, run_nightly)
        for step in job.finished_steps:
            self.stdout.write(f"{step.name.label} ({step.seconds:.1f} s): {step.note}")
        if job.error:
            raise CommandError(job.error)
