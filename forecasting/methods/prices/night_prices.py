"""The price that each night should have.

On an exponential curve, the best price is the bid price plus a fixed amount. The list price is taken to be
right for a usual night, so it already holds the bid price that is usual for like nights.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.booked_stays import LENGTHS
from forecasting.methods.prices.demand import by_night, by_stay
from forecasting.methods.prices.sale import Sale
from forecasting.methods.prices.usual_bid import usual_bid

# The curve is cut into so many classes below the ceiling.
_CLASSES = 3


@dataclass(frozen=True)
class NightPrices:
    """At [room type, night], in the money of `Sale`."""

    # The least that a sale must bring: the bid price, and the cost at which the list price is the right one.
    worth: Floats
    cost: Floats
    # Between floor and ceiling, but not yet rounded or held to a step.
    wanted: Floats


def night_prices(sale: Sale, floor: Floats, ceiling: Floats) -> NightPrices:
    # The price of a night whose bid price is zero.
    quiet = sale.list_price - usual_bid(sale)
    cost = quiet - sale.list_price / sale.elasticity
    prices = np.linspace(quiet.clip(floor, ceiling), ceiling, _CLASSES + 1)
    requests = -np.diff([sale.stays_at(each) for each in prices], axis=0, append=0)
    # Those who would pay one price and not the next bring what lowering the price to them adds.
    fares = [by_stay(middle - quiet) for middle in (prices[1:] + prices[:-1]) / 2]
    fares.append(by_stay(ceiling - cost))
    # Deep in a run of locked nights, a bid price is of no use.
    matters = maximum_filter1d(ceiling > floor, 2 * LENGTHS[-1] + 1, axis=1)
    bid = bids(sale, np.array(fares), requests * matters[..., None])
    return NightPrices(cost + bid, cost, (quiet + bid).clip(floor, ceiling))


def bids(sale: Sale, fares: Floats, requests: Floats) -> Floats:
    """What each night's next room is worth. Both tables are at [class, room type, arrival, length]."""
    asked = by_night(requests.sum(axis=0))
    # The other nights will not fill, and are not worth the optimiser's time.
    is_contested = sale.is_on_sale & (asked + 2.5 * np.sqrt(asked) > sale.rooms_left)
    left = np.maximum(sale.rooms_left, 1)
    rooms = np.ceil(left).astype(np.int64)
    ladders = sale.ladders(fares, requests * (by_stay(is_contested) > 0), rooms)
    # Expected cancellations leave a part of a room, which lies between two rungs.
    above = np.take_along_axis(ladders, rooms[..., None], axis=2)[..., 0]
    below = np.take_along_axis(ladders, left.astype(int)[..., None], axis=2)[..., 0]
    return np.asarray((above + (below - above) * (rooms - left)) * is_contested)
