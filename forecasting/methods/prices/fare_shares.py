"""What a stay is worth to each of its nights."""

import numpy as np
from scipy.sparse import csc_array, diags_array
from scipy.special import pdtrc

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.network import Network

# Nights that are all this unlikely to fill count as equally tight.
_LEAST_TIGHTNESS = 0.05


def fare_shares(network: Network, duals: Floats) -> csc_array:
    """Resources by products: the resource's own dual, and a share of what the fare leaves over all duals.

    A resource that fills apart from the product's others gets all that is left over, which is the
    displacement-adjusted fare. Resources that fill together divide it, or a week would count seven times.
    """
    uses = network.uses
    product = np.repeat(np.arange(uses.shape[1]), np.diff(uses.indptr))
    left_over = network.fares - uses.T @ duals
    sharers = np.maximum((_together(network) @ uses)[uses.indices, product], 1) if uses.nnz else 1
    shares = duals[uses.indices] + left_over[product] / sharers
    # A product that cannot be sold counts only for what is sold out, whose rooms may yet be given back.
    is_sold_out = network.capacity[uses.indices] <= 0
    lacking = np.bincount(product, is_sold_out)[product]
    shares = np.where(lacking, is_sold_out * left_over[product] / np.maximum(lacking, 1), shares)
    return csc_array((np.maximum(shares, 0), uses.indices, uses.indptr), shape=uses.shape)


def _together(network: Network) -> csc_array:
    """For each resource and each other one, from 0 to 1: how far the other fills when it does."""
    expected = diags_array(network.open_requests)
    both = (network.uses @ expected @ network.uses.T).tocoo()
    correlation = both.data / np.sqrt(network.demand[both.row] * network.demand[both.col])
    tightness = pdtrc(np.maximum(network.capacity - 1, 0), network.demand) + _LEAST_TIGHTNESS
    # A night with rooms to spare takes nothing from a tight one.
    is_as_tight = np.minimum(tightness[both.col] / tightness[both.row], 1)
    return csc_array((correlation * is_as_tight, (both.row, both.col)), shape=both.shape)
