"""The risk of each overbooking limit, from what the cancellation model expects to fall through late.

A limit holds up to the day of arrival. So a room that is cancelled early is simply sold again, and only
those that fall through late, and that nobody books after that, make room for an overbooked guest.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy.special import pdtr

from forecasting.methods.booking_history import YEAR, History
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.events_and_crises import usual_nights
from forecasting.methods.overbooking_risk import HIGHEST_LIMIT, LATE_DAYS, NEARLY_FULL, OverbookingRisk


def overbooking_risks(
    history: History, cancellations: Cancellations, sizes: Mapping[int, int]
) -> Iterator[OverbookingRisk]:
    """For each room type, of which `sizes` has the rooms, from its nearly full nights of two years."""
    if not cancellations.is_learnt:
        return
    usual = usual_nights(history)
    usual = usual[usual > history.today - 2 * YEAR]
    kept_from_eve, kept_from_week = cancellations.chances_at(history, 1, LATE_DAYS)
    for type_id, rooms in sizes.items():
        is_of_type = (history.nights.room_type == str(type_id)).to_numpy()
        nights = usual[history.curves(is_of_type)[usual, LATE_DAYS] >= NEARLY_FULL * rooms]
        if not len(nights):
            yield OverbookingRisk(type_id)
            continue
        # A party's rooms fall through together, or not at all, so they count as one.
        counted = is_of_type / history.party
        lost = history.curves(counted * (1 - kept_from_week))[nights, LATE_DAYS]
        lost_on_the_day = history.curves(counted * (1 - kept_from_eve))[nights, 1]
        booked_late = history.curves(is_of_type & (history.booked_ahead < LATE_DAYS))[nights, 0]
        # A no-show's room is known too late to be sold again that night.
        freed = np.maximum(lost - booked_late, lost_on_the_day).clip(min=0)
        # A limit of n leaves a guest without a room if fewer than n rooms come free.
        risks = pdtr(np.arange(HIGHEST_LIMIT)[:, None], freed).mean(axis=1)
        yield OverbookingRisk(
            type_id=type_id,
            nights=len(nights),
            lost=float(np.maximum(lost, lost_on_the_day).mean()),
            freed=float(freed.mean()),
            risks=risks.round(4).tolist(),
        )
