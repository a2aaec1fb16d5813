"""Stores the optimiser's bid prices for the page of a group request."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np
from django.db import transaction

from forecasting.methods.booking_history import Floats, Integers
from forecasting.models import BidLadder, RecommendationSettings


def store_ladders(
    *, today: date, type_ids: Sequence[int], ladders: Floats, demand: Floats, returning: Integers
) -> None:
    """The arrays are by room type and by night from tonight on, and `ladders` then by the rooms left."""
    room_cost = RecommendationSettings.current().room_cost
    rows = []
    for row, night in np.argwhere(np.isfinite(demand)).tolist():
        rungs = ladders[row, night, 1:].round(2)
        if len(rungs) and np.isfinite(rungs).all():
            ladder = BidLadder(
                night=today + timedelta(night),
                room_type_id=type_ids[row],
                business_date=today,
                rungs=rungs[: np.count_nonzero(rungs) + 1].tolist(),
                room_cost=room_cost,
                demand=float(demand[row, night]),
                returning=max(int(returning[row, night]), 0),
            )
            rows.append(ladder)
    with transaction.atomic():
        BidLadder.objects.all().delete()
        BidLadder.objects.bulk_create(rows)
