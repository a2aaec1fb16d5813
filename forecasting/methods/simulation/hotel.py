"""One simulated hotel, with the gaps and surprises that real records have."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.random import Generator

from forecasting.methods.booking_history import HORIZON, INCOMPLETE_DAYS, Flags, Floats
from forecasting.methods.night_calendar import NightCalendar, night_calendar
from forecasting.methods.pretrained.hotel_curves import MOST_ROOMS, HotelCurves
from forecasting.methods.simulation.demand import Demand, simulated_demand
from forecasting.methods.simulation.noise import between, drift, drifts, sometimes
from forecasting.methods.simulation.sales import KEPT, Bookings, simulated_sales
from forecasting.methods.simulation.segments import simulated_segments

_COUNTRIES = ("AT", "CH", "DE", "ES", "FR", "GB", "IT", "IT", "PT", "US", "")
_DATES = pd.date_range("2005-01-01", "2024-12-31")


def simulated_hotel(random: Generator) -> HotelCurves:
    length = int(random.choice((680, 900, 1250), p=(0.45, 0.25, 0.3)))
    first = int(random.integers(len(_DATES) - length))
    calendar = _calendar(str(random.choice(_COUNTRIES))).between(first, first + length)
    rooms = round(between(random, 15, MOST_ROOMS) if sometimes(random, 0.94) else between(random, 4, 15))
    demand = simulated_demand(random, calendar)
    is_open = _opening(random, calendar, demand)
    ceiling, capacity = _rooms_for_sale(random, rooms, is_open)
    segments = simulated_segments(random, calendar, demand, rooms)
    usual = np.column_stack([np.eye(7)[calendar.weekday], demand.season, demand.season**2, demand.recurring])
    bookings = simulated_sales(random, segments, ceiling, usual)
    books, firm = _curves(random, bookings, ceiling)

    nights = np.arange(length)
    is_usual = (nights >= INCOMPLETE_DAYS) & (capacity > 0)
    if sometimes(random, 0.4):
        # The manager has entered the crisis.
        is_usual &= ~demand.is_crisis
    if sometimes(random, 0.15):
        # Or the fairs and festivals.
        is_usual &= demand.recurring + demand.passing < np.quantile(demand.recurring + demand.passing, 0.97)
    first_dated = random.integers(length - 200) if sometimes(random, 0.05) else 0
    return HotelCurves(
        rooms=rooms,
        capacity=capacity,
        books=books,
        firm=firm,
        is_usual=is_usual,
        has_curve=is_usual & (nights >= first_dated),
        calendar=calendar,
        school_holidays=demand.school_holidays,
    )


@cache
def _calendar(country: str) -> NightCalendar:
    return night_calendar(country, _DATES)


def _opening(random: Generator, calendar: NightCalendar, demand: Demand) -> Flags:
    """A resort may close in its quietest months, on other dates each year, and any hotel in a crisis."""
    length = len(calendar.weekday)
    is_open = np.ones(length, dtype=bool)
    if np.ptp(demand.season) > 0.9 and sometimes(random, 0.5):
        whims = np.repeat(drift(random, length // 120 + 1, 2), 120)[:length]
        moved = demand.season + between(random, 0.01, 0.25) * demand.season.std() * whims
        is_open = moved > np.quantile(demand.season, random.uniform(0.1, 0.6))
        if sometimes(random, 0.3):
            is_open |= calendar.nearness_of_new_year[:, 1] > 0.01
        if sometimes(random, 0.4):
            is_open |= calendar.nearness_of_easter[:, 0] > 0.2
    if sometimes(random, 0.4):
        is_open &= ~demand.is_crisis | (demand.season > np.quantile(demand.season, random.uniform(0.4, 0.8)))
    if sometimes(random, 0.08):
        start = random.integers(length)
        is_open[start : start + round(between(random, 7, 150))] = False
    return is_open


def _rooms_for_sale(random: Generator, rooms: int, is_open: Flags) -> tuple[Floats, Floats]:
    """What the hotel sells at most, and what its records say that it could."""
    length = len(is_open)
    for_sale = is_open * float(rooms)
    for start in random.integers(length, size=random.poisson(length / 1000)):
        nights = slice(start, start + round(between(random, 20, 400)))
        for_sale[nights] = np.round(for_sale[nights] * (1 - between(random, 0.04, 0.4)))
    capacity = for_sale.copy() if sometimes(random, 0.3) else np.full(length, float(rooms))
    if sometimes(random, 0.35):
        # Rooms that are out of order, or blocked by a portal, are on record.
        for start in random.integers(length, size=random.poisson(between(random, 3, 80))):
            nights = slice(start, start + round(between(random, 1, 20)))
            lost = between(random, 0.01, 0.15) if sometimes(random, 0.8) else random.uniform(0.15, 0.8)
            for_sale[nights] = np.floor(for_sale[nights] * (1 - lost))
            capacity[nights] = np.floor(capacity[nights] * (1 - lost))
    held_back = np.full(length, between(random, 0.005, 0.2) * sometimes(random, 0.5))
    held_back += between(random, 0.002, 0.03) * np.abs(drift(random, length, between(random, 1, 60)))
    if sometimes(random, 0.12):
        # Tour operators or regulars, who are not in the records, take a changing part of the hotel.
        others = random.uniform(0.2, 0.6) + drifts(random, length, {6: (0.05, 0.2), 120: (0.05, 0.2)})
        held_back = others.clip(0, 0.9)
    return np.asarray(np.round(for_sale * (1 - held_back))), np.asarray(capacity)


def _curves(random: Generator, bookings: Bookings, ceiling: Floats) -> tuple[Floats, Floats]:
    """Leads by nights: the books, and the books as a model of cancellations would weigh them."""
    length = len(ceiling)
    nights = bookings.departure - bookings.arrival
    booking = np.repeat(np.arange(len(nights)), nights)
    into_stay = np.arange(len(booking)) - np.repeat(nights.cumsum() - nights, nights)
    night = bookings.arrival[booking] + into_stay
    rooms = bookings.rooms[booking]
    booked = np.minimum(bookings.lead[booking] + into_stay, HORIZON) * length + night
    is_lost = bookings.cancelled_at[booking] != KEPT
    released = np.minimum(bookings.cancelled_at[booking] + into_stay, HORIZON) * length + night

    def running(cells: np.ndarray, counts: np.ndarray) -> Floats:
        table = np.bincount(cells, counts, (HORIZON + 1) * length).astype(np.float32).reshape(-1, length)
        for lead in reversed(range(HORIZON)):
            table[lead] += table[lead + 1]
        return np.asarray(table)

    kept = np.minimum(running(booked[~is_lost], rooms[~is_lost]), ceiling.astype(np.float32))
    lost = running(np.r_[booked[is_lost], released[is_lost]], np.r_[rooms[is_lost], -rooms[is_lost]])
    books = kept + lost
    chance = (kept.sum(axis=1, keepdims=True) + 1) / (books.sum(axis=1, keepdims=True) + 1)
    chance **= np.float32(between(random, 0.7, 1.4))
    # The model tells those who stay from those who cancel, to a degree.
    skill = np.float32(random.uniform(0, 0.35))
    return books, (1 - skill) * chance * books + skill * kept
