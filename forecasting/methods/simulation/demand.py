"""A simulated hotel's demand, in logarithms: seasons, holidays, events, growth and shocks."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from forecasting.methods.booking_history import YEAR, Flags, Floats
from forecasting.methods.night_calendar import NightCalendar, bell
from forecasting.methods.simulation.noise import between, drift, drifts, ramp, sometimes


@dataclass(frozen=True)
class Demand:
    """Each part has one entry for each night."""

    season: Floats
    # Holidays, and what else comes back every year.
    recurring: Floats
    # What no calendar foretells.
    passing: Floats
    # Growth and shifts, of which some go by the night and others by the day of booking.
    level: Floats
    by_booking_day: Floats
    is_crisis: Flags
    # Scales all that does not come back: some hotels repeat their year, and others do not.
    unrest: float
    school_holidays: Floats


def simulated_demand(random: Generator, calendar: NightCalendar) -> Demand:
    length = len(calendar.weekday)
    school_holidays = _school_holidays(random, calendar)
    unrest = between(random, 0.25, 1.2)
    recurring = _holidays(random, calendar) + yearly_pattern(random, calendar)
    if sometimes(random, 0.6):
        recurring += random.normal(0.2, 0.2) * school_holidays
    crisis = _crisis(random, length)
    shifts = [_shifts(random, length), _shifts(random, length)]
    shifts[random.integers(2)] += crisis
    growth = random.normal(0.03, 0.1) * (np.arange(length) - length / 2) / YEAR
    slow = drifts(random, length, {90: (0.01, 0.15), 400: (0.02, 0.25)})
    campaigns = drifts(random, length, {2: (0.03, 0.3), 15: (0.02, 0.25), 80: (0.01, 0.2)})
    booking_season = between(random, 0.02, 0.4) * _waves(random, calendar)
    passing = drifts(random, length, {2: (0.03, 0.25), 6: (0.02, 0.15), 25: (0.01, 0.1)})
    return Demand(
        season=season(random, calendar),
        recurring=recurring,
        passing=unrest * passing + _events(random, length),
        level=unrest * (growth + slow) + shifts[0],
        by_booking_day=unrest * campaigns + shifts[1] + booking_season,
        unrest=unrest,
        is_crisis=crisis < -0.3,
        school_holidays=school_holidays * sometimes(random, 0.7),
    )


def season(random: Generator, calendar: NightCalendar) -> Floats:
    """That of a town hotel, or the one or two peaks of a resort."""
    waves = between(random, 0.04, 0.3) * _waves(random, calendar)
    if sometimes(random, 0.45):
        return waves
    peak = random.normal(210, 15) if sometimes(random, 0.7) else random.uniform(0, 365)
    shape = bell(_days_from(calendar, peak), random.uniform(45, 130))
    shape += random.uniform(0, 0.4) * bell(_days_from(calendar, peak + 10), random.uniform(10, 30))
    if sometimes(random, 0.3):
        shape += random.uniform(0.4, 1) * bell(_days_from(calendar, peak + 190), random.uniform(25, 60))
    return waves / 2 + random.uniform(0.4, 2.2) * (shape - 1)


def yearly_pattern(random: Generator, calendar: NightCalendar) -> Floats:
    """Good and bad weeks, and fairs or festivals, which come back on about the same weekday."""
    length = len(calendar.weekday)
    year = drifts(random, YEAR, {1.5: (0.04, 0.25), 10: (0.05, 0.25)})
    pattern = np.resize(year, length)
    nights = np.arange(length)
    for _ in range(random.poisson(between(random, 1, 15))):
        size = random.normal(0.45, 0.35)
        width = between(random, 0.8, 4)
        for night in range(random.integers(YEAR), length, YEAR):
            moved = 7 * random.choice((-1, 0, 1), p=(0.1, 0.7, 0.2))
            pattern += size * random.uniform(0.6, 1.3) * bell(nights - night - moved, width)
    return pattern


def _days_from(calendar: NightCalendar, day_of_year: float) -> Floats:
    return np.asarray((calendar.day_of_year - day_of_year + 182.5) % 365 - 182.5)


def _waves(random: Generator, calendar: NightCalendar) -> Floats:
    turns = np.arange(1, 5)[:, None]
    angles = 2 * np.pi * (turns * calendar.day_of_year / 365.25 + random.random((4, 1)))
    return np.asarray((random.normal(size=(4, 1)) / turns * np.sin(angles)).sum(axis=0))


def _holidays(random: Generator, calendar: NightCalendar) -> Floats:
    """They fill a resort on the nights before, and empty a business hotel."""
    usual = random.normal(0.25, 0.3)
    sizes = random.normal(usual, between(random, 0.1, 0.45), calendar.holiday.max() + 1)
    sizes[0] = 0
    on_the_day = sizes[calendar.holiday]
    effect = random.uniform(0.3, 1) * np.roll(on_the_day, -2) + np.roll(on_the_day, -1)
    effect += random.uniform(0, 0.6) * np.roll(on_the_day, -3)
    effect -= random.uniform(0, 0.3) * (calendar.holiday > 0)
    effect += calendar.nearness_of_easter @ random.normal((usual, usual / 2), (0.25, 0.15))
    effect += calendar.nearness_of_new_year @ random.normal((usual - 0.4, usual + 0.3), 0.4)
    return np.asarray(effect)


def _school_holidays(random: Generator, calendar: NightCalendar) -> Floats:
    """Of a few regions, whose dates move from year to year."""
    length = len(calendar.weekday)
    share = np.zeros(length)
    first_of_january = -calendar.day_of_year[0]
    for region in random.dirichlet(np.ones(random.integers(1, 5))):
        for day_of_year, weeks in ((45, 1), (100, 2), (145, 1), (195, 7), (295, 1), (357, 2)):
            for start in range(first_of_january + day_of_year, length, 365):
                first = start + round(random.normal(0, 2 if day_of_year > 350 else 9))
                share[max(first, 0) : max(first + 7 * weeks, 0)] += region
    return share.clip(0, 1)


def _events(random: Generator, length: int) -> Floats:
    effect = np.zeros(length)
    for night in random.integers(length, size=random.poisson(between(random, 0.5, 15) * length / YEAR)):
        effect[night : night + random.integers(1, 6)] += random.normal(0.35, 0.35)
    return effect


def _shifts(random: Generator, length: int) -> Floats:
    """A new portal, a rival, a renovation, or the first months of a new hotel."""
    level = np.zeros(length)
    for start in random.integers(length, size=random.poisson(between(random, 0.04, 1) * length / YEAR)):
        level += random.normal(0.03, 0.35) * ramp(length, start, between(random, 3, 150))
    if sometimes(random, 0.13):
        rise = ramp(length, random.uniform(-50, length / 2), random.uniform(60, 500))
        level += random.uniform(0.3, 1.5) * (rise - 1)
    return np.asarray(level - np.median(level[length // 2 :]))


def _crisis(random: Generator, length: int) -> Floats:
    """A sudden fall, and a slow recovery with setbacks."""
    if not sometimes(random, 0.14):
        return np.zeros(length)
    start = random.uniform(-200, length - 200)
    recovery = ramp(length, start + between(random, 20, 300), between(random, 30, 500))
    depth = between(random, 0.4, 3) * np.exp(0.3 * drift(random, length, 60))
    return np.asarray(-depth * ramp(length, start, between(random, 3, 30)) * (1 - recovery))
