"""All that the network is told of a night at a lead. It is only what was known at the time.

The stored weights fit these columns alone. After any change to one of them, run `make pretrain`.
"""

from typing import NamedTuple

import numpy as np

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.pretrained.books_and_pace import ceiling, own_books, pace
from forecasting.methods.pretrained.hotel_curves import HotelCurves
from forecasting.methods.pretrained.like_nights import like_nights
from forecasting.methods.pretrained.nights_at_lead import Columns, NightsAtLead
from forecasting.methods.pretrained.running_means import RunningMeans
from forecasting.methods.pretrained.simple_forecasts import SimpleForecasts

# The network has never been asked with fewer past nights whose curve is known.
FEWEST_CURVES = 14
# The lead up to which the books of all coming nights are read.
FURTHEST_READ = 101

_LARGEST = 6
# Of `HotelCurves.marks`, those that also tell of the nights just over.
_LASTING_MARKS = [0, 5, 6, 7, 8]


class Inputs(NamedTuple):
    """One row for each night."""

    table: Floats
    # In rooms: the unit of the network's answer, and the simple forecast that it corrects.
    scale: Floats
    first_guess: Floats


def inputs(hotel: HotelCurves, nights: Integers, lead: int) -> Inputs:
    view = NightsAtLead(hotel, nights, lead)
    simple = SimpleForecasts(view)
    regressions, first_guess = simple.regressions()
    parts = [
        own_books(view),
        ceiling(view),
        pace(view),
        like_nights(view),
        simple.rules_of_thumb(),
        simple.nights_with_like_books(),
        regressions,
        _calendar(view),
        _size_and_lead(view, first_guess),
    ]
    rooms = np.array([column for part in parts for column in part.rooms])
    plain = np.array([column for part in parts for column in part.plain])
    table = np.vstack([rooms / view.scale, plain]).T
    return Inputs(table.clip(-_LARGEST, _LARGEST).astype(np.float32), view.scale, first_guess)


def _calendar(view: NightsAtLead) -> Columns:
    marks = view.hotel.marks[view.night].T
    last_year = view.asked - YEAR
    lately = RunningMeans([*marks[_LASTING_MARKS]], np.ones_like(view.is_usual)).lately(view.origin, 7, 28)
    plain = [
        *np.eye(7)[:, view.hotel.calendar.weekday[view.asked]],
        *marks[:, view.asked],
        *(marks[:, np.maximum(last_year, 0)] * (last_year >= 0)),
        *np.concatenate(lately.of),
        view.like_last_year[view.asked] != last_year,
    ]
    return Columns(plain=plain)


def _size_and_lead(view: NightsAtLead, first_guess: Floats) -> Columns:
    lead = np.full(len(view.asked), view.lead)
    size = [np.log(view.scale) - 4, np.log(view.scale / view.hotel.rooms)]
    return Columns([first_guess], [*size, np.log(lead) - 3, np.minimum(lead, 120) / 60, 1 / lead])
