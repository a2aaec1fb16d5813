"""Sells a simulated hotel's rooms, from the longest lead to the shortest."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.simulation.noise import between, drifts, sometimes
from forecasting.methods.simulation.segments import LEAD_STEPS, Segment

KEPT = -1


class Bookings(NamedTuple):
    arrival: Integers
    departure: Integers
    rooms: Integers
    # Days before arrival.
    lead: Integers
    cancelled_at: Integers


def simulated_sales(random: Generator, segments: list[Segment], ceiling: Floats, usual: Floats) -> Bookings:
    """`ceiling` is the most that it sells of each night. `usual` has a column for each thing that it knows
    of a night in advance."""
    length = len(ceiling)
    # Prices rise as a night fills, and some hotels also cut them when it lags behind its like.
    closes_late = between(random, 2, 40)
    steering = between(random, 0.5, 5) * sometimes(random, 0.8)
    is_open = ceiling > 0
    to_usual = np.linalg.pinv(usual[is_open])
    overbooking = 1 + random.uniform(0, 0.5) * sometimes(random, 0.5) * segments[0].cancelled.mean()
    # Some keep rooms back for late guests or tour operators, and release them as the night comes near.
    kept_back = np.full(length, random.uniform(0.05, 0.45) * sometimes(random, 0.55))
    kept_back *= np.exp(drifts(random, length, {15: (0.05, 0.3), 200: (0.1, 0.5)})).clip(0, 2)
    released_by = between(random, 7, 90)
    # Some fill their last rooms at any price.
    last_minute = 1 + between(random, 0.01, 0.15) * sometimes(random, 0.5)
    # Steps of lead by nights: the rooms that are booked less those that are cancelled.
    changes = np.zeros((len(LEAD_STEPS), length + 1))
    sold = []
    for step in reversed(range(len(LEAD_STEPS) - 1)):
        books = changes[step + 1 :, :length].sum(axis=0).cumsum()
        limit = ceiling * (overbooking if LEAD_STEPS[step] > 7 else 1 if step > 1 else last_minute)
        limit *= 1 - kept_back * LEAD_STEPS[step] / (LEAD_STEPS[step] + released_by)
        fill = (books / np.maximum(limit, 0.1)).clip(0, 1)
        lead_over_usual = (fill - usual @ (to_usual @ fill[is_open])).clip(-0.25, 1)
        response = np.exp(-steering * lead_over_usual) * (1 - 0.8 * fill**closes_late)
        requests = np.hstack([_requests(random, segment, step, response) for segment in segments])
        asked = Bookings(*requests)
        wanted = _steps(asked.arrival, asked.departure, asked.rooms, length + 1).cumsum()[:length]
        is_free = (limit - books).clip(0) / np.maximum(wanted, 1)
        nights = (asked.arrival, (asked.arrival + asked.departure) // 2, asked.departure - 1)
        chance = np.min([is_free[night.clip(max=length - 1)] for night in nights], axis=0)
        sold.append(requests[:, random.random(len(chance)) < chance])
        new = Bookings(*sold[-1])
        changes[step] += _steps(new.arrival, new.departure, new.rooms, length + 1)
        lost = Bookings(*sold[-1][:, new.cancelled_at != KEPT])
        # What is cancelled in a step can be sold again in the same one.
        row = np.searchsorted(LEAD_STEPS, lost.cancelled_at, side="right").clip(max=step) * (length + 1)
        released = _steps(row + lost.arrival, row + lost.departure, lost.rooms, changes.size)
        changes -= released.reshape(changes.shape)
    return Bookings(*np.hstack(sold))


def _steps(first: Integers, end: Integers, rooms: Integers, length: int) -> Floats:
    return np.asarray(np.bincount(first, rooms, length) - np.bincount(end, rooms, length), dtype=float)


def _requests(random: Generator, segment: Segment, step: int, response: Floats) -> Integers:
    """A row for each field of `Bookings`."""
    length = len(response)
    # Those who cancel come on top of those who stay.
    cancelled = segment.cancelled * (LEAD_STEPS[step] + 2) / (LEAD_STEPS[step] + 20)
    counts = random.poisson((segment.bookings[step] * response / (1 - cancelled)).clip(0, 300))
    arrival = np.repeat(np.arange(length), counts)
    count = len(arrival)
    lead = random.integers(LEAD_STEPS[step], LEAD_STEPS[step + 1], count)
    nights = 1 + ((segment.nights[arrival] - 0.5) * random.standard_gamma(2, count) / 2).astype(int)
    if segment.by_the_week:
        nights[random.random(count) < segment.by_the_week * (lead > 14)] = 7
    rooms = np.ones(count, dtype=int)
    if segment.party > 1:
        rooms = np.ceil(segment.party * random.lognormal(-0.2, 0.6, count)).astype(int)
    cancelled_at = ((lead + 1) * random.random(count) ** segment.cancels_late).astype(int)
    cancelled_at[random.random(count) >= cancelled[arrival]] = KEPT
    return np.array([arrival, (arrival + nights).clip(max=length), rooms, lead, cancelled_at])
