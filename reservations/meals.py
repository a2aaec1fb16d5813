"""How many the kitchen cooks for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta

from reservations.catalogue import catalogue_of
from reservations.models import Board, Stay
from reservations.models.rates import MEALS
from reservations.pricing.extras import PricedExtra, read_extras
from reservations.pricing.lesser_boards import read_lesser_boards
from resort_core.dates import nights_between
from resort_core.models import Property

AGES = ("adults", "children", "babies")


def meal_counts(hotel: Property, first: date, days: int) -> Iterator[tuple[date, str, list[int]]]:
    """By `AGES`. A night brings that evening's dinner, and breakfast and lunch on the day after."""
    end = first + timedelta(days)
    boards = catalogue_of(hotel).boards
    stays = Stay.objects.filter(status__in=Stay.SOLD, departure__gte=first, arrival__lt=end)
    counts: Counter[tuple[date, str, str]] = Counter()
    rows = stays.values_list("arrival", "departure", "board", "lesser_boards", "extras", *AGES)
    for arrival, departure, board, lesser_boards, extras, *party in rows:
        lesser = {night: boards.get(row.board) for night, row in read_lesser_boards(lesser_boards).items()}
        for day, meal in _meals_served(arrival, departure, boards.get(board), lesser, read_extras(extras)):
            for age, guests in zip(AGES, party, strict=True):
                counts[day, meal, age] += guests
    for day in nights_between(first, end):
        for meal in MEALS:
            yield day, meal, [counts[day, meal, age] for age in AGES]


def _meals_served(
    arrival: date,
    departure: date,
    board: Board | None,
    lesser: Mapping[date, Board | None],
    extras: Iterable[PricedExtra],
) -> set[tuple[date, str]]:
    """A meal that both the board and an extra bring counts once. Some nights have a `lesser` board."""
    nights = nights_between(arrival, departure)
    booked = [
        (meal, [night for night in nights if getattr(lesser.get(night, board), meal, False)])
        for meal in MEALS
        if getattr(board, meal, False)
    ]
    booked += [(extra.meal, list(extra.quantities(1, nights))) for extra in extras if extra.meal]
    if not nights:
        return {(arrival, meal) for meal, _ in booked}
    served: set[tuple[date, str]] = set()
    for meal, booked_nights in booked:
        delay = timedelta(0 if meal == "dinner" else 1)
        served.update((night + delay, meal) for night in booked_nights)
    return served
