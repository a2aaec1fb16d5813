"""The market's laws, which only the ceiling is told. They say nothing of any single guest."""

from dataclasses import dataclass

import numpy as np

from benchmarks.prices.market import demand as laws
from benchmarks.prices.market.hotel import NIGHTS, REFERENCE, Floats, Integers, stay_totals


@dataclass(frozen=True)
class Truth:
    demand: laws.Demand
    elasticity: float

    def requests(self, first_day: int, end_day: int = NIGHTS) -> Floats:
        """Expected from `first_day` until before `end_day`, by room type, arrival and nights less one."""
        arrival = np.arange(NIGHTS)[:, None]
        from_first = laws.share_asked_within(arrival - first_day + 1, self.demand.lead_scale)
        from_end = laws.share_asked_within(arrival - end_day + 1, self.demand.lead_scale)
        return self.demand.requests * (from_first - from_end)

    def share_who_book(self, price: Floats) -> Floats:
        """Of each entry of `requests`, at a calendar of prices."""
        stays = np.nonzero(self.demand.requests)
        room_type, arrival, length = stays
        asked = stay_totals(price, room_type, arrival, length + 1)
        reference = stay_totals(REFERENCE, room_type, arrival, length + 1)
        shares = np.zeros_like(self.demand.requests)
        shares[stays] = laws.share_who_book(asked / reference, self.elasticity)
        return shares

    def share_who_come(self, booked_on: Integers, arrival: Integers, today: Integers | int) -> Floats:
        """Of the bookings that stand on the morning of `today`. For new ones, that is `booked_on`."""
        lead = arrival - booked_on
        cancel = laws.share_who_cancel(lead)
        passed = np.clip((today - 1 - booked_on) / np.maximum(lead, 1), 0, 1)
        return (1 - cancel) / (1 - cancel * laws.share_of_cancellations_by(passed))
