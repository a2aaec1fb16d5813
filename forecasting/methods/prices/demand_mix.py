"""How a day's arrivals divide into room types, lengths of stay and leads, by time of year and weekday."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.prices.booked_stays import LENGTHS, RANGES, USUAL_LEADS

_PERIODS = 13
_PERIOD, _WEEKDAY, _ROOM_TYPE, _LENGTH, _LEAD = range(5)
# What is fitted, and as how many bookings the belief counts that it makes no difference.
_EFFECTS = (
    ((_ROOM_TYPE,), 2),
    ((_LENGTH,), 1),
    ((_LEAD,), 5),
    ((_LENGTH, _LEAD), 4),
    ((_WEEKDAY, _LENGTH), 6),
    ((_PERIOD, _LENGTH), 8),
    ((_PERIOD, _ROOM_TYPE), 100),
    ((_ROOM_TYPE, _LENGTH), 60),
)


@dataclass(frozen=True)
class Mix:
    """Fitted in turns with the level of demand, since each hides part of the other."""

    # For each arrival, its period and weekday as one number.
    kind: Integers
    # The bookings at [period, weekday, room type, length, lead].
    seen: Floats
    # Likewise, before anything was seen.
    assumed: Floats

    @classmethod
    def of(cls, days: Integers, counts: Floats, rooms: Floats) -> "Mix":
        kind = days % YEAR // (YEAR // _PERIODS) * 7 + days % 7
        assumed = (rooms + 0.01)[:, None, None] * np.outer(1 / LENGTHS, USUAL_LEADS)
        seen = _by_kind(kind, np.ones(len(days)), counts)
        return cls(kind, seen, np.broadcast_to(assumed / assumed.sum(), seen.shape))

    def shares(self, level: Floats, exposure: Floats) -> Floats:
        """At [arrival, room type, length, lead]. Each arrival's shares add up to 1."""
        chances = _by_kind(self.kind, level, exposure)
        shares = self.assumed.copy()
        for axes, belief in _EFFECTS * 2:
            others = tuple(axis for axis in range(5) if axis not in axes)
            expected = (shares * chances).sum(others, keepdims=True)
            seen = self.seen.sum(others, keepdims=True)
            expected *= seen.sum() / max(expected.sum(), 1e-9)
            shares *= (seen + belief) / (expected + belief)
        shares /= shares.sum(axis=(_ROOM_TYPE, _LENGTH, _LEAD), keepdims=True)
        return np.asarray(shares.reshape(-1, *shares.shape[2:]).astype(np.float32)[self.kind])


def _by_kind(kind: Integers, weights: Floats, table: Floats) -> Floats:
    adding = csr_array((weights, (kind, np.arange(len(kind)))), shape=(_PERIODS * 7, len(kind)))
    return np.asarray(adding @ table.reshape(len(kind), -1)).reshape(_PERIODS, 7, -1, len(LENGTHS), RANGES)
