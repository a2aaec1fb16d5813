"""Who sleeps in a room on a night, as far as the city tax cares.

The stay says how many people there are, and how old. Its occupants say more about some or all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from reservations.child_ages import ADULT_AGE, age_for_pricing
from reservations.models import Occupant, Stay
from reservations.occupants.person import Person
from reservations.pricing.stay_request import StayRequest
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.duties import Duty
from resort_core.models import Property

_DETAILS = ("born_on", "own_arrival", "own_departure", "exemption_id")
_NOT_ENTERED = Person()


class Sleeper(NamedTuple):
    # On the day that they arrived, so a birthday changes nothing. Adults are all of one age.
    age: int
    arrival: date
    exemption_id: int | None = None


def entered_people(stays: Sequence[Stay], hotel: Property) -> dict[int, list[Person]]:
    """By the stay's id, with only what the city tax goes by. It is empty for a stay that has none."""
    people: dict[int, list[Person]] = defaultdict(list)
    if hotel.has(Duty.CITY_TAX):
        for batch in batches(stays, IDS_AT_ONCE):
            for stay_id, *values in Occupant.objects.filter(stay__in=batch).values_list("stay", *_DETAILS):
                people[stay_id].append(Person(**dict(zip(_DETAILS, values, strict=True))))
    return people


def booked_ages(stay_request: StayRequest) -> tuple[int, ...]:
    return (ADULT_AGE,) * stay_request.adults + tuple(map(age_for_pricing, stay_request.child_ages))


def sleepers(
    stay_request: StayRequest, day: date, places: Sequence[int], people: Sequence[Person]
) -> list[Sleeper]:
    """`places` are the ages that the night is booked for, and no more people than that count.

    Whoever has not been entered is taken to be there.
    """
    if not people:
        return [Sleeper(age, stay_request.arrival) for age in places]
    not_entered = max(len(places), stay_request.guests) - len(people)
    present = [person for person in people if _is_present(person, day)] + [_NOT_ENTERED] * not_entered
    absent = [person for person in people if not _is_present(person, day)]
    # Somebody who is away leaves their place empty, unless the booking was lowered for them already.
    party = present + absent[: max(len(places) - len(present), 0)]
    arrivals = [max(person.own_arrival or date.min, stay_request.arrival) for person in party]
    by_birth = [person.age_on(arrival) for person, arrival in zip(party, arrivals, strict=True)]
    ages = _ages(by_birth, places, booked_ages(stay_request))
    return [
        Sleeper(age, arrivals[index], party[index].exemption_id)
        for index, age in ages.items()
        if index < len(present)
    ]


def _is_present(person: Person, day: date) -> bool:
    return (person.own_arrival or date.min) <= day < (person.own_departure or date.max)


def _ages(by_birth: Sequence[int | None], places: Sequence[int], booked: Sequence[int]) -> dict[int, int]:
    """By each person's index. Everybody takes the place that fits best, and who finds none is left out.

    They have that place's age. A date of birth outweighs it only once the stay is `booked` for that age,
    which is how a corrected age reaches the nights that are past.
    """
    known = [None if age is None else min(age, ADULT_AGE) for age in by_birth]

    def misfit(pair: tuple[int, int]) -> tuple[float, int]:
        person, place = pair
        age = known[person]
        # Without a date of birth, the oldest place that is nobody's exactly.
        return (0.5, -places[place]) if age is None else (abs(age - places[place]), 0)

    ages: dict[int, int] = {}
    taken = set()
    unclaimed = Counter(booked)
    for person, place in sorted(product(range(len(known)), range(len(places))), key=misfit):
        if person not in ages and place not in taken:
            taken.add(place)
            age = known[person]
            ages[person] = age if age is not None and unclaimed[age] > 0 else places[place]
            unclaimed[ages[person]] -= 1
    return ages
