"""The laws by which guests ask, book and cancel, and the demand of three years drawn from a seed."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from benchmarks.prices.market.hotel import (
    IS_OPEN,
    LONGEST_LEAD,
    LONGEST_STAY,
    NIGHTS,
    SEASONS,
    TYPE_DEMAND,
    YEAR,
    YEARS,
    Floats,
    Hotel,
    Integers,
    by_night,
)

LENGTHS = np.arange(1, LONGEST_STAY + 1)
BOOK_AT_REFERENCE = 0.5

# Standard deviations of logarithms. Only the pattern of the weeks is the same in every year.
PATTERN_SPREAD = 0.10
YEAR_SPREAD = 0.08
WEEK_SPREAD = 0.15
TYPE_SPREAD = 0.05
LEAD_SPREAD = 0.10
# How much of a week's strength carries over to the next, as snow does.
WEEK_MEMORY = 0.5
EVENTS_A_YEAR = 4

# Of the requests that are not for whole weeks from Saturday.
WEEKEND_SHARE = 0.35
# As days after Saturday, nights and share.
WEEK_STAYS = ((0, 7, 0.92), (0, 14, 0.08))
WEEKEND_STAYS = ((6, 2, 0.5), (5, 3, 0.25), (6, 3, 0.1), (0, 1, 0.15))
OTHER_ARRIVALS = np.array([0.13, 0.27, 0.14, 0.11, 0.12, 0.13, 0.10])
OTHER_LENGTHS = np.array([12, 16, 20, 19, 13, 6, 8, 2, 1, 3, 0, 0, 0, 0]) / 100


def share_who_book(price_ratio: Floats, elasticity: float) -> Floats:
    """At a stay's price over its reference price. The curve is logistic, with this elasticity at 1."""
    share: Floats = expit(steepness(elasticity) * (1 - price_ratio))
    return share


def steepness(elasticity: float) -> float:
    return elasticity / (1 - BOOK_AT_REFERENCE)


def share_who_cancel(lead: Integers) -> Floats:
    """Of the bookings made so many days before arrival."""
    share: Floats = 0.25 * (1 - np.exp(-lead / 60))
    return share


def share_of_cancellations_by(share_of_lead: Floats) -> Floats:
    """Cancellations grow more frequent as the arrival nears."""
    return share_of_lead**2


def share_asked_within(days: Integers, lead_scale: Floats) -> Floats:
    """The requests with a lead of fewer than so many days. Leads are exponential up to the longest."""
    limit = LONGEST_LEAD + 1
    share: Floats = np.expm1(-np.clip(days, 0, limit) / lead_scale) / np.expm1(-limit / lead_scale)
    return share


@dataclass(frozen=True)
class Demand:
    # Expected requests at any price, by room type, arrival and nights less one.
    requests: Floats
    # In days, by arrival and nights less one.
    lead_scale: Floats


def draw_demand(hotel: Hotel, random: np.random.Generator) -> Demand:
    level = hotel.demand * by_night([season.demand for season in SEASONS]) * _strength(random)
    stays = level[:, None] * _stays_for_one_room() + _events(random)
    types = _factors(random, TYPE_SPREAD, len(hotel.rooms), YEARS).repeat(YEAR, axis=1)
    types *= (TYPE_DEMAND * hotel.rooms)[:, None]

    # Nobody asks for a stay that runs into a closure.
    closed_so_far = np.append(0, np.cumsum(~IS_OPEN))
    departure = np.minimum(np.arange(NIGHTS)[:, None] + LENGTHS, NIGHTS)
    is_possible = closed_so_far[departure] == closed_so_far[:-1, None]

    habit = _factors(random, LEAD_SPREAD, YEARS).repeat(YEAR)
    earliness = np.where(IS_OPEN, by_night([season.lead for season in SEASONS]), 1) * habit
    return Demand(
        requests=types[:, :, None] * stays * is_possible / BOOK_AT_REFERENCE,
        lead_scale=np.outer(earliness, 6 + 11 * np.minimum(LENGTHS, 9)),
    )


def _factors(random: np.random.Generator, spread: float, *shape: int) -> Floats:
    return random.lognormal(0, spread, shape)


def _strength(random: np.random.Generator) -> Floats:
    weeks = random.normal(0, WEEK_SPREAD, NIGHTS // 7)
    for week in range(1, len(weeks)):
        weeks[week] = WEEK_MEMORY * weeks[week - 1] + np.sqrt(1 - WEEK_MEMORY**2) * weeks[week]
    pattern = np.tile(_factors(random, PATTERN_SPREAD, YEAR // 7), YEARS)
    years = _factors(random, YEAR_SPREAD, YEARS)
    strength: Floats = (pattern * np.exp(weeks)).repeat(7) * years.repeat(YEAR)
    return strength


def _stays_for_one_room() -> Floats:
    """By arrival and length, the mix of the season that adds up to seven nights a week."""
    others = WEEKEND_SHARE * _over_the_years(WEEKEND_STAYS)
    others += (1 - WEEKEND_SHARE) * np.outer(np.resize(OTHER_ARRIVALS, NIGHTS), OTHER_LENGTHS)
    week_stays = by_night([season.week_stays for season in SEASONS])[:, None]
    mix = week_stays * _over_the_years(WEEK_STAYS) + (1 - week_stays) * others
    nights_a_day = (mix @ LENGTHS).reshape(-1, 7).mean(axis=1).repeat(7)
    stays: Floats = mix / nights_a_day[:, None]
    return stays


def _over_the_years(stays: tuple[tuple[int, int, float], ...]) -> Floats:
    shares = np.zeros((NIGHTS, LONGEST_STAY))
    for weekday, nights, share in stays:
        shares[weekday::7, nights - 1] = share
    return shares


def _events(random: np.random.Generator) -> Floats:
    """Races and festivals, on other dates each year. Each brings short stays for a part of the house."""
    stays = np.zeros((NIGHTS, LONGEST_STAY))
    for year in range(YEARS):
        for first in year * YEAR + random.choice(np.flatnonzero(IS_OPEN[:YEAR]), EVENTS_A_YEAR):
            size = random.uniform(0.2, 0.6)
            stays[first, :3] += size * np.array([0.1, 0.4, 0.3])
            stays[first + 1, :2] += size * np.array([0.1, 0.1])
    return stays
