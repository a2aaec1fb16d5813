"""The best fixed price for each room type, season and part of the week, chosen on the year before."""

from itertools import product

import numpy as np

from benchmarks.prices.market.demand import Demand, share_who_book
from benchmarks.prices.market.guests import NEVER, Guests, draw_guests
from benchmarks.prices.market.hotel import (
    IS_OPEN,
    IS_WEEKEND,
    MEASURED_FROM,
    REFERENCE,
    SEASON,
    SEASONS,
    YEAR,
    Floats,
    Hotel,
    stay_totals,
)

# Times the reference price.
LOWEST = 0.5
HIGHEST = 2.0
# The year before is replayed with several sets of guests. Prices fitted to one set would follow its luck.
REPLAYS = 3
STEPS = np.log([1.3, 1.2, 1.13, 1.08, 1.05, 1.03, 1.015])
# Of the weekday and the weekend price. To stay comes first, and so wins a tie.
MOVES = np.array(list(product((0, -1, 1), repeat=2)))


def best_fixed_prices(
    hotel: Hotel, demand: Demand, elasticity: float, cost: float, random: np.random.Generator
) -> Floats:
    """By type and night, and NaN while closed. A pattern search with ever smaller steps."""
    year_before = np.zeros_like(demand.requests)
    nights = slice(MEASURED_FROM - YEAR, MEASURED_FROM)
    year_before[:, nights] = demand.requests[:, nights]
    replays = [
        draw_guests(Demand(year_before, demand.lead_scale), elasticity, random) for _ in range(REPLAYS)
    ]

    ratios = np.ones((len(hotel.rooms), len(SEASONS), 2))
    for step in STEPS:
        # Each trial makes one move in one season. The types share no guests, so it serves all of them.
        changes = np.einsum("st,mp->sptm", np.eye(len(SEASONS)), step * MOVES).reshape(len(SEASONS), 2, -1)
        trials = np.clip(ratios[..., None] * np.exp(changes), LOWEST, HIGHEST)
        prices = REFERENCE[..., None] * trials[:, SEASON, IS_WEEKEND.astype(int)]
        margins = np.sum([_margins(hotel, guests, prices, elasticity, cost) for guests in replays], axis=0)
        best = margins.reshape(*ratios.shape[:2], len(MOVES)).argmax(axis=2)
        ratios = np.clip(ratios * np.exp(step * MOVES[best]), LOWEST, HIGHEST)
    return np.where(IS_OPEN, np.round(REFERENCE * ratios[:, SEASON, IS_WEEKEND.astype(int)]), np.nan)


def _margins(hotel: Hotel, guests: Guests, prices: Floats, elasticity: float, cost: float) -> Floats:
    """By type and trial, first come first served.

    A guest takes the fraction of a room that is their chance of booking, which keeps luck out of the search.
    """
    totals = stay_totals(prices, guests.room_type, guests.arrival, guests.nights)
    taken = share_who_book(totals / guests.reference[:, None], elasticity)
    free = np.ones_like(prices) * np.array(hotel.rooms)[:, None, None]

    # A day's cancellations come before its requests.
    cancelling = np.flatnonzero(guests.cancels_on != NEVER)
    order = np.argsort(np.append(guests.cancels_on[cancelling], guests.asked_on), kind="stable")
    who = np.append(cancelling, np.arange(len(totals)))[order]
    departure = guests.arrival + guests.nights
    turns = np.c_[who, order < len(cancelling), guests.room_type[who], guests.arrival[who], departure[who]]
    for guest, cancels, room_type, first, end in turns.tolist():
        rooms = free[room_type, first:end]
        share = taken[guest]
        if cancels:
            rooms += share
            share[:] = 0
        else:
            np.minimum(share, rooms.min(axis=0), out=share)
            rooms -= share

    margins = taken * (totals - cost * guests.nights[:, None])
    return np.array([margins[guests.room_type == each].sum(axis=0) for each in range(len(hotel.rooms))])
