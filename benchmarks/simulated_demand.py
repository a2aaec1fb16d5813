"""A simulated hotel with its guests' requests and searches. Days count from `START`."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property

import numpy as np
import pandas as pd

from forecasting.methods.booking_history import HORIZON, Integers, nights_frame
from forecasting.methods.hotel_facts import HotelFacts, OpenRequest, Searches

START = date(2022, 1, 3)
# Monday to Sunday.
_ARRIVAL_DAYS = np.array([0.8, 0.7, 0.75, 0.95, 1.3, 1.45, 1.05])
_LENGTHS = (1, 2, 2, 3, 3, 4, 5, 7)
_CANCELS = 0.12
# Of the guests who book, the shares that send a request first, and that use the site.
_ASKS = 0.4
_USES_SITE = 0.5
# The chances of requests are drawn from this beta distribution, so that one in five books.
_CHANCES = (1.5, 6.0)
# Of the visitors who search, one in twenty books.
_LOOKERS_PER_BOOKER = 19
# How long guests look, on average, before they book or give up.
_DAYS_TO_DECIDE = 7


@cache
def day(number: int) -> date:
    return START + timedelta(int(number))


@dataclass(frozen=True)
class _Wishes:
    arrival: Integers
    departure: Integers
    # When the guest begins to look, and when they book or give up.
    first_day: Integers
    last_day: Integers


class SimulatedHotel:
    """Seasons and weekdays repeat. Good and bad spells do not, and only its guests know of them."""

    def __init__(self, seed: int, days: int, spells_seed: int = 0) -> None:
        habits = np.random.default_rng(seed)
        self.rooms = int(habits.integers(30, 90))
        self._mean_lead = habits.uniform(25, 60)
        self._days = days
        self._seed = seed
        self._random = np.random.default_rng([seed, spells_seed + 1])
        arrivals = np.arange(days + HORIZON)
        season = 0.62 + 0.2 * np.sin(2 * np.pi * (arrivals / 365.25 + habits.random()))
        shocks = self._random.normal(0, 0.11, len(arrivals))
        spells = np.convolve(shocks, 0.88 ** np.arange(60))[: len(arrivals)]
        self._demand = self.rooms / np.mean(_LENGTHS) * season * _ARRIVAL_DAYS[arrivals % 7] * np.exp(spells)
        self._bookers = self._wishes(1)
        self._is_cancelled = self._random.random(len(self._bookers.arrival)) < _CANCELS
        self._cancelled_on = self._random.integers(self._bookers.last_day, self._bookers.arrival + 1)

    def twin(self) -> "SimulatedHotel":
        """With the same seasons, but other spells and other guests. Its requests are noise to this one."""
        return SimulatedHotel(self._seed, self._days, spells_seed=1)

    @cached_property
    def nights(self) -> pd.DataFrame:
        """Whoever finds the hotel full is turned away."""
        guests = self._bookers
        taken = np.zeros(len(self._demand) + max(_LENGTHS))
        nights = []
        stays = []
        for stay in np.argsort(guests.last_day, kind="stable"):
            span = range(guests.arrival[stay], guests.departure[stay])
            if taken[span.start : span.stop].max() >= self.rooms:
                continue
            taken[span.start : span.stop] += not self._is_cancelled[stay]
            booked_on = day(guests.last_day[stay])
            released_on = day(self._cancelled_on[stay]) if self._is_cancelled[stay] else None
            nights += [(stay, day(night), booked_on, released_on, 100, "") for night in span]
            stays.append((stay, day(span.start), day(span.stop), 2, 0, 0, True, "", "", "", "", False))
        return nights_frame(nights, stays)

    @cached_property
    def facts(self) -> HotelFacts:
        """For all its days. A forecaster must not read beyond its own."""
        bookers_shape, others_shape = _CHANCES
        others = self._wishes(_ASKS * others_shape / bookers_shape)
        requests = [
            *self._requests(self._bookers, _ASKS, (bookers_shape + 1, others_shape)),
            *self._requests(others, 1, (bookers_shape, others_shape + 1), days_to_notice=7),
        ]
        lookers = self._wishes(_USES_SITE * _LOOKERS_PER_BOOKER)
        searches = [*self._searches(self._bookers, _USES_SITE), *self._searches(lookers, 1)]
        return HotelFacts(requests=requests, searches=searches)

    def _wishes(self, per_booker: float) -> _Wishes:
        random = self._random
        arrival = np.repeat(np.arange(len(self._demand)), random.poisson(per_booker * self._demand))
        count = len(arrival)
        last_day = arrival - random.exponential(self._mean_lead, count).astype(int)
        first_day = last_day - random.exponential(_DAYS_TO_DECIDE, count).astype(int)
        return _Wishes(arrival, arrival + random.choice(_LENGTHS, count), first_day, last_day)

    def _requests(
        self, wishes: _Wishes, share: float, chances: tuple[float, float], days_to_notice: int = 0
    ) -> list[OpenRequest]:
        """Half of them get an offer on the next day. Staff notice only later that a guest has given up."""
        requests = []
        for wish in np.flatnonzero(self._random.random(len(wishes.arrival)) < share):
            stay = day(wishes.arrival[wish]), day(wishes.departure[wish])
            since = day(wishes.first_day[wish])
            until = day(wishes.last_day[wish] + days_to_notice)
            offered_on = min(since + timedelta(1), until) if self._random.random() < 0.5 else until
            chance = self._random.beta(*chances)
            requests.append(OpenRequest(*stay, 1, chance, since, offered_on, is_offer=False))
            requests.append(OpenRequest(*stay, 1, chance, offered_on, until, is_offer=True))
        return [request for request in requests if request.since < request.until]

    def _searches(self, wishes: _Wishes, share: float) -> list[Searches]:
        chosen = self._random.random(len(wishes.arrival)) < share
        columns = (wishes.arrival, wishes.departure, wishes.first_day)
        days = (map(day, column[chosen].tolist()) for column in columns)
        return [
            Searches(arrival, departure, made_on, 1)
            for arrival, departure, made_on in zip(*days, strict=True)
        ]


def switched(before: HotelFacts, after: HotelFacts, on: date) -> HotelFacts:
    """The requests and searches of the one up to that day, and then those of the other."""
    return HotelFacts(
        requests=[
            *(request for request in before.requests if request.since < on),
            *(request for request in after.requests if request.since >= on),
        ],
        searches=[
            *(search for search in before.searches if search.made_on < on),
            *(search for search in after.searches if search.made_on >= on),
        ],
    )
