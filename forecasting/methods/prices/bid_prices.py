"""What each room that is left is worth: the linear program, and then a dynamic program for each resource."""

import numpy as np
from scipy.special import pdtrc

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.network import Network, linear_plan
from forecasting.methods.prices.single_resource import Requests, before_random_requests, before_single_request


def bid_prices(network: Network) -> Floats:
    """At [period, resource, k], what the k-th room that is left is worth as that period begins.

    So today's bid price is at [0, resource, capacity], and selling three rooms gives up that rung and the two
    below it. Rung 0 is infinite, since there is nothing to sell. One more period, all zeros, ends it.
    """
    resources = len(network.capacity)
    resource = network.uses.indices
    product = np.repeat(np.arange(len(network.fares)), np.diff(network.uses.indptr))
    duals = linear_plan(network).duals
    weight = (pdtrc(np.maximum(network.capacity - 1, 0), network.demand) + 0.05)[resource]
    surplus = network.fares - network.uses.T @ duals
    shares = duals[resource] + surplus[product] * weight / np.bincount(product, weight)[product]
    shares = np.maximum(shares, 0)
    before = before_single_request if network.has_single_requests else before_random_requests
    ladders = np.zeros((len(network.requests) + 1, resources, network.capacity.max(initial=0) + 1))
    for period in reversed(range(len(network.requests))):
        requests = Requests(resource, shares, network.open_requests[period, product], resources)
        ladders[period, :, 1:] = before(ladders[period + 1, :, 1:], requests)
    ladders[:, :, 0] = np.inf
    return ladders
