"""On simulated hotels: the forecast's error with and without open requests and searches.

python -m benchmarks.requests_and_searches [HOTELS]
"""

import sys
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from benchmarks.simulated_demand import SimulatedHotel, day, switched
from forecasting.methods.backtest import REFIT_EVERY
from forecasting.methods.base import Forecast, Forecaster
from forecasting.methods.baselines import LastYearPickup, RecentPickup
from forecasting.methods.booking_history import Floats, History, Integers
from forecasting.methods.hotel_facts import HotelFacts
from forecasting.methods.lead_ranges import BANDS
from forecasting.methods.past_forecasts import PAST_LEADS, PastForecasts
from forecasting.methods.requests_and_searches import RequestsAndSearches

HOTELS = 6
LEAST_GAIN = 0.02
MOST_HARM = 0.005
# From twelve weeks on. Before that, few of the forecasts that were made since have met their nights.
MOST_HARM_AFTER_A_STOP = 0.02
_HORIZON = 90
_ORIGINS = range(730, 730 + 24 * 7, 7)
_FORETELL = "foretell bookings"
_NOISE = "are noise"
_JUST_STOPPED = "stopped up to 12 weeks ago"
_STOPPED = "stopped 12 to 24 weeks ago"


class CorrectedPickup:
    basis = "The mean of recent and of last year's pickup, corrected by requests and searches."

    def __init__(self, history: History) -> None:
        nights = np.repeat(history.training_nights, len(PAST_LEADS))
        leads = np.tile(PAST_LEADS, len(history.training_nights))
        past = PastForecasts(nights, leads, _pickup(history, nights, leads), history.sold[nights])
        self.member = RequestsAndSearches(history, past)

    def forecast(self, history: History, horizon: int) -> Forecast:
        nights, leads = history.ahead(horizon)
        rooms = _pickup(history, nights, leads) + self.member.correction(history, nights, leads)
        return Forecast(rooms.clip(0, history.capacity[nights]))


# What is measured. It is run with and without the requests and searches among the hotel's facts.
FORECASTER: Callable[[History], Forecaster] = CorrectedPickup


def _pickup(history: History, nights: Integers, leads: Integers) -> Floats:
    recent = RecentPickup(history).rooms(history, nights, leads)
    last_year = LastYearPickup(history).rooms(history, nights, leads)
    return np.where(np.isnan(last_year), recent, (recent + last_year) / 2).clip(0, history.capacity[nights])


def errors_of(hotel: SimulatedHotel, facts: HotelFacts) -> Floats:
    """In rooms: a row for each weekly origin in the hotel's third year, and a column for each lead."""
    end = day(_ORIGINS[-1] + _HORIZON)
    outcome = History.as_of(hotel.nights, origin=end, rooms=hotel.rooms, country="")
    errors = []
    for index, origin in enumerate(map(day, _ORIGINS)):
        history = History.as_of(hotel.nights, origin=origin, rooms=hotel.rooms, country="", facts=facts)
        if index % REFIT_EVERY == 0:
            forecaster = FORECASTER(history)
        sold = outcome.sold[outcome.index_of(origin) + 1 :][:_HORIZON]
        errors.append(np.abs(forecaster.forecast(history, _HORIZON).rooms - sold))
    return np.array(errors)


def measure(seed: int) -> Iterator[dict[str, object]]:
    hotel = SimulatedHotel(seed, _ORIGINS[-1] + _HORIZON)
    noise = hotel.twin().facts
    without = errors_of(hotel, HotelFacts())
    after_a_stop = errors_of(hotel, switched(hotel.facts, noise, day(_ORIGINS[0])))
    cases = {
        _FORETELL: (errors_of(hotel, hotel.facts), slice(None)),
        _NOISE: (errors_of(hotel, noise), slice(None)),
        _JUST_STOPPED: (after_a_stop, slice(12)),
        _STOPPED: (after_a_stop, slice(12, None)),
    }
    spans = {str(band): slice(band.first - 1, band.last) for band in BANDS if band.last <= _HORIZON}
    for case, (with_them, weeks) in cases.items():
        for leads, span in (spans | {"all": slice(None)}).items():
            errors = {"without": without[weeks, span].mean(), "with": with_them[weeks, span].mean()}
            yield {"they": case, "leads": leads, **errors}


def main(hotels: int) -> None:
    rows = pd.DataFrame([row for seed in range(hotels) for row in measure(seed)])
    rows["ratio"] = rows["with"] / rows.without
    groups = rows.groupby(["they", "leads"], sort=False)
    table = groups.mean().assign(worst=groups.ratio.max())
    print(f"Mean absolute error in rooms on {hotels} simulated hotels, and the worst hotel's ratio")
    print(table.round(3).to_string(), flush=True)
    limits = {_FORETELL: 1 - LEAST_GAIN, _NOISE: 1 + MOST_HARM, _STOPPED: 1 + MOST_HARM_AFTER_A_STOP}
    for case, limit in limits.items():
        if table.ratio[case, "all"] > limit:
            sys.exit(f"Where requests and searches {case}, the ratio is over {limit}.")


if __name__ == "__main__":
    given = sys.argv[1:] or [str(HOTELS)]
    if len(given) > 1 or not given[0].isdecimal() or not int(given[0]):
        sys.exit(__doc__)
    main(int(given[0]))
