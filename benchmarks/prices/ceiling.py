"""The ceiling: the product's optimiser and minimum stays, told the market's laws and held by no bounds.

It knows each week's true demand, events included, each booking's chance of cancelling, and the true curve of
response. It needs no list price, and may change any price by any amount.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import lambertw

from benchmarks.prices.automatic import SETTINGS, accepted, sales_record
from benchmarks.prices.market.demand import share_who_book, steepness
from benchmarks.prices.market.guests import NEVER
from benchmarks.prices.market.hotel import LONGEST_LEAD, MEASURED_FROM, NIGHTS, REFERENCE, Floats
from benchmarks.prices.market.policy import Books, Decision, Policy
from benchmarks.prices.market.truth import Truth
from forecasting.methods.prices.booked_stays import LENGTHS, each_night, length_class
from forecasting.methods.prices.demand import Demand, by_stay
from forecasting.methods.prices.min_stays import propose_min_stays
from forecasting.methods.prices.night_prices import bids
from forecasting.methods.prices.price_settings import LONGEST_MIN_STAY
from forecasting.methods.prices.sale import Sale

# The curve is cut into classes at the best prices for these bid prices, as shares of the reference price.
_CUTS = (0, 0.2, 0.45, 0.75, 1.1, 1.6)
_DAYS_AT_ONCE = 40


@dataclass(frozen=True)
class TrueSale(Sale):
    """Its demand is all requests, whatever they would pay."""

    reference: Floats

    def share_who_book(self, prices: Floats) -> Floats:
        return share_who_book(by_stay(prices) / by_stay(self.reference), self.elasticity)

    def best_price(self, bid: Floats) -> Floats:
        slope = steepness(self.elasticity) / self.reference
        cost = bid + self.room_cost
        return np.asarray(cost + (1 + lambertw(np.exp(slope * (self.reference - cost) - 1)).real) / slope)


def ceiling(truth: Truth) -> Policy:
    return partial(_decide, truth)


def _decide(truth: Truth, books: Books) -> Decision:
    ahead = slice(books.today, min(books.today + LONGEST_LEAD + LENGTHS[-1], NIGHTS))
    unused = np.empty(0)
    demand = Demand(
        _requests(truth, books.today)[:, ahead], _returning(truth, books)[:, ahead], unused, unused
    )
    reference = REFERENCE[:, ahead].clip(1)
    sale = TrueSale(sales_record(books), demand, truth.elasticity, SETTINGS.room_cost, reference)

    prices = np.array([sale.best_price(cut * reference) for cut in _CUTS])
    sold = np.array([sale.stays_at(each) for each in prices])
    earned = sold * np.array([by_stay(each - sale.room_cost) for each in prices])
    requests = -np.diff(sold, axis=0, append=0)
    bid = bids(sale, -np.diff(earned, axis=0, append=0) / (requests + 1e-12), requests)

    best = sale.best_price(bid)
    decision = accepted(
        books, [], propose_min_stays(sale, bid + sale.room_cost, best, np.full(bid.shape, LONGEST_MIN_STAY))
    )
    decision.price[:, ahead] = np.where(sale.is_on_sale, best, books.price[:, ahead])
    return decision


def _requests(truth: Truth, today: int) -> Floats:
    """Those that are still to come and would not be cancelled, in the recommender's classes of length."""
    arrival = np.arange(NIGHTS)
    kept = np.zeros_like(truth.demand.requests)
    for first in range(today, today + LONGEST_LEAD + 1, _DAYS_AT_ONCE):
        middle = np.minimum(first + _DAYS_AT_ONCE // 3, (first + arrival) // 2).clip(max=arrival)
        kept += (
            truth.requests(first, first + _DAYS_AT_ONCE)
            * truth.share_who_come(middle, arrival, middle)[:, None]
        )
    kept[:, :MEASURED_FROM] = 0
    place, weight = length_class(np.arange(1, kept.shape[2] + 1))
    return np.asarray(kept @ (np.eye(len(LENGTHS))[place] * weight[:, None]))


def _returning(truth: Truth, books: Books) -> Floats:
    bookings = books.bookings
    stay, later = each_night(
        bookings.nights * (bookings.cancelled_on == NEVER) * (bookings.arrival >= books.today)
    )
    arrival = bookings.arrival[stay]
    rooms = np.zeros(books.free.shape)
    comes = truth.share_who_come(bookings.booked_on[stay], arrival, books.today)
    np.add.at(rooms, (bookings.room_type[stay], arrival + later), 1 - comes)
    return rooms
