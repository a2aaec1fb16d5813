"""What a stay's occupants must satisfy. A missing detail is never refused."""

from collections.abc import Sequence
from datetime import date

from reservations.models import Stay
from reservations.occupants.person import Detail, Person
from resort_core.refusals import Refusal

MAX_OCCUPANTS = 40
EARLIEST_BIRTH = date(1900, 1, 1)


def check_people(people: Sequence[Person], stored: Sequence[Person], stay: Stay, today: date) -> None:
    """A refusal about one of them has their place as its `part`."""
    if len(people) > MAX_OCCUPANTS:
        raise Refusal("too_many_occupants", "A room has at most {most} occupants.", most=MAX_OCCUPANTS)
    unclaimed = {person.id: person for person in stored}
    for place, person in enumerate(people):
        try:
            if person.id is not None and person.id not in unclaimed:
                raise Refusal("not_an_occupant", "This person is not among the stay's occupants.", field="id")
            before = unclaimed.pop(person.id, None)
            # Somebody who is erased, or was reported by hand, may be stored without a name.
            if not person.name and (before is None or before.name):
                raise Refusal("occupant_without_name", "Enter this person's name.", field=Detail.SURNAME)
            if person != before:
                _check_past_dates(person, today)
                _refuse_if_twice(person, [*people[:place], *people[place + 1 :]])
            # The stay's dates may have changed around those that are stored.
            if _own_dates(person) != _own_dates(before or Person()):
                _check_own_dates(person, stay)
        except Refusal as refusal:
            refusal.part = place
            raise


def _check_past_dates(person: Person, today: date) -> None:
    for detail in (Detail.BORN_ON, Detail.DOCUMENT_ISSUED_ON):
        day = person.value(detail)
        if day and not EARLIEST_BIRTH <= day <= today:
            raise Refusal("date_not_in_lifetime", "Enter a date between 1900 and today.", field=detail)


def _own_dates(person: Person) -> tuple[date | None, date | None]:
    return (person.own_arrival, person.own_departure)


def _check_own_dates(person: Person, stay: Stay) -> None:
    for detail in (Detail.OWN_ARRIVAL, Detail.OWN_DEPARTURE):
        day = person.value(detail)
        if day and not stay.arrival <= day <= stay.departure:
            raise Refusal(
                "own_date_outside_stay",
                "The room is booked for {dates}. For a day outside that, change the stay first.",
                dates=stay.dates,
                field=detail,
            )
    if (person.own_departure or stay.departure) < (person.own_arrival or stay.arrival):
        raise Refusal("own_dates_backwards", "This is before their arrival.", field=Detail.OWN_DEPARTURE)


def _refuse_if_twice(person: Person, others: Sequence[Person]) -> None:
    """Such as a document that was scanned into two rows. Somebody who leaves and returns has two."""
    if person.born_on and any(_visit(other) == _visit(person) for other in others):
        raise Refusal("occupant_twice", "This person is entered twice.", field=Detail.GIVEN_NAMES)


def _visit(person: Person) -> tuple[object, ...]:
    return (person.name.casefold(), person.born_on, person.own_arrival)
