"""The one search box: guests, references, rooms, companies and blocks, whatever the accents or case."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Case, Q, QuerySet, Value, When

from reservations.catalogue import catalogue_of
from reservations.models import Block, Company, Guest, Reservation, Room, Stay
from reservations.stay_lists import listed_stays
from resort_core.models import Property
from resort_core.text import fold

MAX_FOUND = 30


@dataclass(frozen=True)
class Found:
    stays: list[Stay]
    guests: list[Guest]
    companies: list[Company]
    blocks: list[Block]


def named(text: str) -> Q:
    """All the words, in any order."""
    return Q(*[Q(search_name__contains=word) for word in fold(text).split()[:8]])


def profile_matches(text: str) -> Q:
    by_contact = Q(email__iexact=text) | Q(phone=text)
    return named(text) | by_contact | (Q(email__icontains=text) if "@" in text else Q())


def find_guests(text: str) -> QuerySet[Guest]:
    return Guest.objects.filter(profile_matches(text)).order_by("-id")


def find_rooms(hotel: Property, text: str) -> list[Room]:
    wanted = fold(text).removeprefix("room ")
    return [room for room in catalogue_of(hotel).rooms.values() if fold(room.number) in (wanted, fold(text))]


def find(hotel: Property, text: str) -> Found:
    """Stays that are current come first, then those to come, then the latest past ones."""
    today = hotel.business_date
    guests = find_guests(text).order_by().values("id")
    reservations = Reservation.objects.filter(Q(reference__iexact=text) | Q(guest__in=guests)).values("id")
    in_room = Q(
        room__in=[room.pk for room in find_rooms(hotel, text)], departure__gte=today, status__in=Stay.HOLDING
    )
    stays = listed_stays().filter(Q(reservation__in=reservations) | Q(guest__in=guests) | in_room)
    ahead = Case(When(status__in=Stay.HOLDING, then="arrival"), default=Value(date.max))
    return Found(
        list(stays.order_by(ahead, "-arrival", "id")[:MAX_FOUND]),
        list(find_guests(text)[:MAX_FOUND]),
        list(Company.objects.filter(profile_matches(text)).order_by("search_name")[:MAX_FOUND]),
        list(Block.objects.filter(named(text)).order_by("-release_on")[:MAX_FOUND]),
    )
