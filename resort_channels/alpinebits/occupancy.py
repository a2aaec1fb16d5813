"""How a portal makes a party's price from the amounts of a rate, and the occupancies that make it ours.

A portal charges a base amount for up to the standard occupancy, and an amount for each further guest. While
there are fewer adults than full payers, the oldest children pay as adults. Both numbers belong to the room
type, whatever the plan. Nothing here knows Resort's price rules: each choice is tried against `exact_price`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.child_ages import ADULT_AGE
from resort_channels.sending.on_sale import ListedRoom, Tariff

# A price is a multiple of the rate plus a fixed part. Two that agree at so odd a rate agree at every rate.
_TRIAL_RATE = Decimal("987654321.23")


class Occupancy(NamedTuple):
    standard: int
    full_payers: int


class Party(NamedTuple):
    adults: int
    # The youngest first.
    child_ages: tuple[int, ...] = ()


class Amounts:
    """Those of one tariff: one for each number up to the standard, a further adult, and each age band."""

    def __init__(self, tariff: Tariff, occupancy: Occupancy) -> None:
        self.tariff = tariff
        self.occupancy = occupancy
        self.ages = band_ages(tariff)
        # Without that amount, a portal sells the room to no further adult.
        self.has_further_adult = tariff.room.max_adults > occupancy.standard

    def at(self, rate: Decimal, night: date | None) -> list[Decimal]:
        """Before they are rounded."""
        price = self.tariff.exact_price
        standard = self.occupancy.standard
        totals = [price(rate, adults) for adults in range(1, max(standard, 2) + 1)]
        amounts = totals[:standard]
        if self.tariff.conditions.per_person:
            amounts = [total / adults for adults, total in enumerate(amounts, start=1)]
        # A further guest is added to two or more, so that no single supplement gets into the difference.
        adults = len(totals)
        amounts.append(price(rate, adults + 1) - totals[-1] if self.has_further_adult else Decimal(0))
        return amounts + [price(rate, adults, (age,), night) - totals[-1] for age in self.ages]

    def charged(self, party: Party) -> Counter[int]:
        """How often a portal charges each amount, by its place in the list."""
        standard = self.occupancy.standard
        guests = party.adults + len(party.child_ages)
        as_adults = min(max(party.adults, self.occupancy.full_payers), guests)
        in_base = min(as_adults, standard)
        children = party.child_ages[: guests - as_adults]
        charged = Counter(standard + 1 + self.ages.index(age) for age in children)
        if self.tariff.conditions.per_person:
            charged[min(guests, standard) - 1] = in_base
        else:
            charged[in_base - 1] = 1
        charged[standard] = as_adults - in_base
        return charged

    def takes_too_many_adults(self, plans_limit: int) -> bool:
        """A portal has a limit on adults for a plan, and none for a room type."""
        room = self.tariff.room
        priced = room.max_guests if self.has_further_adult else self.occupancy.standard
        return min(priced, plans_limit) > room.max_adults

    def fewest_adults(self, nights: Iterable[date | None]) -> int | None:
        """1 if every party gets our price, 2 if those with two adults or more do, and otherwise nothing."""
        tariff = self.tariff
        fewest = 1
        for night in nights:
            amounts = self.at(_TRIAL_RATE, night)
            for party in parties(tariff):
                theirs = sum(amounts[place] * times for place, times in self.charged(party).items())
                if theirs != tariff.exact_price(_TRIAL_RATE, *party, night):
                    fewest = max(fewest, party.adults + 1)
                    if fewest > min(2, tariff.room.max_adults):
                        return None
        return fewest


def band_ages(tariff: Tariff) -> list[int]:
    """The highest age of each band. Children above the hotel's last band are one more."""
    if tariff.room.max_guests == 1:
        return []
    return sorted({age for age, _ in tariff.conditions.bands} | {ADULT_AGE - 1})


def parties(tariff: Tariff) -> Iterator[Party]:
    """Every size, with the children in one band or one of them in an older band. Fewer adults come first."""
    room = tariff.room
    ages = band_ages(tariff)
    for adults in range(1, room.max_adults + 1):
        yield Party(adults)
        for children in range(1, room.max_guests - adults + 1):
            for place, age in enumerate(ages):
                for oldest in ages[place:] if children > 1 else [age]:
                    yield Party(adults, (age,) * (children - 1) + (oldest,))


def sizes_sold(room: ListedRoom, fewest_adults: int | None) -> int:
    """In how many combinations of adults and children the room is sold."""
    if fewest_adults is None:
        return 0
    return sum(room.max_guests - adults + 1 for adults in range(fewest_adults, room.max_adults + 1))


def choose_occupancy(
    room: ListedRoom, tariffs: Sequence[Tariff], *, takes_child_occupancy: bool
) -> Occupancy:
    """The one with which most can be sold. Plans by the person come first, as the resorts live by them."""
    own = [tariff for tariff in tariffs if tariff.room == room]
    included = {min(tariff.conditions.included_guests, room.max_guests) for tariff in own}
    # Only a standard of as many as that lets a portal turn away a further adult.
    at_limit = [room.max_adults] if room.max_adults < room.max_guests else []
    standards = [*at_limit, min(2, room.max_guests), *sorted(included), 1]
    candidates = [
        Occupancy(standard, full_payers)
        for standard in dict.fromkeys(standards)
        for full_payers in sorted({standard, *included, 1}, reverse=True)
        if full_payers == standard or (full_payers < standard and takes_child_occupancy)
    ]

    def sold(occupancy: Occupancy) -> list[int]:
        by_kind = [0, 0]
        for tariff in own:
            kind = 0 if tariff.conditions.per_person else 1
            # Not the nights on sale, since the room types are sent again only when the set-up changes.
            latest = [season.first_night for season in tariff.conditions.child_seasons[-1:]]
            by_kind[kind] += sizes_sold(room, Amounts(tariff, occupancy).fewest_adults([None, *latest]))
        return by_kind

    return max(candidates, key=sold)
