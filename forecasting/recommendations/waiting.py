"""How much of the list waits for a decision, in one query, for the pages that point at it."""

from datetime import date
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, Sum

from forecasting.models import LockedNight, Recommendation
from reservations.models import RateDay


def waiting(today: date) -> dict[str, Any]:
    """Its `nights` and its `gain`. Locked nights, and prices that have changed since, are not counted."""
    same_price = RateDay.objects.filter(
        date=OuterRef("night"),
        room_type=OuterRef("room_type"),
        plan=OuterRef("run__plan_id"),
        price=OuterRef("price_now"),
    )
    rows = Recommendation.objects.filter(state=Recommendation.State.OPEN, night__gte=today)
    rows = rows.filter(Q(kind=Recommendation.Kind.MIN_STAY) | Exists(same_price))
    rows = rows.exclude(night__in=LockedNight.objects.values("night"))
    return rows.aggregate(nights=Count("night", distinct=True), gain=Sum("gain"))
