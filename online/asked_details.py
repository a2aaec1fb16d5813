"""Which details the form before arrival asks of each person, by the rules of `required_details`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from online.detail_labels import COUNTRIES, LABELS
from online.models import Booking
from online.typed_details import Place, places_in
from reservations.invoice_details import has_e_invoices
from reservations.models import Stay
from reservations.occupants.person import Detail, Person
from reservations.occupants.required_details import (
    heads,
    missing_details,
    registers_guests,
    required_details,
)
from resort_core.models import Property

# The rules tell these countries apart. The last code is nobody's, and stands for all others.
TOLD_APART = ("IT", "AT", "DE", "ZZ")
_FOR_THE_INVOICE = (Detail.COUNTRY, Detail.STREET, Detail.POSTCODE, Detail.TOWN)
_NAMES = (Detail.GIVEN_NAMES, Detail.SURNAME)
# Where no authority asks for anything.
_OF_EVERYBODY = (*_NAMES, Detail.CITIZENSHIP, Detail.BORN_ON, Detail.DOCUMENT_NUMBER)
_OF_THE_FIRST = (Detail.STREET, Detail.COUNTRY)


@dataclass(frozen=True)
class Condition:
    """A detail is asked only while another one is among these countries."""

    detail: Detail
    countries: tuple[str, ...]


Asked = dict[Detail, Condition | None]


def asked_of(hotel: Property, places: Sequence[Place], position: int) -> Asked:
    """In the form's order. What the guest typed before can always be corrected."""
    place = places[position]
    asked: Asked
    if registers_guests(hotel):
        before = [each.person for each in places[:position]]
        # Whether they would lead, whichever citizenship they go on to choose.
        is_head = heads(hotel, [*before, replace(place.person, citizenship="")])[-1]
        asked = _required(hotel, place, is_head)
        if position == 0 and has_e_invoices(hotel):
            asked |= dict.fromkeys(_FOR_THE_INVOICE)
    else:
        asked = dict.fromkeys(_OF_EVERYBODY if position else (*_OF_EVERYBODY, *_OF_THE_FIRST))
    asked |= dict.fromkeys(_NAMES)
    return {
        detail: asked.get(detail)
        for detail in LABELS
        if (detail in asked or detail in place.typed) and place.is_open(detail)
    }


def still_needed(hotel: Property, places: Sequence[Place]) -> list[list[Detail]]:
    """For each place, what the guest has yet to give."""
    if not registers_guests(hotel):
        return [[] if position or place.person.name else [*_NAMES] for position, place in enumerate(places)]
    missing = missing_details(hotel, [place.person for place in places])
    return [
        [detail for detail in details if detail in LABELS and place.is_open(detail)]
        for place, details in zip(places, missing, strict=True)
    ]


def unregistered(hotel: Property, booking: Booking, stays: Sequence[Stay]) -> list[Stay]:
    """Those of the rooms for which the guest has something left to give."""
    return [stay for stay in stays if any(still_needed(hotel, places_in(stay, booking)))]


def _required(hotel: Property, place: Place, is_head: bool) -> Asked:
    """The rules are tried with each country in each field, so that the page needs no copy of them."""
    chosen_here = [detail for detail in COUNTRIES if place.is_open(detail)]
    blank = place.person.with_values(dict.fromkeys(chosen_here, ""))

    def required(person: Person) -> list[Detail]:
        return required_details(hotel, person, is_head=is_head)

    asked: Asked = dict.fromkeys(required(blank))
    for choice in chosen_here:
        by_country = {code: required(blank.with_values({choice: code})) for code in TOLD_APART}
        for detail in LABELS:
            if countries := tuple(code for code in TOLD_APART if detail in by_country[code]):
                asked.setdefault(detail, Condition(choice, countries))
    return asked
