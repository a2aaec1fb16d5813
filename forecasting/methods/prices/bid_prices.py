"""What each room that is left is worth: the linear program, and then a dynamic program for each resource."""

from collections.abc import Iterator

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.fare_shares import fare_shares
from forecasting.methods.prices.network import Network, linear_plan
from forecasting.methods.prices.single_resource import (
    FareLevels,
    before_random_requests,
    before_single_request,
)


def bid_prices(network: Network) -> Floats:
    """At [period, resource, k], what the k-th room that is left is worth as that period begins.

    So today's bid price is at [0, resource, capacity], and selling three rooms gives up that rung and the two
    below it. Rung 0 is infinite, since there is nothing to sell. One more period, all zeros, ends it.
    """
    levels = FareLevels(fare_shares(network, linear_plan(network).duals))
    before = before_single_request if network.has_single_requests else before_random_requests
    periods = len(network.requests)
    ladders = np.zeros((periods + 1, len(network.capacity), network.capacity.max(initial=0) + 1))
    bands = list(_bands(network))
    for period in reversed(range(periods)):
        requests = levels.requests(network.requests[period])
        for resources, rungs in bands:
            later = ladders[period + 1, resources, rungs]
            ladders[period, resources, rungs] = before(later, requests.of(resources))
    # Rounding can leave a rung a hair below zero.
    np.maximum(ladders, 0, out=ladders)
    ladders[:, :, 0] = np.inf
    return ladders


def _bands(network: Network) -> Iterator[tuple[Integers, slice]]:
    """Resources of like demand, and the rungs that it can reach. So a quiet night takes little time."""
    demand = network.uses @ network.requests.sum(axis=0)
    is_asked_for = demand > 0
    band = np.log2(np.maximum(demand, 4)).astype(int)
    for number in np.unique(band[is_asked_for]):
        resources = np.flatnonzero(is_asked_for & (band == number))
        most = demand[resources].max()
        yield resources, slice(1, int(most + 5 * np.sqrt(most)) + 5)
