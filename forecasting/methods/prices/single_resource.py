"""One dynamic program for each resource, many of them at once.

A ladder has a rung for each count of rooms left, from one on: what the last of those rooms is worth.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from forecasting.methods.booking_history import Floats, Integers

# Fares are spread over so many levels, which lie closer together at the low end.
_LEVELS = 96
_SHARES_OF_TOP = np.linspace(0, 1, _LEVELS + 1) ** 2
# A step of time with more than one request could sell a room twice.
_REQUESTS_PER_STEP = 0.9
# These keep a few requests as exact as many.
_SPARE_STEPS = 2


@dataclass(frozen=True)
class Requests:
    """What a period asks of some resources, in tables whose size does not grow with the products."""

    # By resource, the highest fare.
    top: Floats
    # By resource and level, from the top down: the requests above that level, and what they bring.
    count: Floats
    money: Floats

    def of(self, resources: Integers) -> "Requests":
        return Requests(self.top[resources], self.count[resources], self.money[resources])

    def rise(self, ladders: Floats) -> Floats:
        """What the period would add to each rung, if it had at most one request."""
        level = np.sqrt(np.abs(ladders) * (_LEVELS**2 / self.top[:, None])).astype(np.intp)
        cells = np.arange(_LEVELS, self.count.size, _LEVELS + 1)[:, None] - level
        # A request is accepted if it pays more than the rung, and gains the difference.
        gain = self.money.take(cells) - ladders * self.count.take(cells)
        return np.diff(gain, axis=1, prepend=0)


class FareLevels:
    """Sorts each resource's products by what they bring it. `fares` is resources by products."""

    def __init__(self, fares: csc_array) -> None:
        resources, products = fares.shape
        self._top = np.full(resources, 1e-9)
        np.maximum.at(self._top, fares.indices, fares.data)
        share = fares.data / self._top[fares.indices]
        below = np.minimum((np.sqrt(share) * _LEVELS).astype(np.intp), _LEVELS - 1)
        # A fare between two levels is split between them, so that its mean stays. Level 0 brings nothing.
        upper = (share - _SHARES_OF_TOP[below]) / np.diff(_SHARES_OF_TOP)[below]
        lower = (1 - upper) * (below > 0)
        cell = fares.indices * (_LEVELS + 1) + _LEVELS - below
        cells = np.column_stack([cell, cell + (below > 0)]).ravel()
        self._spread = csc_array(
            (np.column_stack([upper, lower]).ravel(), cells, 2 * fares.indptr),
            shape=(resources * (_LEVELS + 1), products),
        )
        self._fares = np.append(0, _SHARES_OF_TOP[:0:-1]) * self._top[:, None]

    def requests(self, by_product: Floats) -> Requests:
        counts = (self._spread @ by_product).reshape(self._fares.shape)
        return Requests(self._top, counts.cumsum(axis=1), (counts * self._fares).cumsum(axis=1))


def before_single_request(ladders: Floats, requests: Requests) -> Floats:
    return ladders + requests.rise(ladders)


def before_random_requests(ladders: Floats, requests: Requests) -> Floats:
    """Heun's steps, which give the count of requests both the mean and the variance of a Poisson count."""
    steps = math.ceil(requests.count.max() / _REQUESTS_PER_STEP) + _SPARE_STEPS
    step = Requests(requests.top, requests.count / steps, requests.money / steps)
    for _ in range(steps):
        ladders = (ladders + before_single_request(before_single_request(ladders, step), step)) / 2
    return ladders
