"""What a change of price is expected to gain, while the other nights have the prices that are wanted.

It is worked out twice: by the response alone, and taking the list price to be right for a usual night. A
price leaves the list only if that pays by both, and the smaller gain is the one that is shown.
"""

import numpy as np
from scipy.special import pdtr, pdtrc

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.demand import by_night
from forecasting.methods.prices.night_prices import NightPrices
from forecasting.methods.prices.sale import Sale

# A change must gain this share of what the rooms that are left would bring at the list price.
_LEAST_GAIN = 0.001
# A cut must also gain this share of one room's price.
_LEAST_GAIN_OF_A_CUT = 0.02


def worth_a_change(sale: Sale, nights: NightPrices, step: float) -> Floats:
    """The prices that are wanted, but no further from the list than they are now unless that pays."""
    nearer = _towards_the_list(sale, nights.wanted)
    further = nights.wanted.clip(nearer * (1 - step), nearer * (1 + step))
    gain = np.minimum(*_both_gains(sale, nights, nearer, further))
    least = np.maximum(_LEAST_GAIN * sale.rooms_left, _LEAST_GAIN_OF_A_CUT * (further < nearer))
    return np.where(gain > least * sale.list_price, nights.wanted, nearer)


def gains(sale: Sale, nights: NightPrices, new: Floats) -> Floats:
    by_response, by_list = _both_gains(sale, nights, sale.price, new)
    goes_back = np.isclose(_towards_the_list(sale, new), new)
    return np.where(goes_back, by_list, np.minimum(by_response, by_list)).clip(0)


def _towards_the_list(sale: Sale, prices: Floats) -> Floats:
    return prices.clip(np.minimum(sale.price, sale.list_price), np.maximum(sale.price, sale.list_price))


def _both_gains(sale: Sale, nights: NightPrices, old: Floats, new: Floats) -> tuple[Floats, Floats]:
    prices = np.array([old, new])
    asked = by_night(sale.stays_at(nights.wanted))
    requests = asked * np.exp(sale.elasticity * (nights.wanted - prices) / sale.list_price)
    rooms = np.maximum(np.rint(sale.rooms_left), 1)
    sold = requests * pdtr(rooms - 1, requests) + rooms * pdtrc(rooms, requests)
    by_response = np.diff((prices - sale.room_cost) * sold, axis=0)[0]
    if_it_stays = np.diff((prices - nights.cost) * sold, axis=0)[0]
    # A price can be right for now, and wrong if it stayed until the night.
    served = requests * np.minimum(rooms / (asked + 1e-9), 1)
    for_now = np.diff((prices - nights.worth) * served, axis=0)[0]
    return by_response, np.maximum(if_it_stays, for_now)
