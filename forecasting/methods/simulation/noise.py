"""The random shapes that simulated demand is made of."""

import numpy as np
from numpy.random import Generator
from scipy.signal import lfilter

from forecasting.methods.booking_history import Floats


def between(random: Generator, least: float, most: float) -> float:
    """Each doubling is as likely as any other."""
    return float(np.exp(random.uniform(np.log(least), np.log(most))))


def sometimes(random: Generator, chance: float) -> bool:
    return bool(random.random() < chance)


def drift(random: Generator, length: int, days: float) -> Floats:
    """Noise of size 1 that forgets itself in about so many days."""
    memory = np.exp(-1 / days)
    steps = random.normal(size=length) * np.sqrt(1 - memory**2)
    steps[0] = random.normal()
    return np.asarray(lfilter([1], [1, -memory], steps))


def drifts(random: Generator, length: int, sizes: dict[float, tuple[float, float]]) -> Floats:
    """The sum of one drift for each number of days, of a random size within its bounds."""
    parts = [between(random, *size) * drift(random, length, days) for days, size in sizes.items()]
    return np.asarray(np.sum(parts, axis=0))


def ramp(length: int, start: float, days: float) -> Floats:
    """0 until the start, and 1 from so many days later."""
    return np.asarray(((np.arange(length) - start) / days).clip(0, 1))
