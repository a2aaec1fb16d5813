"""What an action did with recommendations, and what it left, as the page says it."""

from collections import Counter
from collections.abc import Iterable

from forecasting.models import Recommendation
from forecasting.recommendations.selection import Obstacle, Outcome
from resort_core.text import plural

_BECAUSE = {
    Obstacle.REPLACED: "replaced by a newer list",
    Obstacle.DECIDED: "dealt with already",
    Obstacle.OVER: "for a night that is over",
    Obstacle.LOCKED: "on a locked date",
    Obstacle.CLOSED: "for a night that is closed or off sale",
    Obstacle.CHANGED: "changed in the calendar since",
    Obstacle.FLOOR: "below the floor",
    Obstacle.CEILING: "above the ceiling",
    Obstacle.STEP: "beyond the largest step",
    Obstacle.ORDER: "out of order with another room type's price",
    Obstacle.TOO_LONG: "longer than the settings or a maximum stay allow",
}


def counted(recommendations: Iterable[Recommendation]) -> str:
    """Such as "12 prices and 1 minimum stay"."""
    kinds = Counter(each.kind for each in recommendations)
    return prices_and_stays(kinds[Recommendation.Kind.PRICE], kinds[Recommendation.Kind.MIN_STAY])


def prices_and_stays(prices: int, min_stays: int) -> str:
    counts = {"price": prices, "minimum stay": min_stays}
    return " and ".join(plural(count, noun) for noun, count in counts.items() if count)


def obstacles_in_words(obstacles: Iterable[Obstacle]) -> str:
    counts = Counter(obstacles)
    return ", ".join(f"{counts[each]:,} {words}" for each, words in _BECAUSE.items() if counts[each])


def what_was_done(verb: str, outcome: Outcome) -> str:
    return f"{verb}: {counted(outcome.done)} for {outcome.nights}." if outcome.done else ""


def what_was_left(outcome: Outcome) -> str:
    sentences = [] if outcome.done else ["Nothing was changed."]
    if outcome.left:
        sentences.append(f"Left alone: {obstacles_in_words(outcome.left.values())}.")
    elif not outcome.done:
        sentences.append("No recommendation there is waiting for that.")
    if outcome.cells_kept:
        kept = plural(outcome.cells_kept, "price")
        sentences.append(f"Not restored, because changed in the calendar since: {kept} of those nights.")
    return " ".join(sentences)
