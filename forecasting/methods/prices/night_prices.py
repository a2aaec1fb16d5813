"""The price that each night should have, before its bounds, and what a change of price would gain.

On an exponential curve, the best price is the bid price plus a fixed markup. The list price is taken to be
right for a usual night, so it already holds the bid price that is usual for like nights.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, pdtr, pdtrc

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.demand import by_night, by_stay
from forecasting.methods.prices.sale import Sale

# The curve is cut into so many classes between the lowest price and the ceiling.
_CLASSES = 3
# Like nights have the same list price, and lie at most so many days apart.
_LIKE_NIGHTS = 21
# How far a night's demand usually departs from the year before, as a share.
_SURPRISE = 0.2


@dataclass(frozen=True)
class NightPrices:
    """At [room type, night], in the money of `Sale`."""

    bid: Floats
    wanted: Floats


def markup_of(sale: Sale) -> Floats:
    """The best price of a night that cannot fill. An assumption is no reason to go above the list price."""
    return np.minimum(sale.room_cost + sale.list_price / sale.elasticity, sale.list_price)


def usual_bid(sale: Sale) -> Floats:
    """Over like nights, a room's margin times the chance that the night sells out in a usual year."""
    usual = sale.demand.usual
    rooms = sale.record.calendar.rooms[:, sale.columns]
    sells_out = ndtr((usual - rooms) / np.sqrt(usual + (_SURPRISE * usual) ** 2 + 1e-9))

    def around(values: Floats) -> Floats:
        padded = np.pad(values, ((0, 0), (_LIKE_NIGHTS, _LIKE_NIGHTS)))
        return np.lib.stride_tricks.sliding_window_view(padded, 2 * _LIKE_NIGHTS + 1, axis=1)

    is_like = around(sale.list_price) == sale.list_price[..., None]
    share = (around(sells_out) * is_like).sum(axis=2) / is_like.sum(axis=2)
    return np.asarray(share * (sale.list_price - markup_of(sale)))


def night_prices(sale: Sale, lowest: Floats, highest: Floats) -> NightPrices:
    """A night with rooms to spare gets the `lowest` price, and none is sold above the `highest`."""
    markup = markup_of(sale)
    prices = np.linspace(lowest, highest, _CLASSES + 1)
    sold = np.array([sale.stays_at(each) for each in prices])
    # Those who would pay one price and not the next bring what lowering the price to them adds.
    fares = [by_stay(middle - markup) for middle in (prices[1:] + prices[:-1]) / 2]
    fares.append(by_stay(highest - sale.room_cost))
    bid = bids(sale, np.array(fares), -np.diff(sold, axis=0, append=0))
    return NightPrices(bid, np.maximum(lowest, markup + bid))


def bids(sale: Sale, fares: Floats, requests: Floats) -> Floats:
    """What each night's next room is worth. Both tables are at [class, room type, arrival, length]."""
    asked = by_night(requests.sum(axis=0))
    # The other nights will not fill, and are not worth the optimiser's time.
    is_contested = sale.is_on_sale & (asked + 2.5 * np.sqrt(asked) > sale.rooms_left)
    left = np.maximum(sale.rooms_left, 1)
    rooms = np.ceil(left).astype(np.int64)
    ladders = sale.ladders(fares, requests * (by_stay(is_contested.astype(float)) > 0), rooms)
    above, below = (
        np.take_along_axis(ladders, rung[..., None], 2)[..., 0] for rung in (rooms, left.astype(int))
    )
    return np.asarray((above + (below - above) * (rooms - left)) * is_contested)


def gains(sale: Sale, wanted: Floats, lowest: Floats, new: Floats) -> Floats:
    """What each night would earn more at its `new` price, if that stayed and the others had theirs."""
    asked = by_night(sale.stays_at(wanted))
    # The list price is taken to be right, so this is the cost at which the lowest price is the best one.
    cost = lowest - markup_of(sale) + sale.room_cost
    rooms = np.maximum(np.rint(sale.rooms_left), 1)

    def earned(price: Floats) -> Floats:
        requests = asked * np.exp(sale.elasticity * (wanted - price) / sale.list_price)
        sold = requests * pdtr(rooms - 1, requests) + rooms * pdtrc(rooms, requests)
        return np.asarray((price - cost) * sold)

    return (earned(new) - earned(sale.price)).clip(0)
