"""How many the kitchen cooks for."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.models.rates import MEALS
from reservations.pricing.quote import PricedExtra
from resort_core.dates import nights_between
from resort_core.models import Property

AGES = ("adults", "children", "babies")


def meal_counts(hotel: Property, first: date, days: int) -> Iterator[tuple[date, str, list[int]]]:
    """By `AGES`. A night brings that evening's dinner, and breakfast and lunch on the day after."""
    end = first + timedelta(days)
    boards = catalogue_of(hotel).boards
    stays = Stay.objects.filter(status__in=Stay.SOLD, departure__gte=first, arrival__lt=end)
    counts: Counter[tuple[date, str, str]] = Counter()
    for arrival, departure, board, extras, *party in stays.values_list(
        "arrival", "departure", "board", "extras", *AGES
    ):
        nights = nights_between(arrival, departure)
        booked = [(meal, nights) for meal in MEALS if getattr(boards.get(board), meal, False)]
        for extra in map(PricedExtra.from_json, extras or ()):
            booked += [(extra.meal, list(extra.quantities(1, nights)))] if extra.meal else []
        served = {(night + timedelta(meal != "dinner"), meal) for meal, run in booked for night in run}
        for day, meal in served if nights else {(arrival, meal) for meal, _ in booked}:
            counts.update({(day, meal, age): number for age, number in zip(AGES, party, strict=True)})
    for day in nights_between(first, end):
        for meal in MEALS:
            yield day, meal, [counts[day, meal, age] for age in AGES]
