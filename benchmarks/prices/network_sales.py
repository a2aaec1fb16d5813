"""Sells an instance's seats to seeded paths of requests, under a policy of bid prices."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import block_diag, csc_array

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.network import Network, linear_plan

# Gives ladders as `bid_prices` does.
Policy = Callable[[Network], Floats]

SOLVES = 5
# A fare within this of the bid prices' sum ties with it, and is accepted.
_TIE = 1e-6


class Oversold(Exception):
    pass


def request_paths(network: Network, paths: int, seed: int) -> Integers:
    """Paths by periods: the product that is asked for, or the count of products where none is."""
    draws = np.random.default_rng(seed).random((paths, len(network.requests), 1))
    return np.asarray((draws >= network.requests.cumsum(axis=1)).sum(axis=2))


def linear_bid_prices(network: Network) -> Floats:
    """The paper's DLP: a resource's dual, however much is left and whenever it is asked for."""
    ladders = np.tile(linear_plan(network).duals[:, None], network.capacity.max() + 1)
    ladders[:, 0] = np.inf
    return np.broadcast_to(ladders, (len(network.requests) + 1, *ladders.shape))


def revenues(network: Network, policy: Policy, asked: Integers) -> Floats:
    """Of each path. The policy sees what is left, and never a request that has yet to come."""
    paths, periods = asked.shape
    # One more product, which takes nothing and brings nothing, stands for no request.
    takes = np.vstack([network.uses.T.toarray(), np.zeros(len(network.capacity))]).astype(bool)
    fares = np.append(network.fares, 0)
    left = np.tile(network.capacity, (paths, 1))
    resources = np.arange(left.size).reshape(left.shape)
    earned = np.zeros(paths)
    for stretch in np.array_split(np.arange(periods), min(SOLVES, periods)):
        ladders = policy(_side_by_side(network, left, stretch[0]))
        # A room that is sold now is one that the later periods lack.
        for period, later in zip(stretch, ladders[1:], strict=False):
            product = asked[:, period]
            bid = later[resources, left].sum(axis=1, where=takes[product])
            is_accepted = fares[product] >= bid - _TIE
            left -= takes[product] & is_accepted[:, None]
            earned += fares[product] * is_accepted
            if left.min() < 0:
                raise Oversold(f"a resource was oversold in period {period}")
    return earned


def _side_by_side(network: Network, left: Integers, first_period: int) -> Network:
    """The paths as one network of separate parts, since one large solve is quicker than many small ones."""
    paths = len(left)
    return Network(
        capacity=left.flatten(),
        uses=csc_array(block_diag([network.uses] * paths)),
        fares=np.tile(network.fares, paths),
        requests=np.tile(network.requests[first_period:], paths),
        has_single_requests=True,
    )
