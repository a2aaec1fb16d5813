"""Nights with their free rooms, the stays that use them, and the linear program on expected requests."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csc_array

from forecasting.methods.booking_history import Floats, Integers


@dataclass(frozen=True)
class Network:
    """A resource is a night, or a night of one room type. A product is a stay at one price."""

    # By resource, the rooms that are left. None is below zero.
    capacity: Integers
    # Resources by products: 1 where the product takes a room of the resource.
    uses: csc_array
    # By product, what the whole stay brings.
    fares: Floats
    # Periods by products, earliest period first: the requests that are expected.
    requests: Floats
    # Requests come at random (Poisson). If this is set, a period has at most one, and `requests` are chances.
    has_single_requests: bool = False

    @cached_property
    def open_requests(self) -> Floats:
        """By product, those of all periods. It has none if it needs a resource that is sold out."""
        is_open = self.uses.T @ (self.capacity <= 0).astype(float) == 0
        return np.asarray(self.requests.sum(axis=0) * is_open)

    @cached_property
    def demand(self) -> Floats:
        """By resource, the open requests."""
        return np.asarray(self.uses @ self.open_requests)


def consecutive(first: Integers, nights: Integers, resources: int) -> csc_array:
    """`Network.uses` for stays that each take `nights` resources from `first` on, as far as there are any."""
    lengths = np.clip(resources - first, 0, nights)
    ends = np.cumsum(lengths)
    rows = np.arange(lengths.sum()) + np.repeat(first - ends + lengths, lengths)
    return csc_array((np.ones(len(rows)), rows, np.append(0, ends)), shape=(resources, len(first)))


@dataclass(frozen=True)
class Plan:
    """The best sales if exactly the expected requests came. No policy earns more on average."""

    revenue: float
    # By resource, what one more room would add.
    duals: Floats


def linear_plan(network: Network) -> Plan:
    expected = network.open_requests
    duals = np.zeros(len(network.capacity))
    # Only resources that are asked for too often need the solver, and only the products that use them.
    is_short = network.demand > network.capacity
    competes = (network.uses.T @ is_short.astype(float) > 0) & (expected > 0)
    uncontested = float(network.fares[~competes] @ expected[~competes])
    if not competes.any():
        return Plan(uncontested, duals)
    solution = linprog(
        -network.fares[competes],
        A_ub=network.uses[:, competes][is_short],
        b_ub=network.capacity[is_short],
        bounds=np.column_stack([np.zeros(competes.sum()), expected[competes]]),
        method="highs-ds",
        options={"presolve": False},
    )
    if not solution.success:
        raise ArithmeticError(f"The linear program was not solved: {solution.message}")
    duals[is_short] = np.maximum(-solution.ineqlin.marginals, 0)
    return Plan(uncontested - solution.fun, duals)
