"""What the rooms that are still to be sold will be like: their type, segment, price, guests and arrival."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from forecasting.methods.baselines import same_weekday_lately
from forecasting.methods.booking_history import HORIZON, YEAR, Flags, Floats, History, Integers, year_before
from forecasting.methods.resale_share import RESALE_SHARE

# The same weekday in the weeks around counts most.
_NEARBY = {shift: 1.0 if shift % 7 == 0 else 0.05 for shift in range(-14, 15)}
# Who books late changes from year to year, so that weekday in each of the last weeks counts too.
_RECENT_WEEKS = 8
_RECENT_WEEKDAY = 0.25
# Beside those late bookers, this year's early ones count little, and all guests of the last weeks less.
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


class _Alike(NamedTuple):
    """Nights that are over, with a column for each coming night. One that is not on record has no weight."""

    nights: Integers
    weights: Floats


class PickupMix:
    """They resemble those who booked as late: around that night a year ago, and in the last weeks."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._price = history.nights.price.to_numpy()
        # Exports leave the price out for some stays, above all cancelled ones. Those were not free.
        self._is_priced = self._price > 0
        self._inflation = self._price_level()
        nights, leads = history.ahead(HORIZON)
        last_year = [(year_before(nights, leads) + shift, weight) for shift, weight in _NEARBY.items()]
        latest = same_weekday_lately(nights, leads)
        last_weeks = [(latest - 7 * week, _RECENT_WEEKDAY) for week in range(_RECENT_WEEKS)]
        # Prices follow the season, so the last weeks say little about them.
        self._alike_in_price = _alike(history, last_year)
        self._alike = _alike(history, last_year + last_weeks)
        self._rooms = self._total(np.ones(len(history.nights)))

    def per_room(self, values: Floats | Flags) -> Floats:
        """For each coming night. `values` has one for each row of the history; of flags, it is a share."""
        return _ratio(self._total(values), self._rooms)

    def more_open(self, of_type: Flags, chance: Floats) -> Floats:
        """The rooms that a type has left, as a multiple of those it had left on the nights that are alike.

        Its size is taken to be the most that it ever sold, which a file of reservations also tells.
        """
        history = self._history
        nights, leads = history.ahead(HORIZON)
        kept = history.curves(of_type & history.is_kept)
        size = kept[:, 0].max()
        alike = self._alike
        taken_then = _ratio(
            (alike.weights * kept[alike.nights, leads]).sum(axis=0), alike.weights.sum(axis=0)
        )
        taken_now = kept_by_night(history, of_type * chance)[nights]
        with_resales = size * (1 + RESALE_SHARE)
        return _ratio(with_resales - taken_now, with_resales - taken_then)

    def price(self, chosen: Flags) -> Floats:
        priced = chosen & self._is_priced
        rooms = self._booked_late(priced, self._alike_in_price) + self._on_the_books(priced)
        value = self._inflation * self._booked_late(self._price * priced, self._alike_in_price)
        value += self._on_the_books(self._at_the_usual_mix(priced))
        lately = _ratio(self._lately(self._price * priced), self._lately(priced))
        lacking = np.maximum(_ENOUGH_FOR_A_PRICE - rooms, 0)
        return _ratio(value + lacking * lately, rooms + lacking)

    def _total(self, values: Floats | Flags) -> Floats:
        return self._lately(values) + self._booked_late(values, self._alike) + self._on_the_books(values)

    def _lately(self, values: Floats | Flags) -> Floats:
        history = self._history
        sold = kept_by_night(history, values)
        recent = sold[: history.today + 1][-_RECENT_NIGHTS:].mean()
        return np.full(HORIZON, _LATELY * recent + _LATELY**2 * sold.mean())

    def _booked_late(self, values: Floats | Flags, alike: _Alike) -> Floats:
        history = self._history
        kept = history.curves(values * history.is_kept)
        _, leads = history.ahead(HORIZON)
        late = kept[alike.nights, 0] - kept[alike.nights, leads]
        return np.asarray((alike.weights * late).sum(axis=0))

    def _on_the_books(self, values: Floats | Flags) -> Floats:
        history = self._history
        sold = kept_by_night(history, values)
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


def guests_of(rows: pd.DataFrame) -> Floats:
    return (rows.adults + rows.children + rows.babies).to_numpy(dtype=float)


def kept_by_night(history: History, values: Floats | Flags) -> Floats:
    """For each night of the history, the sum over its rows that are not released."""
    counts = history.is_kept & (history.night >= 0)
    return np.bincount(history.night[counts], values[counts], history.length).astype(float)


def _alike(history: History, weighted: list[tuple[Integers, float]]) -> _Alike:
    nights = np.array([nights for nights, _ in weighted])
    weights = np.array([[weight] for _, weight in weighted])
    is_on_record = (nights >= 0) & (nights <= history.today)
    return _Alike(nights.clip(0, history.today), weights * is_on_record)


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
