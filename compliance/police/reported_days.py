"""Who has been reported, and for which days."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import TruncDate

from compliance.models.police import PoliceReport


def standing_reports() -> QuerySet[PoliceReport]:
    """Without those of a check-in that was undone, if the guests then came on a later day."""
    is_outdated = Q(
        arrival__lt=F("stay__arrival"),
        stay__checked_in_at__isnull=False,
        batch__made_at__date__lt=TruncDate("stay__checked_in_at"),
    )
    return PoliceReport.objects.filter(~is_outdated, taken_back_at=None)


def reported_at(occupant_ids: Iterable[int]) -> dict[int, datetime]:
    """When each was last reported. Those who were not are left out."""
    reports = standing_reports().filter(occupant__in=occupant_ids)
    return dict(reports.values_list("occupant").annotate(Max("batch__made_at")))
