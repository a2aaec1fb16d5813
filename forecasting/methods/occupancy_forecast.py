"""`auto`: the forecast that the nightly job publishes, and what it says it rests on."""

from collections.abc import Mapping

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import YEAR, Floats, History
from forecasting.methods.events_and_crises import usual_nights
from forecasting.methods.overbooking_risk import OverbookingRisk
from forecasting.methods.remarks import Remark
from forecasting.methods.school_holidays import school_holidays_remark
from forecasting.methods.thin_history import MIN_TRAINING_NIGHTS, from_thin_history, thin_history_remarks


class OccupancyForecaster:
    def __init__(self, history: History) -> None:
        self._members = None
        if len(history.training_nights) >= MIN_TRAINING_NIGHTS:
            # torch takes seconds to load, which a new property should not wait for.
            from forecasting.methods.members import Members

            self._members = Members(history)
            self.remarks = _remarks(history, self._members.requests_and_searches.remark)
        else:
            self.remarks = thin_history_remarks(history)
        self.basis = " ".join(map(str, self.remarks))

    def forecast(self, history: History, horizon: int) -> Forecast:
        if not self._members:
            return from_thin_history(history, horizon)
        return self._members.forecast(history, horizon)

    def chance_today(self, history: History) -> Floats:
        """Each row's chance of being kept. With too little to learn from, no cancellation is expected."""
        if not self._members:
            return history.is_kept.astype(np.float64)
        return self._members.cancellations.chance_today(history)

    def overbooking_risks(self, history: History, sizes: Mapping[int, int]) -> list[OverbookingRisk]:
        if not self._members:
            return []
        # A new property need not wait for scikit-learn either.
        from forecasting.methods.late_cancellations import overbooking_risks

        return list(overbooking_risks(history, self._members.cancellations, sizes))


def _remarks(history: History, on_requests: Remark | None) -> list[Remark]:
    learnt = Remark(
        "pickup_learnt",
        "The rooms on the books, less expected cancellations, plus pickup learnt from simulated hotels "
        "and from {nights:,} of your past nights.",
        nights=len(usual_nights(history)),
    )
    remarks = [learnt]
    if len(history.training_nights) < YEAR:
        remarks.append(
            Remark("under_a_year", "That is less than a year, so the seasons still to come are not known.")
        )
    return [*remarks, *filter(None, (school_holidays_remark(history), on_requests))]
