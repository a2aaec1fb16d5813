"""A forecast of rooms, with what pages need to turn it into revenue, guests, types and segments.

It makes no query, so that the nightly job and `make accuracy` run the same code.
"""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from forecasting.methods.base import Forecast
from forecasting.methods.baselines import LastYear, LastYearPickup
from forecasting.methods.blocks import held_and_share
from forecasting.methods.booking_history import HORIZON, Flags, Floats, History
from forecasting.methods.pickup_prices_and_mix import PickupMix, guests_of, kept_by_night
from forecasting.models import ForecastNight

_MOST_SEGMENTS = 20
# For a hotel that has sold nothing yet.
_USUAL_PARTY = 2

# By type or segment: night by night, its `keep`, its `share` of the pickup, and that pickup's `price`.
Mix = dict[str, dict[str, list[float]]]


class PriceFacts(NamedTuple):
    """What the set-up says about each coming night's prices. The defaults suit a file, which has none."""

    # Room revenue's share of the prices on the books, and of those still to come.
    net_share: Floats | float = 1.0
    new_net_share: Floats | float = 1.0
    # For a hotel that has sold nothing yet.
    listed_rate: Floats | float = 0.0


class Breakdown:
    def __init__(self, history: History, chance: Floats) -> None:
        """`chance` is each row's chance of being kept."""
        self._history = history
        self._chance = chance
        self._pickup = PickupMix(history)
        self._everyone = np.ones(len(chance), dtype=bool)

    def nights(self, forecast: Forecast, prices: PriceFacts) -> list[ForecastNight]:
        """Unsaved, and without their run."""
        history = self._history
        nights, leads = history.ahead(HORIZON)
        held, block_share = held_and_share(history)
        new_price = self._pickup.price(self._everyone)
        new_guests = self._pickup.per_room(guests_of(history.nights))
        last_year_pickup = LastYearPickup(history).rooms(history, nights, leads)
        columns = {
            "date": history.dates[nights].date,
            "books": history.books[nights, leads],
            "last_year": LastYear(history).rooms(history, nights, leads),
            "last_year_pickup": last_year_pickup.clip(0, history.capacity[nights]),
            "capacity": history.capacity[nights],
            "keep": self._keep(self._everyone),
            "value_keep": self._keep(history.nights.price.to_numpy()),
            "held": held[nights, leads],
            "block_share": block_share[leads],
            "net_share": prices.net_share,
            "new_revenue": prices.new_net_share * np.where(new_price > 0, new_price, prices.listed_rate),
            "new_guests": np.where(new_guests > 0, new_guests, _USUAL_PARTY),
            "new_arrivals": self._pickup.per_room(history.into_stay == 0),
        }
        table = pd.DataFrame(columns).head(len(forecast.rooms))
        table = table.assign(forecast=forecast.rooms, low=forecast.low, high=forecast.high)
        records: list[Any] = table.astype(object).replace(np.nan, None).to_dict("records")
        return [ForecastNight(**record) for record in records]

    def by_type(self) -> Mix:
        """A type that is fuller than usual takes less of the pickup."""
        types = self._commonest("room_type", None)
        weights = {
            key: self._pickup.per_room(chosen) * self._pickup.more_open(chosen, self._chance)
            for key, chosen in types.items()
        }
        whole = np.maximum(sum(weights.values()), 1e-9)
        return {key: self._part(chosen, weights[key] / whole) for key, chosen in types.items()}

    def by_segment(self) -> Mix:
        segments = self._commonest("segment", _MOST_SEGMENTS)
        return {key: self._part(chosen, self._pickup.per_room(chosen)) for key, chosen in segments.items()}

    def _commonest(self, column: str, most: int | None) -> dict[str, Flags]:
        labels = self._history.nights[column]
        counts = Counter(labels[self._history.is_kept])
        return {label: (labels == label).to_numpy() for label, _ in counts.most_common(most)}

    def _part(self, chosen: Flags, share: Floats) -> dict[str, list[float]]:
        figures = {"keep": self._keep(chosen), "share": share, "price": self._pickup.price(chosen)}
        return {name: values.round(4).tolist() for name, values in figures.items()}

    def _keep(self, weights: Floats | Flags) -> Floats:
        """The weighted mean chance of each night's bookings, or with none the mean of all coming ones."""
        history = self._history
        nights, _ = history.ahead(HORIZON)
        is_coming = history.is_kept & (history.night > history.today)
        usual = self._chance[is_coming].mean() if is_coming.any() else 1.0
        kept = kept_by_night(history, self._chance * weights)[nights]
        booked = kept_by_night(history, weights)[nights]
        return np.asarray(np.where(booked > 0, kept / np.maximum(booked, 1e-9), usual).clip(0, 1))
