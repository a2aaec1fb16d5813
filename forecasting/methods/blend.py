"""How much each member counts: the pretrained network, its tuned copy, and the hotel's own learners."""

import numpy as np

from forecasting.methods.booking_history import Floats, Integers

# The members are compared over so many coming nights, so no forecast is made for fewer.
COMPARED_NIGHTS = 56
# Of each of the hotel's own learners.
_MOST_WEIGHT = 0.35
# In half-widths of the network's interval: the distance at which a learner has lost half its weight.
_TOO_FAR = 0.5
_FULLY_TUNED_FROM = 21


def tuned_by_lead(untuned: Floats, tuned: Floats, leads: Integers) -> Floats:
    """The next few nights are nearly settled, and tuning only adds noise to them."""
    share = np.minimum(np.log(leads) / np.log(_FULLY_TUNED_FROM), 1)
    return np.asarray(untuned + share * (tuned - untuned))


def weight_of_own_learner(network: Floats, rooms: Floats) -> Floats:
    """For each coming night. `network` has rows for low, median and high; `rooms` is the learner's forecast.

    Such a learner knows the hotel's habits best, but it cannot follow a shift in demand. When one has come,
    it stands far from the network for weeks on end.
    """
    low, median, high = network
    distance = _over_the_weeks_before(np.abs(rooms - median))
    half_width = _over_the_weeks_before((high - low) / 2 + 0.1)
    return np.asarray(_MOST_WEIGHT / (1 + (distance / half_width / _TOO_FAR) ** 4))


def _over_the_weeks_before(by_night: Floats) -> Floats:
    """The first nights share one sum. No night's depends on how far the forecast runs."""
    sums = np.convolve(by_night, np.ones(COMPARED_NIGHTS), "valid")
    return np.pad(sums, (COMPARED_NIGHTS - 1, 0), "edge")
