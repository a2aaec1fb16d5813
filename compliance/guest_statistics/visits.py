"""Every person who slept in the hotel in a period, with their dates and their residence."""

from collections import defaultdict
from datetime import date
from enum import Enum
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from billing.models import Item, Posting
from billing.reports.guest_origin import country_of
from compliance.guest_statistics.party_nights import Entered, PartyNights
from compliance.guest_statistics.residences import Residence, region_in, split_countries
from compliance.police.codes import PoliceCodes
from compliance.police.states import ITALY
from reservations.models import Occupant, Stay
from reservations.overdue_stays import is_overdue
from reservations.pricing.city_tax import CityTaxCount
from resort_core.business_date import business_dates
from resort_core.models import Property

CAME = (Stay.Status.IN_HOUSE, Stay.Status.STAYED)


class Visit(NamedTuple):
    """One person's nights in a row."""

    stay_id: int
    # None for somebody who is booked, and whom nobody has entered.
    occupant_id: int | None
    arrival: date
    departure: date
    residence: Residence


class Doubt(Enum):
    """Why a stay's figures may be wrong, and what puts them right."""

    NOT_CHECKED_IN = "Not checked in, so not counted. Check them in, or mark the no-show."
    NOT_CHECKED_OUT = "Counted up to the booked departure, which is past. Extend the stay, or check them out."
    LATE = (
        "Checked in late, and counted from the booked arrival. If they came later, enter their own arrival."
    )
    UNBOOKED = "More persons are entered than booked. All count here, but not for the city tax."
    CUT = "Booked for fewer persons on some nights. Enter the own dates of whoever was away."
    NO_RESIDENCE = "Somebody’s residence is incomplete."
    NOT_ENTERED = "Somebody is not entered."


class Visits:
    """Of the stays that touch the period. A visit is whole, so it may lie partly or wholly outside it."""

    def __init__(self, hotel: Property, first: date, last: date) -> None:
        self._hotel = hotel
        self._business_date = business_dates(hotel)
        self.all: list[Visit] = []
        # By the stay's id.
        self.doubts: dict[int, list[Doubt]] = defaultdict(list)
        # The ids of the occupants whose own details do not say where they live.
        self.without_residence: set[int] = set()

        # Day use has no night.
        touching = Stay.objects.filter(arrival__lte=last, departure__gte=first, departure__gt=F("arrival"))
        self.stays = touching.filter(status__in=CAME)
        people = self._people()
        sizes = _booked_sizes(self.stays)
        stays = self.stays.annotate(origin=country_of(""), party=_party_size()).order_by("pk")
        fields = ("pk", "arrival", "departure", "checked_in_at", "origin", "party")
        for stay in stays.values_list(*fields, named=True):
            party = PartyNights(stay.arrival, stay.departure, stay.party, sizes[stay.pk], people[stay.pk])
            self._add(stay, people[stay.pk], party)
            if stay.departure > first:
                self._note_doubts(stay, people[stay.pk], party)
        awaited = touching.filter(status=Stay.Status.CONFIRMED, arrival__lt=hotel.business_date)
        for pk in awaited.exclude(departure=first).values_list("pk", flat=True):
            self.doubts[pk].append(Doubt.NOT_CHECKED_IN)
        # Also those who were due to leave before the period: they may have stayed on.
        overdue = Stay.objects.filter(is_overdue(hotel.business_date), status=Stay.Status.IN_HOUSE)
        for pk in overdue.filter(departure__lte=last).values_list("pk", flat=True):
            self.doubts[pk].insert(0, Doubt.NOT_CHECKED_OUT)

    def _people(self) -> dict[int, list[Entered]]:
        """By the stay's id, the head first."""
        split = split_countries(self._hotel.country)
        fields = ("pk", "stay", "own_arrival", "own_departure", "country", "region", "postcode", "town")
        rows = list(Occupant.objects.filter(stay__in=self.stays).values_list(*fields, named=True))
        codes = PoliceCodes(row.town for row in rows if row.country == ITALY and not row.region)
        people = defaultdict(list)
        for row in rows:
            region = ""
            if row.country in split:
                region = row.region or region_in(row.country, row.postcode, row.town, codes)
            residence = Residence(row.country, region)
            if not residence.is_complete(self._hotel.country):
                self.without_residence.add(row.pk)
            people[row.stay].append(Entered(row.pk, row.own_arrival, row.own_departure, residence))
        return people

    def _add(self, stay: Any, people: list[Entered], party: PartyNights) -> None:
        known = [person.residence for person in people if person.residence.country]
        # Who has no residence lives with the first of the room who has one, or where the booking says.
        usual = known[0] if known else Residence(stay.origin)
        for person, arrival, departure in party.runs:
            residence = person.residence if person and person.residence.country else usual
            if not residence.region:
                compatriots = (each for each in known if each.region and each.country == residence.country)
                residence = next(compatriots, residence)
            self.all.append(Visit(stay.pk, person.id if person else None, arrival, departure, residence))

    def _note_doubts(self, stay: Any, people: list[Entered], party: PartyNights) -> None:
        is_late = stay.checked_in_at and self._business_date(stay.checked_in_at) > stay.arrival
        applies = {
            Doubt.LATE: is_late and any(run.arrival == stay.arrival for run in party.runs),
            Doubt.UNBOOKED: party.unbooked,
            Doubt.CUT: party.is_cut,
            Doubt.NO_RESIDENCE: any(person.id in self.without_residence for person in people),
            Doubt.NOT_ENTERED: any(run.person is None for run in party.runs),
        }
        if doubts := [doubt for doubt, is_so in applies.items() if is_so]:
            self.doubts[stay.pk] = doubts


def _party_size(stay: str = "") -> Any:
    return F(f"{stay}adults") + F(f"{stay}children") + F(f"{stay}babies")


def _booked_sizes(stays: QuerySet[Stay]) -> dict[int, dict[date, int]]:
    """By the stay's id, for how many its posted nights were booked. Most were for the party as it stands."""
    lodging = Posting.objects.filter(stay__in=stays, item=Item.LODGING, is_withdrawn=False)
    # A posting's guests are those who were there, so with own dates they do not tell the booking.
    with_own_dates = Occupant.objects.filter(stay__in=stays).exclude(own_arrival=None, own_departure=None)
    may_differ = ~Q(guests=_party_size("stay__")) | Q(stay__in=with_own_dates.values("stay"))
    sizes: dict[int, dict[date, int]] = defaultdict(dict)
    for stay_id, night, guests, count in lodging.filter(may_differ).values_list(
        "stay", "date", "guests", "city_tax_count"
    ):
        sizes[stay_id][night] = len(CityTaxCount.read(count).places) if count else guests
    return sizes
