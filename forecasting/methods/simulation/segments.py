"""The kinds of guest that a simulated hotel has: when they come, how early they book, how they cancel."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from forecasting.methods.booking_history import Floats
from forecasting.methods.night_calendar import NightCalendar
from forecasting.methods.simulation.demand import Demand, season, yearly_pattern
from forecasting.methods.simulation.noise import between, drift, drifts, ramp, sometimes

# Bookings are made in steps of lead time, each from one of these days to the next.
LEAD_STEPS = np.array(
    [0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 28, 35, 42, 50, 60, 75, 90, 110, 140, 180, 240, 366]
)
_MIDDLES = (LEAD_STEPS[:-1] + LEAD_STEPS[1:]) / 2
# Arrivals from Monday to Sunday, in logarithms.
_WEEKEND = np.array([-0.3, -0.3, -0.25, 0, 0.65, 0.7, -0.5])
_MIDWEEK = np.array([0.4, 0.55, 0.5, 0.05, -0.5, -0.55, -0.45])


@dataclass(frozen=True)
class Segment:
    # Steps of lead by days of arrival: the bookings to be expected if there were rooms for all.
    bookings: Floats
    # The mean length of a stay that begins on each day, and the share that takes whole weeks.
    nights: Floats
    by_the_week: float
    # The usual rooms of one booking.
    party: float
    # Of a booking made long ahead for each day.
    cancelled: Floats
    # Above 1, guests cancel shortly before arrival; below, soon after booking.
    cancels_late: float


def simulated_segments(
    random: Generator, calendar: NightCalendar, demand: Demand, rooms: int
) -> list[Segment]:
    is_resort = sometimes(random, 0.7 if np.ptp(demand.season) > 0.9 else 0.2)
    habits = _Habits(
        lead=between(random, 20, 110) if is_resort else between(random, 7, 50),
        nights=between(random, 2, 8) if is_resort else between(random, 1.2, 3),
        cancelled=0 if sometimes(random, 0.2) else between(random, 0.04, 0.6),
        week=_week(random) * (random.uniform(0, 0.7) if is_resort else random.uniform(0.3, 1.3)),
        earliness=_earliness(random, demand),
    )
    shares = random.dirichlet(np.full(random.integers(2, 5), 2))
    usual = demand.season + demand.recurring + demand.level
    # What its busy nights would sell, as a share of the hotel.
    pressure = between(random, 0.8, 2.4) if sometimes(random, 0.7) else between(random, 0.2, 0.9)
    wanted = 0.85 * pressure * rooms / np.exp(np.quantile(usual, 0.85))
    segments = [_travellers(random, calendar, demand, habits, wanted * share) for share in shares]
    if sometimes(random, 0.25 if is_resort else 0.65):
        walk_ins = replace(habits, lead=between(random, 0.5, 2.5), nights=1.3, cancelled=0)
        share = between(random, 0.04, 0.3)
        segments.append(_travellers(random, calendar, demand, walk_ins, wanted * share))
    if sometimes(random, 0.55):
        share = between(random, 0.03, 0.3)
        segments.append(_gatherings(random, calendar, demand, habits, share * pressure * rooms))
    if sometimes(random, 0.7):
        share = between(random, 0.03, 0.35)
        segments.append(_groups(random, calendar, demand, habits, share * pressure * rooms, rooms))
    if sometimes(random, 0.12):
        segments.append(_crews(random, len(usual), rooms))
    return segments


@dataclass(frozen=True)
class _Habits:
    """What a hotel's segments have in common."""

    lead: float
    nights: float
    cancelled: float
    week: Floats
    # In logarithms, how much earlier than usual each night is booked.
    earliness: Floats


def _week(random: Generator) -> Floats:
    leisure = random.beta(1.2, 0.7)
    return np.asarray(leisure * _WEEKEND + (1 - leisure) * _MIDWEEK + random.normal(0, 0.08, 7))


def _earliness(random: Generator, demand: Demand) -> Floats:
    length = len(demand.season)
    earliness = random.uniform(0, 0.6) * (demand.season - demand.season.mean())
    earliness += random.uniform(0, 1.2) * demand.recurring + random.uniform(0, 1.2) * demand.passing
    earliness += drifts(random, length, {5: (0.04, 0.3), 40: (0.06, 0.35), 300: (0.07, 0.35)})
    if sometimes(random, 0.3):
        earliness += random.normal(0, 0.4) * ramp(length, random.uniform(0, length), between(random, 5, 200))
    return np.asarray(earliness - random.uniform(0, 0.7) * demand.is_crisis)


def _by_lead(random: Generator, mean_leads: Floats, spread: float) -> Floats:
    """Steps of lead by days of arrival; each day adds up to 1."""
    # A Weibull distribution. A spread of 1 or more has many bookings at the last minute.
    still_to_come = np.exp(-((LEAD_STEPS[:, None] / mean_leads) ** (1 / spread)))
    shares = -np.diff(still_to_come, axis=0) * np.exp(random.normal(0, 0.12, (len(_MIDDLES), 1)))
    return np.asarray(shares / shares.sum(axis=0))


def _on_the_day_of_booking(by_day: Floats) -> Floats:
    days = np.arange(len(by_day)) - _MIDDLES[:, None].astype(int)
    return np.asarray(by_day[days.clip(0)])


def _cancelled(random: Generator, habits: _Habits, demand: Demand) -> Floats:
    length = len(demand.season)
    changes = drifts(random, length, {10: (0.02, 0.3), 300: (0.05, 0.4)}) + 0.7 * demand.is_crisis
    return np.asarray((habits.cancelled * np.exp(random.normal(0, 0.4) + changes)).clip(0, 0.85))


def _travellers(
    random: Generator, calendar: NightCalendar, demand: Demand, habits: _Habits, rooms: float
) -> Segment:
    length = len(demand.season)
    week = habits.week + random.uniform(0, 0.5) * _week(random)
    # The week flattens in the high season, and changes over the years.
    contrast = 1 - random.uniform(0, 0.35) * (demand.season - demand.season.mean())
    by_weekday = week[calendar.weekday] * contrast * np.exp(0.2 * drift(random, length, 150))
    by_weekday += (between(random, 0.02, 0.3) * drift(random, length, 100)) * _week(random)[calendar.weekday]
    own = drifts(random, length, {1: (0.05, 0.35), 5: (0.05, 0.35), 30: (0.03, 0.3), 300: (0.03, 0.3)})
    own *= demand.unrest
    own += random.uniform(0, 0.3) * season(random, calendar) + random.uniform(0, 0.6) * yearly_pattern(
        random, calendar
    )
    loadings = random.uniform(0.6, 1.4, 3)
    shared = loadings @ np.array([demand.season, demand.recurring, demand.passing]) + demand.level
    nights = 1 + (habits.nights - 1) * between(random, 0.5, 1.6) * np.exp(
        random.uniform(0, 0.5) * (demand.season - demand.season.max())
    )
    # A stay's demand is that of its middle.
    log_demand = np.roll(shared, -int((nights.mean() - 1) / 2)) + by_weekday + own - own.mean()
    mean_leads = habits.lead * between(random, 0.25, 2.5) * np.exp(habits.earliness)
    mean_leads *= np.exp(random.uniform(0, 0.6) * by_weekday)
    by_lead = _by_lead(random, mean_leads.clip(0.5, 250), random.uniform(0.7, 1.6))
    campaigns = demand.by_booking_day + demand.unrest * drifts(random, length, {20: (0.01, 0.25)})
    # Prices and restrictions change while a night is on sale, and so does the weather forecast.
    moods = np.array([drifts(random, length, {1: (0.1, 0.3), 8: (0.1, 0.3)}) for _ in range(4)])
    by_lead *= np.exp(random.uniform(0, 1.1) * moods[np.digitize(_MIDDLES, (5, 20, 55))])
    bookings = rooms / nights * by_lead * np.exp(log_demand + _on_the_day_of_booking(campaigns))
    return Segment(
        bookings=bookings,
        nights=nights,
        by_the_week=random.uniform(0, 0.8) * (habits.nights > 4),
        party=1,
        cancelled=_cancelled(random, habits, demand),
        cancels_late=between(random, 0.4, 4),
    )


def _groups(
    random: Generator, calendar: NightCalendar, demand: Demand, habits: _Habits, wanted: float, rooms: int
) -> Segment:
    length = len(demand.season)
    party = max(between(random, 0.03, 0.25) * rooms, 2)
    nights = random.uniform(1.5, 5)
    log_demand = season(random, calendar) + 2 * yearly_pattern(random, calendar) + demand.level
    log_demand += _week(random)[calendar.weekday] + drifts(random, length, {60: (0.1, 0.6)})
    by_night = np.exp(log_demand) / np.exp(log_demand).mean()
    by_lead = _by_lead(random, np.full(length, between(random, 20, 220)), random.uniform(0.4, 1))
    return Segment(
        bookings=wanted / party / nights * by_night * by_lead,
        nights=np.full(length, nights),
        by_the_week=0,
        party=party,
        cancelled=_cancelled(random, habits, demand),
        cancels_late=between(random, 0.7, 4),
    )


def _gatherings(
    random: Generator, calendar: NightCalendar, demand: Demand, habits: _Habits, wanted: float
) -> Segment:
    """Weddings, congresses and tournaments, whose guests each book for themselves, early and for few days."""
    length = len(demand.season)
    nights = random.uniform(1.5, 4)
    log_demand = drifts(random, length, {1: (0.6, 1.4), 5: (0.2, 0.8)}) + season(random, calendar) / 2
    log_demand += random.uniform(0, 3) * yearly_pattern(random, calendar) + _week(random)[calendar.weekday]
    by_night = np.exp(log_demand) / np.exp(log_demand).mean()
    mean_leads = between(random, 25, 130) * np.exp(0.4 * drift(random, length, 2))
    return Segment(
        bookings=wanted / nights * by_night * _by_lead(random, mean_leads, random.uniform(0.25, 0.8)),
        nights=np.full(length, nights),
        by_the_week=0,
        party=1,
        cancelled=_cancelled(random, habits, demand),
        cancels_late=between(random, 0.7, 4),
    )


def _crews(random: Generator, length: int, rooms: int) -> Segment:
    """Rare contracts that take part of the hotel for weeks."""
    by_lead = _by_lead(random, np.full(length, between(random, 7, 60)), 1)
    return Segment(
        bookings=by_lead / between(random, 80, 400),
        nights=np.full(length, between(random, 10, 60)),
        by_the_week=0,
        party=between(random, 0.08, 0.4) * rooms,
        cancelled=np.full(length, 0.05),
        cancels_late=1,
    )
