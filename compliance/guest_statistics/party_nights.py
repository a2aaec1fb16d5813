"""Who of one room's party is there on which nights. How many they are is the city tax's rule."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from compliance.guest_statistics.residences import Residence
from reservations.child_ages import ADULT_AGE
from reservations.occupants.person import Person
from reservations.pricing.city_tax_persons import sleepers
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import nights_between


class Entered(NamedTuple):
    """An occupant."""

    id: int
    own_arrival: date | None
    own_departure: date | None
    residence: Residence

    @property
    def has_own_dates(self) -> bool:
        return bool(self.own_arrival or self.own_departure)

    def is_there(self, night: date) -> bool:
        return (self.own_arrival or date.min) <= night < (self.own_departure or date.max)


class Run(NamedTuple):
    """Nights that one person spends in a row. Somebody who is not entered is None."""

    person: Entered | None
    arrival: date
    departure: date


class PartyNights:
    def __init__(
        self,
        arrival: date,
        departure: date,
        guests: int,
        sizes: Mapping[date, int],
        people: Sequence[Entered],
    ) -> None:
        """`guests` are booked. `sizes` has for how many a past night was, where that may differ."""
        self._arrival = arrival
        self._departure = departure
        self._guests = guests
        self._people = people
        # The booking has no place for somebody on some night, and no own dates say who was away.
        self.is_cut = False
        if sizes or any(person.has_own_dates for person in people):
            self._sizes = {night: sizes.get(night, guests) for night in nights_between(arrival, departure)}
            fullest = max(len(self._present(night)) for night in self._sizes)
            # They are entered, so they count, although the room was never booked for so many.
            self.unbooked = max(fullest - max(self._sizes.values()), 0)
            self.runs = list(self._runs())
        else:
            self.unbooked = max(len(people) - guests, 0)
            everybody = [*people, *[None] * (guests - len(people))]
            self.runs = [Run(person, arrival, departure) for person in everybody]

    def _present(self, night: date) -> list[Entered]:
        return [person for person in self._people if person.is_there(night)]

    def _runs(self) -> Iterator[Run]:
        # Those who are not entered go by a number.
        nights: dict[Entered | int, list[date]] = defaultdict(list)
        stay_request = StayRequest(
            room_type_id=0, arrival=self._arrival, departure=self._departure, adults=self._guests
        )
        people = [
            Person(own_arrival=each.own_arrival, own_departure=each.own_departure) for each in self._people
        ]
        for night, size in self._sizes.items():
            count = len(sleepers(stay_request, night, [ADULT_AGE] * (size + self.unbooked), people))
            # Own dates are a clerk's word that somebody was there, so the last of the others gives way.
            present = sorted(self._present(night), key=lambda person: not person.has_own_dates)
            self.is_cut |= len(present) > count
            for sleeper in (*present[:count], *range(count - len(present))):
                nights[sleeper].append(night)
        for sleeper, slept in nights.items():
            for arrival, departure in _in_a_row(slept):
                yield Run(None if isinstance(sleeper, int) else sleeper, arrival, departure)


def _in_a_row(nights: list[date]) -> Iterator[tuple[date, date]]:
    mornings = {night + timedelta(1) for night in nights}
    arrivals = [night for night in nights if night not in mornings]
    return zip(arrivals, sorted(mornings.difference(nights)), strict=True)
