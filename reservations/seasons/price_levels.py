"""Finding seasons in a calendar's prices: which of a few levels each night is on."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby
from statistics import mean

from reservations.seasons.years import spans_of
from resort_core.dates import nights_between

_MOST_LEVELS = 6
# A price that holds for fewer weekday nights is a departure, and no season.
_FEWEST_NIGHTS = 3


def levels_of(prices: Mapping[date, Decimal], weekend: str) -> dict[date, int]:
    """0 is the cheapest. Weekend nights may have prices of their own, so the other nights decide."""
    weekdays = {night: price for night, price in prices.items() if str(night.weekday()) not in weekend}
    level_by_price = _grouped(Counter(weekdays.values()))
    levels: dict[date, int] = {}
    for span in spans_of(prices):
        nights = nights_between(span.first, span.last + timedelta(1))
        found = {night: level_by_price[weekdays[night]] for night in nights if night in weekdays}
        runs = [list(run) for _, run in groupby(found, key=found.__getitem__)]
        runs = [run for run in runs if len(run) >= _FEWEST_NIGHTS] or runs
        if not runs:
            continue
        starts = {_start(run[0], prices, weekdays): found[run[0]] for run in runs[1:]}
        level = found[runs[0][0]]
        for night in nights:
            level = starts.get(night, level)
            levels[night] = level
    return levels


def _start(first_weekday: date, prices: Mapping[date, Decimal], weekdays: Mapping[date, Decimal]) -> date:
    """The weekend nights before it belong to its season, unless they cost what they did a week earlier."""
    start = first_weekday
    while (night := start - timedelta(1)) in prices and night not in weekdays:
        if prices[night] == prices.get(night - timedelta(7)):
            break
        start = night
    return start


def _grouped(nights_by_price: Mapping[Decimal, int]) -> dict[Decimal, int]:
    """Joins neighbouring prices, those first whose nights move least, until few enough levels are left."""
    groups = [[price] * nights_by_price[price] for price in sorted(nights_by_price)]
    means = [group[0] for group in groups]

    def cost(index: int) -> Decimal:
        return (means[index + 1] - means[index]) * min(len(groups[index]), len(groups[index + 1]))

    while len(groups) > _MOST_LEVELS:
        index = min(range(len(groups) - 1), key=cost)
        groups[index] += groups.pop(index + 1)
        means[index : index + 2] = [mean(groups[index])]
    return {price: level for level, group in enumerate(groups) for price in group}
