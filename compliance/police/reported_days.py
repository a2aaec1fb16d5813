"""Who has been reported, and for which days."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Max, QuerySet

from compliance.models.police import PoliceReport


def standing_reports() -> QuerySet[PoliceReport]:
    return PoliceReport.objects.filter(taken_back_at=None)


def reported_at(occupant_ids: Iterable[int]) -> dict[int, datetime]:
    """When each was last reported. Those who were not are left out."""
    reports = standing_reports().filter(occupant__in=occupant_ids)
    return dict(reports.values_list("occupant").annotate(Max("batch__made_at")))
