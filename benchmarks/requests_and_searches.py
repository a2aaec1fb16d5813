"""On simulated hotels: the forecast's error with and without open requests and searches.

python -m benchmarks.requests_and_searches [HOTELS]
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.simulated_demand import SimulatedHotel, day, switched
from forecasting.methods.backtest import REFIT_EVERY
from forecasting.methods.booking_history import Floats, History
from forecasting.methods.hotel_facts import HotelFacts
from forecasting.methods.lead_ranges import BANDS
from forecasting.methods.members import Members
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


def errors_of(hotel: SimulatedHotel, cases: Sequence[HotelFacts]) -> Floats:
    """In rooms, for each case: a row for each weekly origin in the third year, and a column for each lead.

    The correction is added last, so the other members are fitted once for all cases.
    """
    known_on = partial(History.as_of, hotel.nights, rooms=hotel.rooms, country="")
    outcome = known_on(origin=day(_ORIGINS[-1] + _HORIZON))
    errors = []
    for index, origin in enumerate(map(day, _ORIGINS)):
        plain = known_on(origin=origin)
        histories = [known_on(origin=origin, facts=facts) for facts in cases]
        if index % REFIT_EVERY == 0:
            others = Members(plain)
            fitted = [RequestsAndSearches(history, others.past_forecasts) for history in histories]
        corrections = [
            member.correction(history, *history.ahead(_HORIZON))
            for member, history in zip(fitted, histories, strict=True)
        ]
        rooms = (others.forecast(plain, _HORIZON).rooms + np.array(corrections)).clip(0, hotel.rooms)
        errors.append(np.abs(rooms - outcome.sold[outcome.index_of(origin) + 1 :][:_HORIZON]))
    return np.array(errors).swapaxes(0, 1)


def measure(seed: int) -> Iterator[dict[str, object]]:
    hotel = SimulatedHotel(seed, _ORIGINS[-1] + _HORIZON)
    noise = hotel.twin().facts
    stopping = switched(hotel.facts, noise, day(_ORIGINS[0]))
    without, foretold, with_noise, stopped = errors_of(hotel, [HotelFacts(), hotel.facts, noise, stopping])
    cases = {
        _FORETELL: (foretold, slice(None)),
        _NOISE: (with_noise, slice(None)),
        _JUST_STOPPED: (stopped, slice(12)),
        _STOPPED: (stopped, slice(12, None)),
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
