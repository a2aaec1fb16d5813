"""A history's booking curves, with each room weighted by its chance of being slept in."""

from functools import cached_property

import numpy as np

from forecasting.methods.blocks import expected_from_blocks
from forecasting.methods.booking_history import Flags, Floats, History, Integers
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.events_and_crises import unusual_nights, usual_nights
from forecasting.methods.night_calendar import night_calendar
from forecasting.methods.pretrained.hotel_curves import MOST_ROOMS, HotelCurves
from forecasting.methods.school_holidays import school_holidays

_SMALLEST_GROUP = 5


class WeightedBooks:
    """Tables of nights by leads, in rooms."""

    def __init__(self, history: History, cancellations: Cancellations) -> None:
        self.history = history
        self.calendar = night_calendar(history.country, history.dates)
        self.school_holidays = school_holidays(history)
        self.is_single = history.party < _SMALLEST_GROUP
        self._kept, self.single = cancellations.weighted_curves(
            history, np.ones_like(self.is_single), self.is_single
        )
        self.from_blocks = expected_from_blocks(history)
        self.firm = self._kept + self.from_blocks
        # So many of the hotel's rooms are one room to the pretrained network.
        self.unit = max(history.rooms / MOST_ROOMS, 1)

    def sure_to_stay(self, nights: Integers, leads: Integers) -> Floats:
        """The books, less three times the cancellations that are expected."""
        books = self.history.books[nights, leads]
        kept = self._kept[nights, leads]
        capacity = self.history.capacity[nights]
        # A night that lost rooms after it was booked has more guests than it can take.
        is_overbooked = (capacity < self.history.rooms) & (kept >= capacity)
        return np.where(is_overbooked, capacity, books - 3 * (books - kept))

    @cached_property
    def curves(self) -> HotelCurves:
        history = self.history
        nights: Integers = np.arange(history.length)
        has_curve = np.isin(nights, usual_nights(history))
        # Nights without booking dates still tell what was sold.
        is_undated = np.isin(nights, history.past_nights) & ~np.isin(nights, history.training_nights)
        return HotelCurves(
            rooms=min(history.rooms, MOST_ROOMS),
            capacity=history.capacity / self.unit,
            books=self._for_the_network(history.books + self.from_blocks, is_undated),
            firm=self._for_the_network(self.firm, is_undated),
            is_usual=has_curve | (is_undated & ~unusual_nights(history)),
            has_curve=has_curve,
            calendar=self.calendar,
            school_holidays=self.school_holidays,
        )

    def _for_the_network(self, curves: Floats, is_undated: Flags) -> Floats:
        """Leads by nights, without what the network has not met in simulated hotels."""
        history = self.history
        table = np.array(curves.T, order="C")
        # A night without booking dates seems sold on the day. It gets the usual curve instead.
        dated = table[:, history.training_nights].sum(axis=1)
        if dated[0]:
            table[:, is_undated] = np.outer(dated / dated[0], table[0, is_undated])
        # A night may have been booked first and lost its rooms afterwards.
        most = np.where(history.capacity < history.rooms, history.capacity, np.inf)
        return np.asarray(np.minimum(table, most) / self.unit)
