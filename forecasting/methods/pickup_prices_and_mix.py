"""What the rooms that are still to be sold will be like: their type, segment, price, guests and arrival."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from forecasting.methods.booking_history import HORIZON, YEAR, Flags, Floats, History, Integers, year_before

# The same weekday in the weeks around counts most.
_NEARBY = {shift: 1.0 if shift % 7 == 0 else 0.05 for shift in range(-14, 15)}
# Beside last year's late bookers, this year's early ones count little, and the last weeks less.
_ON_THE_BOOKS = 0.1
_LATELY = 0.01
_RECENT_NIGHTS = 56
# With less weight than this behind a night's price, the price of the last weeks makes up the rest.
_ENOUGH_FOR_A_PRICE = 2.0
# So many bookings say as much about the level of prices as the nights that are over do.
_BOOKINGS_FOR_A_LEVEL = 50
_LEVEL_NIGHTS = 91
# By this factor. A wider gap is another kind of guest booking early, such as a group.
_BOOKS_MOVE_AT_MOST = 1.15


class _Sales(NamedTuple):
    """For each coming night."""

    value: Floats
    rooms: Floats
    bookings: Floats


class PickupMix:
    """They resemble those who booked the nights around that one as late, a year ago."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._price = history.nights.price.to_numpy()
        # Exports leave the price out for some stays, above all cancelled ones. Those were not free.
        self._is_priced = self._price > 0
        self._inflation = self._price_level()
        self._rooms = self._total(np.ones(len(history.nights)))

    def per_room(self, values: Floats | Flags) -> Floats:
        """For each coming night. `values` has one for each row of the history; of flags, it is a share."""
        return _ratio(self._total(values), self._rooms)

    def price(self, chosen: Flags) -> Floats:
        priced = chosen & self._is_priced
        rooms = self._late_last_year(priced) + self._on_the_books(priced)
        value = self._inflation * self._late_last_year(self._price * priced)
        value += self._on_the_books(self._at_the_usual_mix(priced))
        lately = _ratio(self._lately(self._price * priced), self._lately(priced))
        lacking = np.maximum(_ENOUGH_FOR_A_PRICE - rooms, 0)
        return _ratio(value + lacking * lately, rooms + lacking)

    def _total(self, values: Floats | Flags) -> Floats:
        return self._lately(values) + self._late_last_year(values) + self._on_the_books(values)

    def _by_night(self, values: Floats | Flags) -> Floats:
        history = self._history
        counts = history.is_kept & (history.night >= 0)
        return np.bincount(history.night[counts], values[counts], history.length).astype(float)

    def _lately(self, values: Floats | Flags) -> Floats:
        history = self._history
        sold = self._by_night(values)
        recent = sold[: history.today + 1][-_RECENT_NIGHTS:].mean()
        return np.full(HORIZON, _LATELY * recent + _LATELY**2 * sold.mean())

    def _late_last_year(self, values: Floats | Flags) -> Floats:
        history = self._history
        kept = history.curves(values * history.is_kept)
        nights, leads = history.ahead(HORIZON)
        total = np.zeros(HORIZON)
        for shift, weight in _NEARBY.items():
            before = year_before(nights, leads) + shift
            is_known = (before >= 0) & (before <= history.today)
            before = before.clip(0, history.today)
            total += weight * is_known * (kept[before, 0] - kept[before, leads])
        return total

    def _on_the_books(self, values: Floats | Flags) -> Floats:
        history = self._history
        sold = self._by_night(values)
        nights, _ = history.ahead(HORIZON)
        total = np.zeros(HORIZON)
        for shift, weight in _NEARBY.items():
            total += weight * _ON_THE_BOOKS * sold[(nights + shift).clip(0, history.length - 1)]
        return total

    def _at_the_usual_mix(self, chosen: Flags) -> Floats:
        """The chosen prices as if all were of one type. A suite booked early makes no other room dear."""
        if not chosen.any():
            return np.zeros(len(chosen))
        types = self._history.nights.room_type.cat.codes.to_numpy()
        value = np.bincount(types, self._price * chosen).astype(float)
        rooms = np.bincount(types, chosen).astype(float)
        of_type = _ratio(value, rooms)
        return _ratio(self._price * chosen, of_type[types]) * float(self._price[chosen].mean())

    def _price_level(self) -> Floats:
        """Against a year ago: that of the nights just over, moved by the books as far as they can tell."""
        history = self._history
        value = history.curves(self._at_the_usual_mix(self._is_priced))
        rooms = history.curves(self._is_priced)
        # A long stay is one decision on a price, however many nights it has.
        bookings = history.curves(self._is_priced / np.bincount(history.booking)[history.booking])
        curves = (value, rooms, bookings)

        def sold(nights: Integers) -> _Sales:
            return _Sales(*(np.full(HORIZON, curve[nights, 0].sum()) for curve in curves))

        over = np.arange(max(history.today + 1 - _LEVEL_NIGHTS, YEAR), history.today + 1)
        past_level = _level(
            sold(over), sold(over - YEAR), usual=1.0, enough=_BOOKINGS_FOR_A_LEVEL / 10, most=2
        )

        coming, leads = history.ahead(HORIZON)
        before = year_before(coming, leads)

        def booked(nights: Integers) -> _Sales:
            return _Sales(*(_over_two_months(curve[nights, leads] * (before >= 0)) for curve in curves))

        now = booked(coming)
        then = booked(before.clip(0))
        return _level(now, then, usual=past_level, enough=_BOOKINGS_FOR_A_LEVEL, most=_BOOKS_MOVE_AT_MOST)


def _level(now: _Sales, then: _Sales, *, usual: Floats | float, enough: float, most: float) -> Floats:
    """Few bookings leave the level as is usual."""
    level = _ratio(_ratio(now.value, now.rooms), _ratio(then.value, then.rooms))
    level = level.clip(usual / most, usual * most)
    seen = np.minimum(now.bookings, then.bookings).clip(0)
    return np.asarray(usual + (level - usual) * seen / (seen + enough))


def _over_two_months(by_night: Floats) -> Floats:
    return np.asarray(pd.Series(by_night).rolling(61, 1, center=True).sum())


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.asarray(np.where(whole > 1e-9, part / np.maximum(whole, 1e-9), 0))
