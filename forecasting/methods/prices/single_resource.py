"""One dynamic program for each resource, all worked out at once.

A ladder has a column for each count of rooms left, from one on: what the last of them is worth.
"""

import math

import numpy as np

from forecasting.methods.booking_history import Floats, Integers

# Fares are spread over so many levels, which lie closer together at the low end.
_LEVELS = 96
_LEVEL_SHARES = np.linspace(0, 1, _LEVELS + 1) ** 2
# A step of time with more requests than one could sell a room twice.
_REQUESTS_PER_STEP = 0.9


class Requests:
    """What one period asks of each resource, as tables whose cost does not grow with the products."""

    def __init__(self, resource: Integers, fares: Floats, expected: Floats, resources: int) -> None:
        top = np.full(resources, 1e-9)
        np.maximum.at(top, resource, fares)
        self._per_top = 1 / top[:, None]
        share = fares / top[resource]
        below = np.minimum((np.sqrt(share) * _LEVELS).astype(np.intp), _LEVELS - 1)
        # A fare between two levels is split between them, so that its mean stays.
        upper = expected * (share - _LEVEL_SHARES[below]) / np.diff(_LEVEL_SHARES)[below]
        # Cell n holds level n + 1. Summed from the top, it has all that beats a bid just above level n.
        cell = resource * (_LEVELS + 1) + below
        size = resources * (_LEVELS + 1)
        counts = np.bincount(cell, upper, size)
        counts += np.bincount(cell - (below > 0), (expected - upper) * (below > 0), size)
        falling = counts.reshape(resources, -1)[:, ::-1]
        levels = np.append(_LEVEL_SHARES[1:], 0)[::-1]
        self._count = np.cumsum(falling, axis=1)
        self._money = np.cumsum(falling * levels, axis=1) * top[:, None]
        self._lowest = np.arange(_LEVELS, size, _LEVELS + 1)[:, None]
        self.most = float(self._count[:, -1].max(initial=0))

    def _cells(self, ladders: Floats) -> Integers:
        level = np.sqrt(np.clip(ladders * self._per_top, 0, 1)) * _LEVELS
        return np.asarray(self._lowest - level.astype(np.intp))

    def accepted(self, ladders: Floats) -> Floats:
        """How many requests pay more than each rung."""
        return np.asarray(self._count.take(self._cells(ladders)))

    def rise(self, ladders: Floats) -> Floats:
        """What the period would add to each rung, if it had at most one request."""
        cells = self._cells(ladders)
        surplus = self._money.take(cells) - ladders * self._count.take(cells)
        rise = surplus.copy()
        rise[:, 1:] -= surplus[:, :-1]
        return np.asarray(rise)


def before_single_request(ladders: Floats, requests: Requests) -> Floats:
    return ladders + requests.rise(ladders)


def before_random_requests(ladders: Floats, requests: Requests) -> Floats:
    """Heun's steps, which give the count of requests both the mean and the variance of a Poisson count."""
    steps = math.ceil(requests.most / _REQUESTS_PER_STEP)
    for _ in range(steps):
        once = ladders + requests.rise(ladders) / steps
        twice = once + requests.rise(once) / steps
        ladders = (ladders + twice) / 2
    return ladders
