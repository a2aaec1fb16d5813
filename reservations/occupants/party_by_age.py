"""The party that the occupants' dates of birth give, where that is not the one that was booked."""

from collections.abc import Sequence
from typing import NamedTuple

from reservations.child_ages import ADULT_AGE, format_ages
from reservations.models import Stay
from resort_core.text import plural


class Ages(NamedTuple):
    adults: int
    child_ages: tuple[int, ...]

    @classmethod
    def booked(cls, stay: Stay) -> "Ages":
        return cls(stay.adults, tuple(sorted(stay.ages)))

    def __str__(self) -> str:
        adults = plural(self.adults, "adult")
        if not self.child_ages:
            return adults
        children = plural(len(self.child_ages), "child", "children")
        return f"{adults} and {children} aged {format_ages(self.child_ages)}"


def party_by_age(booked: Ages, ages: Sequence[int | None]) -> Ages:
    """Whoever is not entered yet, or has no date of birth, is taken to be as booked."""
    known = [min(age, ADULT_AGE) for age in ages if age is not None]
    unclaimed = [*[ADULT_AGE] * booked.adults, *booked.child_ages]
    not_as_booked = []
    for age in known:
        if age in unclaimed:
            unclaimed.remove(age)
        else:
            not_as_booked.append(age)
    for age in not_as_booked[: len(unclaimed)]:
        unclaimed.remove(_likeliest(unclaimed, age))
    further_adults = max(len(ages) - len(known) - len(unclaimed), 0)
    children = sorted(age for age in (*known, *unclaimed) if age < ADULT_AGE)
    adults = len(known) + len(unclaimed) + further_adults - len(children)
    if children and not adults:
        # A room is priced with at least one adult.
        return Ages(1, tuple(children[:-1]))
    return Ages(adults, tuple(children))


def _likeliest(booked_ages: Sequence[int], age: int) -> int:
    """A child is the booked child that is nearest in age, as long as one is left."""
    return min(booked_ages, key=lambda booked: (booked == ADULT_AGE, abs(booked - age)))
