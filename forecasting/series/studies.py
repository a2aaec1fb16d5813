"""Asking for a study, its limits, and which studies rest on a series or an event."""

import json
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from django.db import transaction

from forecasting.models import Event, Series, Study
from resort_core.models import Job, User
from resort_core.workers import jobs

MAX_HORIZON = 365
MAX_VARIABLES = 12


@transaction.atomic
def request_study(
    *, kind: Study.Kind, title: str, question: dict[str, Any], key: object, user: User | None
) -> Study:
    """The same form again is the same study. Changed after going back, it is another.

    It needs no `do_once`, which refuses a changed form: every job has a unique key, and that finds a repeat.
    """
    asked = uuid5(NAMESPACE_OID, json.dumps([key, question], default=str, sort_keys=True))
    job = jobs.request(kind=Job.Kind.STUDY, key=f"study:{asked}", reason=Job.Reason.BY_HAND, user=user)
    study, _ = Study.objects.get_or_create(
        job=job, defaults={"kind": kind, "title": title, "question": question}
    )
    return study


def studies_using(record: Series | Event) -> list[Study]:
    """They keep their results without it, but cannot be run again."""
    key = f"upload:{record.pk}" if isinstance(record, Series) else f"event:{record.name}"
    return [study for study in Study.objects.defer("findings").order_by("-id") if key in _keys_in(study)]


def _keys_in(study: Study) -> list[str]:
    question = study.question
    series = question["series"] if study.kind == Study.Kind.SCENARIO else [question["series"]]
    changed = [change["variable"] for change in question.get("changes", ())]
    return [*series, *question["variables"], *changed]
