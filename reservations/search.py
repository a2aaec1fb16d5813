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
_MOST_WORDS = 8


@dataclass(frozen=True)
class Found:
    stays: list[Stay]
    guests: list[Guest]
    companies: list[Company]
    blocks: list[Block]

    def only_reservation_with(self, reference: str) -> int | None:
        """Its id. Imports from two systems can share a reference."""
        wanted = reference.casefold()
        ids = {stay.reservation_id for stay in self.stays if stay.reservation.reference.casefold() == wanted}
        return ids.pop() if len(ids) == 1 else None


def has_words(text: str, field: str = "search_name") -> Q:
    """All the words, in any order, in a field that holds folded text."""
    words = fold(text).split()[:_MOST_WORDS]
    return Q(*[(f"{field}__contains", word) for word in words])


def profile_matches(text: str) -> Q:
    """Those that have the text as it was typed. Who is the same guest, `guest_matching` says."""
    by_email = Q(email__icontains=text) if "@" in text else Q(email__iexact=text)
    return has_words(text) | by_email | Q(phone=text)


def find_guests(text: str) -> QuerySet[Guest]:
    return Guest.objects.filter(profile_matches(text)).order_by("-id")


def find_rooms(hotel: Property, text: str) -> list[Room]:
    numbers = (fold(text), fold(text).removeprefix("room "))
    return [room for room in catalogue_of(hotel).rooms.values() if fold(room.number) in numbers]


def find(hotel: Property, text: str) -> Found:
    """Stays that are current come first, then those to come, then the latest past ones."""
    today = hotel.business_date
    guests = find_guests(text).order_by().values("id")
    has_number = Q(reference__iexact=text) | Q(portal_code__iexact=text)
    reservations = Reservation.objects.filter(has_number | Q(guest__in=guests)).values("id")
    in_room = Q(room__in=find_rooms(hotel, text), departure__gte=today, status__in=Stay.HOLDING)
    stays = listed_stays().filter(Q(reservation__in=reservations) | Q(guest__in=guests) | in_room)
    ahead = Case(When(status__in=Stay.HOLDING, then="arrival"), default=Value(date.max))
    return Found(
        stays=list(stays.order_by(ahead, "-arrival", "id")[:MAX_FOUND]),
        guests=list(find_guests(text)[:MAX_FOUND]),
        companies=list(Company.objects.filter(profile_matches(text)).order_by("search_name")[:MAX_FOUND]),
        blocks=list(Block.objects.filter(has_words(text)).order_by("-release_on")[:MAX_FOUND]),
    )
