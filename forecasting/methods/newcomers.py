"""What the rooms that are still to be sold will be like: their type, segment, price, guests and arrival."""

import numpy as np
import pandas as pd

from forecasting.methods.history import HORIZON, Flags, Floats, History, year_before

# The same weekday in the weeks around counts most.
_NEARBY = {shift: 1.0 if shift % 7 == 0 else 0.05 for shift in range(-14, 15)}
# Beside last year's late bookers, this year's early ones count little, and the last weeks less.
_ON_THE_BOOKS, _LATELY, _RECENT_NIGHTS = 0.1, 0.01, 56


class Newcomers:
    """They resemble those who booked the nights around that one as late, a year ago."""

    def __init__(self, history: History) -> None:
        self._history, self._price = history, history.nights.price.to_numpy()
        self._inflation = self._price_level()
        self._rooms = self._total(np.ones(len(history.nights)))

    def per_room(self, values: Floats | Flags) -> Floats:
        """For each coming night. `values` has one for each row of the history; of flags, it is a share."""
        return _ratio(self._total(values), self._rooms)

    def price(self, chosen: Flags) -> Floats:
        return _ratio(self._total(self._price * chosen, self._inflation), self._total(chosen))

    def _total(self, values: Floats | Flags, growth: Floats | float = 1.0) -> Floats:
        history = self._history
        kept, (nights, leads) = history.curves(values * history.is_kept), history.ahead(HORIZON)
        total = np.full(HORIZON, _LATELY * kept[: history.today + 1, 0][-_RECENT_NIGHTS:].mean())
        total += _LATELY**2 * kept[:, 0].mean()
        for shift, weight in _NEARBY.items():
            before = year_before(nights, leads) + shift
            is_known, before = (before >= 0) & (before <= history.today), before.clip(0, history.today)
            total += weight * growth * is_known * (kept[before, 0] - kept[before, leads])
            total += weight * _ON_THE_BOOKS * kept[(nights + shift).clip(0, history.length - 1), 0]
        return total

    def _price_level(self) -> Floats:
        """The average price on the books, against the same time last year, over two months of nights."""
        history, (nights, leads) = self._history, self._history.ahead(HORIZON)
        before, value = year_before(nights, leads), history.curves(self._price)
        is_known, before = before >= 0, before.clip(0)
        now, rooms_now, then, rooms_then = (
            pd.Series(table[days, leads] * is_known).rolling(61, 1, center=True).sum().to_numpy()
            for days in (nights, before)
            for table in (value, history.books)
        )
        level = np.where(then > 0, _ratio(_ratio(now, rooms_now), _ratio(then, rooms_then)), 1).clip(0.5, 2)
        seen = np.minimum(rooms_now, rooms_then)
        return np.asarray(1 + (level - 1) * seen / (seen + history.rooms))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.asarray(np.where(whole > 1e-9, part / np.maximum(whole, 1e-9), 0))
