"""Storing uploaded series, and asking for studies."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db import transaction

from forecasting.methods.series.points import Points
from forecasting.models import Series, Study
from forecasting.series.reading import FileSeries
from resort.core import audit, jobs
from resort.core.errors import Refusal
from resort.core.models import Job, User

MAX_STORED = 500


@transaction.atomic
def store_series(
    found: list[FileSeries], *, kind: str, is_known_ahead: bool, replaces: bool, user: User
) -> list[Series]:
    """All or nothing. A series is replaced whole: two Google Trends exports have different scales."""
    wanted = {points.name: points for points in _with_variables(found)}
    if (known := Series.objects.filter(name__in=wanted).first()) and not replaces:
        raise Refusal(f"There is a series “{known}” already.", field="replaces")
    if len(wanted) + Series.objects.exclude(name__in=wanted).count() > MAX_STORED:
        raise Refusal(f"At most {MAX_STORED} series can be stored.")
    stored = []
    for name, points in wanted.items():
        fields = {
            "kind": kind,
            "is_known_ahead": is_known_ahead,
            "frequency": points.frequency,
            "first": min(points.values),
            "last": max(points.values),
            "values": {day.isoformat(): value for day, value in points.values.items()},
        }
        stored.append(Series.objects.update_or_create(name=name, defaults=fields)[0])
        audit.record(stored[-1], "Uploaded", user=user)
    return stored


def _with_variables(found: list[FileSeries]) -> Iterable[Points]:
    """A variable that is the same for all the file's series is stored once."""
    for series in found:
        yield series.points
        for variable in series.variables:
            is_shared = all(variable in other.variables for other in found)
            yield variable if is_shared else replace(variable, name=f"{series.points.name}: {variable.name}")


@transaction.atomic
def request_study(
    *, kind: Study.Kind, title: str, question: dict[str, Any], key: object, user: User | None
) -> Study:
    job = jobs.request(kind=Job.Kind.STUDY, key=f"study:{key}", reason=title[:200], user=user)
    return Study.objects.get_or_create(
        job=job, defaults={"kind": kind, "title": title, "question": question}
    )[0]
