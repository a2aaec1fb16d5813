"""What a change of price is expected to gain, while the other nights have the prices that are wanted.

The list price is taken to be right for a usual night, so the assumed response alone makes no cut pay.
"""

import numpy as np
from scipy.special import pdtr, pdtrc

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.demand import by_night
from forecasting.methods.prices.night_prices import NightPrices
from forecasting.methods.prices.sale import Sale

# To move away from the list, a price must gain this share of what one room brings on that night.
_LEAST_GAIN = 0.04


def worth_a_change(sale: Sale, nights: NightPrices) -> Floats:
    """The prices that are wanted, but no further from the list than they are now unless that pays."""
    wanted = nights.wanted
    nearer = wanted.clip(np.minimum(sale.price, sale.list_price), np.maximum(sale.price, sale.list_price))
    prices = np.array([nearer, wanted])
    # More bookings must not put a rise off, so the few rooms that are left do not limit its gain here.
    asked = _requests(sale, nights, prices)
    of_a_rise = np.maximum(_if_it_stays(sale, nights, prices, asked), _gain(prices - nights.worth, asked))
    # Nor may they bring a cut on, so that goes by the requests of a usual year.
    usual = sale.demand.usual * (1 - sale.demand.progress) * _response(sale, sale.list_price, prices)
    gain = np.where(wanted > nearer, of_a_rise, _gain(prices - nights.worth, usual))
    return np.where(gain > _LEAST_GAIN * sale.list_price, wanted, nearer)


def gains(sale: Sale, nights: NightPrices, new: Floats) -> Floats:
    prices = np.array([sale.price, new])
    asked = _requests(sale, nights, prices)
    # A price can be right for now, and wrong if it stayed until the night.
    served = asked * np.minimum(_rooms(sale) / (_requests(sale, nights, nights.wanted) + 1e-9), 1)
    for_now = _gain(prices - nights.worth, served)
    # A rise is not credited with more than it adds to the rooms that are left.
    most = np.where(new > sale.price, (new - sale.price) * _rooms(sale), np.inf)
    return np.asarray(np.maximum(_if_it_stays(sale, nights, prices, asked), for_now).clip(0, most))


def _requests(sale: Sale, nights: NightPrices, prices: Floats) -> Floats:
    return by_night(sale.stays_at(nights.wanted)) * _response(sale, nights.wanted, prices)


def _response(sale: Sale, old: Floats, new: Floats) -> Floats:
    return np.asarray(np.exp(sale.elasticity * (old - new) / sale.list_price))


def _rooms(sale: Sale) -> Floats:
    return np.asarray(np.maximum(np.rint(sale.rooms_left), 1))


def _if_it_stays(sale: Sale, nights: NightPrices, prices: Floats, requests: Floats) -> Floats:
    rooms = _rooms(sale)
    return _gain(prices - nights.cost, requests * pdtr(rooms - 1, requests) + rooms * pdtrc(rooms, requests))


def _gain(margins: Floats, sold: Floats) -> Floats:
    """Both have the old price first, and then the new one."""
    return np.asarray(margins[1] * sold[1] - margins[0] * sold[0])
