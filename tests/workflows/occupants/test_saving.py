from dataclasses import replace
from datetime import date, timedelta

import pytest

from reservations.models import IdentityDocument, Occupant
from reservations.occupants.person import Document, Person, people_of
from reservations.occupants.required_details import asked_details, missing_details
from resort_core import audit
from resort_core.card_numbers import without_card_numbers
from resort_core.models import Property
from resort_core.refusals import Refusal, Stale
from tests.support.desk import change, sell, stay_request
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy


@pytest.fixture
def stay(rates):
    return sell(stay_request())


def test_ids_outlast_edits_and_a_new_order(stay):
    ada, ben, clara = occupy(stay, ADA, BEN, CLARA)
    assert replace(ada, id=None) == ADA
    saved = occupy(stay, replace(ben, street="Am Bach 1"), ada)
    assert [person.id for person in saved] == [ben.id, ada.id]
    assert not Occupant.objects.filter(pk=clara.id).exists()
    assert [str(entry.event) for entry in audit.trail(stay.reservation)[:2]] == [
        "Occupants: 2 changed, 1 removed",
        "Occupants: 3 added",
    ]


def test_saving_the_same_again_records_nothing(stay):
    saved = occupy(stay, ADA, BEN)
    version = stay.reservation.version
    assert occupy(stay, *saved) == saved
    assert stay.reservation.version == version


def test_only_other_occupants_make_a_form_stale(stay):
    seen = stay.reservation.version
    change(stay, adults=1)
    occupy(stay, ADA, seen=seen)
    with pytest.raises(Stale):
        occupy(stay, BEN, seen=seen)
    assert [person.name for person in people_of(stay)] == ["Ada Example"]


def test_the_booker_is_tied_to_the_profile_until_the_row_is_anothers(stay):
    ben, ada = occupy(stay, BEN, ADA)
    assert [row.guest for row in stay.occupants.all()] == [None, stay.reservation.guest]
    occupy(stay, ben, replace(ada, given_names="Dora"))
    assert not stay.occupants.exclude(guest=None).exists()


def test_a_document_number_is_not_masked_and_an_empty_document_goes(stay):
    number = "4111111111111111"
    assert without_card_numbers(number) != number
    [ada] = occupy(stay, replace(ADA, document=Document(number=number)))
    assert ada.document.number == number
    occupy(stay, replace(ada, document=Document()))
    assert not IdentityDocument.objects.exists()


def test_own_dates_lie_within_the_stay(stay):
    second_day = stay.arrival + timedelta(1)
    ada, ben = occupy(stay, replace(ADA, own_arrival=stay.arrival), replace(BEN, own_arrival=second_day))
    assert (ada.own_arrival, ben.own_arrival) == (None, second_day)
    with pytest.raises(Refusal) as refused:
        occupy(stay, ada, replace(ben, own_departure=stay.departure + timedelta(1)))
    assert (refused.value.code, refused.value.part) == ("own_date_outside_stay", 1)


@pytest.mark.parametrize(
    ("people", "code"),
    [
        ([replace(ADA, born_on=date(2999, 1, 1))], "date_not_in_lifetime"),
        ([Person(country="DE")], "occupant_without_name"),
        ([ADA, ADA], "occupant_twice"),
        ([Person(surname="Example")] * 41, "too_many_occupants"),
    ],
)
def test_what_cannot_be_is_refused(stay, people, code):
    with pytest.raises(Refusal) as refused:
        occupy(stay, *people)
    assert refused.value.code == code
    assert not Occupant.objects.exists()


def test_a_person_of_another_room_cannot_be_taken(stay):
    [ada] = occupy(stay, ADA)
    with pytest.raises(Refusal, match="not among"):
        occupy(sell(stay_request(), name="Other Guest"), ada)


def test_italy_wants_a_document_of_whoever_leads_an_arrival(hotel):
    italy = in_country("IT")
    late = replace(CLARA, own_arrival=date(2030, 1, 2))
    document = ["document_kind", "document_number", "document_issuing_country"]
    assert missing_details(italy, [ADA, BEN, late]) == [[], [], document]
    italian = replace(BEN, birth_country="IT", country="IT", town="", sex="X")
    assert missing_details(italy, [ADA, italian])[1] == ["sex", "birth_place", "town"]


def test_austria_wants_a_document_only_of_a_foreign_head(hotel):
    austria = in_country("AT")
    child = Person(surname="Example", given_names="Clara", born_on=CLARA.born_on, country="NL")
    assert missing_details(austria, [ADA, child]) == [["document_issued_in", "document_issued_on"], []]
    assert missing_details(austria, [replace(BEN, citizenship="AT")]) == [[]]


def test_germany_registers_the_first_foreign_national(hotel):
    german = Person(surname="Example", citizenship="DE", country="DE")
    dutch = [replace(person, citizenship="NL") for person in (BEN, CLARA)]
    assert missing_details(in_country("DE"), [german, *dutch]) == [[], ["document_number"], []]


def test_elsewhere_nothing_is_required_and_no_legal_field_is_asked(hotel):
    assert missing_details(Property.current(), [Person(surname="Example")]) == [[]]
    assert not {"sex", "birth_place", "document_kind", "own_arrival"} & set(asked_details(hotel))
