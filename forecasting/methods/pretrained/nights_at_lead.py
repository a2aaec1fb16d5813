"""All of a hotel's nights as they stood at one lead, and the ones that are to be forecast from there."""

from dataclasses import dataclass, field

import numpy as np
from scipy.ndimage import maximum_filter1d

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.pretrained.hotel_curves import NEIGHBOURS, HotelCurves
from forecasting.methods.pretrained.running_means import RunningMeans

# A night is full if it sold this share of the most that the weeks up to it did.
_FULL = 0.95


@dataclass
class Columns:
    """Inputs of the network, each with one value for each asked night. Factors bring them to a like size."""

    # These are divided by the hotel's scale.
    rooms: list[Floats] = field(default_factory=list)
    plain: list[Floats] = field(default_factory=list)


class NightsAtLead:
    """The arrays run over all nights up to the last asked one, each seen `lead` days before it.

    Only `sold` and `pickup` tell of later days, so those may be read for no night after an origin.
    """

    def __init__(self, hotel: HotelCurves, asked: Integers, lead: int) -> None:
        self.hotel = hotel
        self.lead = lead
        self.asked = asked
        self.origin = asked - lead
        self.night = np.arange(asked.max() + 1)
        self.day = self.night - lead
        self.capacity = hotel.capacity[self.night]
        self.is_usual = hotel.is_usual[self.night]
        self.has_curve = hotel.has_curve[self.night]
        self.first_curve = int(hotel.has_curve.argmax())
        self.sold = hotel.sold[self.night].astype(float)
        self.firm = hotel.seen(self.day, lead).astype(float)
        self.pickup = self.sold - self.firm
        self.week = hotel.seen_between(self.day, lead - 3, lead + 3)
        self.month = hotel.seen_between(self.day, lead - NEIGHBOURS, lead + NEIGHBOURS)
        self.pace = self.week - hotel.seen_between(self.day - 21, lead + 18, lead + 24)
        self.last_same_weekday = self.night - 7 * -(-lead // 7)
        self.like_last_year = self.night - hotel.calendar.days_to_last_year[self.night]

        # The rest has one value for each asked night.
        self.fullest_nearby = hotel.most_between(self.origin, lead - NEIGHBOURS, lead + NEIGHBOURS)
        fullest = np.maximum(self.most_sold(YEAR + 7)[self.origin], self.fullest_nearby)
        # What counts as a full house here. A hotel may never come near its number of rooms.
        self.scale = np.maximum(fullest, max(4, 0.15 * hotel.rooms))
        # Added to both sides of a ratio, so that a few rooms do not swing it.
        self.few = 1 + 0.03 * self.scale
        is_full = self.sold >= _FULL * self.most_sold(2 * YEAR // 3)
        self.full_nights = RunningMeans([self.sold, self.sold**2], self.is_usual & is_full & (self.sold > 0))

    def most_sold(self, nights: int) -> Floats:
        """In so many nights up to each one."""
        usual = self.sold * self.is_usual
        return np.asarray(maximum_filter1d(usual, nights, origin=(nights - 1) // 2, mode="constant"))

    def log_ratio(self, one: Floats, other: Floats) -> Floats:
        return np.asarray(np.log((np.maximum(one, 0) + self.few) / (np.maximum(other, 0) + self.few)))
