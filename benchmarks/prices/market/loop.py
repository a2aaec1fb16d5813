"""A market drawn from a seed, and what a policy earns in its measured year."""

from dataclasses import dataclass

import numpy as np

from benchmarks.prices.market.baseline import best_fixed_prices
from benchmarks.prices.market.demand import draw_demand
from benchmarks.prices.market.desk import Desk
from benchmarks.prices.market.guests import NEVER, Guests, draw_guests
from benchmarks.prices.market.hotel import IS_OPEN, LONGEST_LEAD, MEASURED_FROM, NIGHTS, Floats, Hotel
from benchmarks.prices.market.policy import Books, Policy
from benchmarks.prices.market.truth import Truth

# The first day on which anybody can ask for the measured year.
FIRST_DECISION = MEASURED_FROM - LONGEST_LEAD
LAST_NIGHT = int(np.flatnonzero(IS_OPEN)[-1])
# A night counts as full from this share of the rooms.
FULL = 0.9


@dataclass(frozen=True)
class Market:
    hotel: Hotel
    # Of an occupied room for a night.
    cost: float
    truth: Truth
    guests: Guests
    list_price: Floats


@dataclass(frozen=True)
class Outcome:
    # Revenue less the cost of the occupied rooms.
    margin: float
    revenue: float
    # Both as shares of the open nights.
    occupancy: float
    full_nights: float


def draw_market(hotel: Hotel, seed: int, elasticity: float, cost: float) -> Market:
    for_demand, for_guests, for_search = np.random.default_rng([seed, *hotel.rooms]).spawn(3)
    demand = draw_demand(hotel, for_demand)
    return Market(
        hotel=hotel,
        cost=cost,
        truth=Truth(demand, elasticity),
        guests=draw_guests(demand, elasticity, for_guests),
        list_price=best_fixed_prices(hotel, demand, elasticity, cost, for_search),
    )


def baseline(market: Market) -> Outcome:
    desk = Desk(market.hotel, market.guests, market.list_price)
    desk.sell_until(NIGHTS)
    return _outcome(desk.books(), market.cost)


def play(market: Market, policy: Policy, every: int = 7) -> Outcome:
    """The policy decides every so many days. The two years of history sell at the list's prices."""
    desk = Desk(market.hotel, market.guests, market.list_price)
    for day in range(FIRST_DECISION, LAST_NIGHT + 1, every):
        desk.sell_until(day)
        desk.follow(policy(desk.books()))
    desk.sell_until(NIGHTS)
    return _outcome(desk.books(), market.cost)


def _outcome(books: Books, cost: float) -> Outcome:
    bookings = books.bookings
    stayed = (bookings.arrival >= MEASURED_FROM) & (bookings.cancelled_on == NEVER)
    revenue = float(bookings.price[stayed].sum())
    nights = IS_OPEN & (np.arange(NIGHTS) >= MEASURED_FROM)
    occupancy = 1 - books.free.sum(axis=0)[nights] / books.rooms.sum(axis=0)[nights]
    return Outcome(
        margin=revenue - cost * float(bookings.nights[stayed].sum()),
        revenue=revenue,
        occupancy=float(occupancy.mean()),
        full_nights=float((occupancy >= FULL).mean()),
    )
