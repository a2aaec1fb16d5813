from dataclasses import replace

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from reservations.models import Guest, Occupant, Reservation, Stay
from reservations.occupants.person import Document, Person, people_of
from reservations.occupants.prefill import guess_name_parts
from reservations.occupants.required_details import required_details
from reservations.profile_merge import merge
from resort.desk.occupants.field_rules import ANY_OTHER, required_by_value
from resort_core.models import Property
from tests.support.desk import change, sell, stay_request
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press
from tests.support.occupants import (
    ADA,
    BEN,
    CLARA,
    in_country,
    occupants_page,
    occupy,
    passport_lines,
    report_by_hand,
)
from tests.support.police import load_small_tables


@pytest.fixture
def desk(as_role, rates):
    in_country("IT")
    return as_role("front_desk")


@pytest.fixture
def stay(desk):
    return sell(stay_request(0, 3))


def row(place, **values):
    return {f"people-{place}-{name}": value for name, value in values.items()}


def test_the_booker_is_prefilled_and_a_row_that_nobody_typed_in_is_not_saved(desk, stay):
    Guest.objects.update(address="Lindenweg 4\n80331 München", country="DE")
    page = occupants_page(desk, stay)
    assert fields_of(page, "Save")["people-1-town"] == ["München"]
    saved = press(desk, page, "Save", **row(0, born_on="090384", citizenship="d", birth_country="Germania"))
    assert [replace(person, id=None) for person in people_of(stay)] == [
        replace(ADA, sex="", document=Document())
    ]
    assert "0 of 2 are complete" in notes_on(saved, "warning")[0]


def test_a_mistake_is_shown_at_its_field_and_nothing_typed_is_lost(desk, stay):
    typed = row(0, street="Am Bach 1") | row(1, given_names="Ben", born_on="1.1.2026")
    page = press(desk, occupants_page(desk, stay), "Save", **typed)
    assert page.context["rows"][1]["form"].errors == {"born_on": ["Enter a date between 1900 and today."]}
    assert fields_of(page, "Save")["people-0-street"] == ["Am Bach 1"]
    assert not Occupant.objects.exists()


def test_a_form_sent_twice_saves_once(desk, stay):
    page = occupants_page(desk, stay)
    press(desk, page, "Save")
    again = press(desk, page, "Save")
    assert "Your own change is saved" in notes_on(again, "warning")[0]
    assert Occupant.objects.count() == 1


def test_missing_details_never_block_a_check_in(desk, stay):
    page = press(desk, occupants_page(desk, stay), "Save and check in")
    assert Stay.objects.get().status == "in_house"
    assert notes_on(page, "warning") == ["Details are missing for 2 of 2 in the room. Enter the occupants"]


def test_another_can_lead_the_party_and_leave_early(desk, stay):
    ada, ben = occupy(stay, ADA, BEN)
    press(desk, occupants_page(desk, stay), "Save", leader=1, **row(0, own_departure=day(1).isoformat()))
    assert people_of(stay) == [ben, replace(ada, own_departure=day(1))]


def test_own_dates_do_not_outlast_a_move_of_the_stay(desk, stay):
    occupy(stay, ADA, replace(BEN, own_departure=day(1)))
    change(stay, arrival=day(10), departure=day(13))
    assert [occupant.departure for occupant in stay.occupants.all()] == [day(13), day(13)]


def test_a_town_gives_its_province_or_a_warning(desk, stay):
    load_small_tables()
    occupy(stay, replace(ADA, country="IT", town="Bozen"), replace(BEN, country="IT", town="Castro"))
    assert [occupant.region for occupant in stay.occupants.all()] == ["BZ", ""]
    assert "“Castro”, is the name of several towns" in notes_on(occupants_page(desk, stay), "warning")[-1]


@pytest.mark.parametrize("typed", [{"is_removed": "on"}, {"given_names": "Dora", "born_on": "1.2.1990"}])
def test_a_reported_person_goes_only_after_a_question(desk, stay, typed):
    ada, ben = occupy(stay, ADA, BEN)
    report_by_hand(stay)
    asked = press(desk, occupants_page(desk, stay), "Save", **row(1, **typed))
    assert "Benedikt Example is removed, but was reported to the police" in asked.text
    assert people_of(stay) == [ada, ben]
    press(desk, asked, "Save anyway")
    assert ben.id not in [person.id for person in people_of(stay)]


def test_a_reported_persons_misspelt_name_is_corrected_without_one(desk, stay):
    _, ben = occupy(stay, ADA, BEN)
    report_by_hand(stay)
    press(desk, occupants_page(desk, stay), "Save", **row(1, given_names="Benedict"))
    assert people_of(stay)[1] == replace(ben, given_names="Benedict")


def test_a_scan_says_which_row_takes_what_and_stores_nothing(desk, stay):
    sent = fields_of(occupants_page(desk, stay), "Save") | {"mrz": passport_lines(BEN, expiry="240101")}
    answer = desk.post(reverse("scan_document", args=[stay.pk]), sent).json()
    assert (answer["place"], answer["values"]["born_on"]) == (1, "30.11.1982")
    assert "expired on Mon 1 Jan 2024" in answer["told"]
    assert not Occupant.objects.exists()


def test_last_times_party_is_offered_only_once_it_is_the_same_profile(desk, stay):
    ada, ben, _ = occupy(stay, ADA, replace(BEN, own_arrival=day(1)), CLARA)
    again = sell(stay_request(30))
    address = reverse("returning_party", args=[again.pk])
    assert "Benedikt" not in occupants_page(desk, again).text
    desk.post(address, {"who": [ben.id]})
    assert people_of(again) == []

    merge(keep=stay.reservation.guest, drop=again.reservation.guest, user=None)
    assert len(fields_of(occupants_page(desk, again), "The same people again")["who"]) == 3
    for _ in range(2):
        desk.post(address, {"who": [ada.id, ben.id]})
    assert [replace(person, id=None) for person in people_of(again)] == [ADA, BEN]


def test_a_room_booked_for_another_guest_is_not_their_last_party(desk):
    booked = sell(stay_request(0, guest_name="Benedikt Example"))
    occupy(booked, BEN)
    again = sell(stay_request(30))
    Reservation.objects.update(guest=booked.reservation.guest)
    assert "Benedikt" not in occupants_page(desk, again).text


def test_documents_show_only_with_their_right(desk, stay, as_role):
    occupy(stay, ADA)
    address = stay.reservation.get_absolute_url()
    assert ADA.document.number in desk.get(address).text
    for role in ("revenue", "bookkeeper"):
        client = as_role(role)
        assert "Ada Example" in client.get(address).text
        assert ADA.document.number not in client.get(address).text
        assert "Ada" not in client.get(reverse("search"), {"q": ADA.document.number}).text
        assert occupants_page(client, stay).status_code == 403


def test_the_arrivals_list_leads_to_them_without_a_query_for_each_room(
    desk, stay, django_assert_max_num_queries
):
    for _ in range(8):
        occupy(sell(stay_request(0)), ADA)
    desk.get(reverse("day_list"))
    with django_assert_max_num_queries(7):
        page = desk.get(reverse("day_list"))
    assert page.text.count("1 of 2") == 8


def test_elsewhere_there_is_no_legal_field_and_no_reminder(desk, stay):
    in_country("PT")
    page = occupants_page(desk, stay)
    assert "people-0-document_number" in page.text
    assert [name for name in ("0-sex", "0-birth_place", "0-own_arrival") if name in page.text] == []
    assert notes_on(press(desk, page, "Save and check in"), "warning") == []
    assert "Occupants" not in desk.get(reverse("day_list")).text


_COUNTRY = st.sampled_from(["", "IT", "AT", "DE", "NL"])
_DECIDING = dict.fromkeys(["citizenship", "birth_country", "country", "document_issuing_country"], _COUNTRY)


@given(
    st.sampled_from(["IT", "AT", "DE"]),
    st.booleans(),
    st.fixed_dictionaries(_DECIDING | {"document_kind": st.sampled_from(["", "passport", "other"])}),
)
def test_the_scripts_table_requires_what_the_rules_do(country, is_head, values):
    hotel = Property(country=country)
    found = set()
    for detail, by_value in required_by_value(hotel, is_head=is_head).items():
        found.update(by_value.get(values[detail], by_value[ANY_OTHER]))
    assert found == set(required_details(hotel, Person().with_values(values), is_head=is_head))


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Dr. Anna Maria Huber", ("Anna Maria", "Huber")),
        ("Luca De Rossi", ("Luca", "De Rossi")),
        ("Huber, Anna", ("Anna", "Huber")),
        ("Fam. Huber", ("", "Huber")),
    ],
)
def test_a_bookers_name_is_split(name, parts):
    assert guess_name_parts(name) == parts


def test_removing_the_booker_leaves_no_row_that_has_only_their_surname(desk, stay):
    press(desk, occupants_page(desk, stay), "Save", **row(0, is_removed="on"))
    assert not Occupant.objects.exists()
