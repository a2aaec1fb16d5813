"""The part of a list price that scarce rooms explain. A night that will not fill can do without it."""

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d
from scipy.special import ndtr

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.sale import Sale

# Like nights have the same list price, and lie at most so many days apart.
_LIKE_NIGHTS = 21
# How far a night's demand usually departs from the year before, as a share.
_SURPRISE = 0.2
# An assumption: so much of a peak's surcharge is for scarce rooms, and the rest for more popular nights.
_SCARCITY_IN_A_PEAK = 2 / 3
# That holds in full where like nights sell out at least so often, and not at all where they never do.
_SOMETIMES = 0.1


def usual_bid(sale: Sale) -> Floats:
    sells_out = _like_nights_sell_out(sale)
    # A deeper cut loses money even on a night with rooms to spare.
    most = (sale.list_price - sale.room_cost - sale.list_price / sale.elasticity).clip(0)
    # A full Saturday turns whole weeks away, so a hotel charges more for it than its own night explains.
    for_a_peak = _SCARCITY_IN_A_PEAK * _peak_surcharge(sale) * np.minimum(sells_out / _SOMETIMES, 1)
    return np.asarray(np.minimum(sells_out * most + for_a_peak, most))


def _like_nights_sell_out(sale: Sale) -> Floats:
    """How often, in a usual year."""
    usual = sale.demand.usual
    rooms = sale.record.calendar.rooms[:, sale.columns]
    sells_out = ndtr((usual - rooms) / np.sqrt(usual + (_SURPRISE * usual) ** 2 + 1e-9))

    def around(values: Floats) -> Floats:
        padded = np.pad(values, ((0, 0), (_LIKE_NIGHTS, _LIKE_NIGHTS)))
        return np.lib.stride_tricks.sliding_window_view(padded, 2 * _LIKE_NIGHTS + 1, axis=1)

    is_like = around(sale.list_price) == sale.list_price[..., None]
    return np.asarray((around(sells_out) * is_like).sum(axis=2) / is_like.sum(axis=2))


def _peak_surcharge(sale: Sale) -> Floats:
    """What the list adds for less than a week, as for a weekend. A dearer season is not a peak."""
    listed = sale.record.calendar.list_price * sale.record.party_factor[:, None]
    is_listed = listed > 0
    lowest_of_week = minimum_filter1d(np.where(is_listed, listed, np.inf), 7, axis=1)
    lasting = maximum_filter1d(np.where(is_listed, lowest_of_week, 0), 7, axis=1)
    return np.where(sale.is_offered, (listed - lasting)[:, sale.columns], 0)
