"""What happens to a room's people after they were entered, reported or registered."""

from dataclasses import replace

import pytest
from django.apps import apps
from django.urls import reverse

from compliance.guest_statistics.visits import Visits
from compliance.models.registration_forms import RegistrationSettings
from compliance.police.line_up import LineUp
from compliance.police.reports import make_file
from compliance.police.unreported import unreported
from compliance.registration_forms.signers import open_forms
from compliance.registration_forms.signing import mark_signed_on_paper, print_form
from online.guest_links import open_link
from online.typed_details import places_in
from reservations.models import Guest, Stay
from reservations.occupants.person import people_of
from reservations.profile_merge import merge
from reservations.sales.stay_change import change_details
from resort.workflows.cancellation import cancel, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.online_registration import register
from resort.workflows.privacy import erase_guest
from resort_core.models import Property
from tests.support import files
from tests.support.desk import change, pass_time, sell, stay_request
from tests.support.files import day
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy
from tests.support.police import DARIO, arrive, heads_of, load_small_tables


@pytest.fixture
def italy(rates):
    hotel = in_country("IT")
    load_small_tables()
    return hotel


def registered_online(stay, *people):
    Guest.objects.update(email="guest@example.com")
    booking = open_link(Stay.objects.get(pk=stay.pk).reservation, origin="", language="en")
    answers = {f"new{number}": person.values() for number, person in enumerate(people)}
    register(booking=booking, stay=stay, answers=answers)
    return booking


def come_a_day_later(stay, clock):
    undo_check_in(stay=stay, user=None)
    change(stay, arrival=day(1))
    pass_time(clock, days=1)
    check_in(stay=stay, user=None, accept_dirty=True)


def test_guests_who_come_after_an_undone_check_in_are_reported_for_that_day(italy, clock, as_role):
    stay = arrive(ADA, BEN)
    make_file(user=None)
    asked = as_role("front_desk").post(reverse("stay_action", args=[stay.pk, "undo-check-in"]))
    assert "are reported to the police" in asked.text
    come_a_day_later(stay, clock)
    assert heads_of(make_file(user=None)) == ["17 11/06 02 ADA", "19 11/06 02 BENEDIKT"]
    assert unreported(italy) == []


def test_a_check_in_that_is_undone_and_done_again_is_reported_once(italy):
    stay = arrive(ADA, BEN)
    make_file(user=None)
    undo_check_in(stay=stay, user=None)
    cancel(stay=stay, user=None)
    reinstate(stay=stay, user=None)
    check_in(stay=stay, user=None, accept_dirty=True)
    assert unreported(italy) == []


def test_an_imported_room_lacks_the_others_once_somebody_is_entered(italy, load):
    load([files.stay("present", -1, 5, status="in house", adults=2)])
    occupy(Stay.objects.get(), replace(BEN, born_on=None))
    [row] = LineUp(italy).incomplete_rows
    assert row.not_entered == 1
    assert list(map(str, row.people[0].remarks)) == ["Missing: date of birth, a document."]
    occupy(Stay.objects.get(), ADA)
    make_file(user=None)
    assert [room.not_entered for room in unreported(italy)] == [1]


def test_the_police_and_the_statistics_count_the_same_nights(italy, clock):
    stay = arrive(ADA, replace(BEN, own_departure=day(1)), nights=2)
    reports = list(make_file(user=None).reports.all())
    change(stay, departure=day(4))
    pass_time(clock, days=2)
    reports += make_file(user=None).reports.all()
    nights = [(visit.departure - visit.arrival).days for visit in Visits(italy, day(0), day(9)).all]
    assert sum(report.days for report in reports) == sum(nights) == 5


@pytest.mark.parametrize("leaves", [0, 1])
def test_who_takes_a_removed_persons_place_is_not_on_their_form(rates, staff, leaves):
    hotel = in_country("AT")
    stay = arrive(ADA, BEN)
    mark_signed_on_paper(stay=stay, key=0, user=staff["front_desk"])
    people = people_of(stay)
    people[leaves] = DARIO
    occupy(stay, *people, accepted=None)
    assert len(open_forms(hotel)) == 1
    mark_signed_on_paper(stay=stay, key=0, user=staff["front_desk"])
    assert open_forms(hotel) == []


def test_a_form_does_not_count_for_a_later_arrival(rates, staff, clock):
    in_country("AT")
    stay = arrive(ADA, BEN)
    mark_signed_on_paper(stay=stay, key=0, user=staff["front_desk"])
    come_a_day_later(stay, clock)
    assert [due.arrival for due in open_forms(Property.current())] == [day(1)]


def test_who_came_before_resort_had_forms_is_not_overdue(rates, load, clock):
    in_country("DE")
    load([files.stay("imported", -1, 5, status="in house")])
    arrive()
    pass_time(clock, days=1)
    RegistrationSettings.objects.create(allows_tablet=False, keep_years=1, starts_on=day(1))
    today = arrive(stay=sell(stay_request(1, 1)))
    assert [due.stay for due in open_forms(Property.current())] == [today]


@pytest.mark.parametrize("country", ["IT", "PT"])
def test_a_new_booker_is_not_told_whom_the_old_one_entered_but_the_desk_is(rates, as_role, staff, country):
    in_country(country)
    stay = sell(stay_request(0, 2))
    registered_online(stay, ADA, BEN)
    desk = as_role("front_desk")
    warning = "entered while this was Ada Example’s room"
    assert warning not in desk.get(stay.reservation.get_absolute_url()).text

    other = Guest(name="Dario Other", email="dario@example.com")
    change_details(reservation=stay.reservation, guest=other, user=staff["front_desk"])
    booking = open_link(Stay.objects.get().reservation, origin="", language="en")
    register(booking=booking, stay=stay, answers={})
    assert [place.shown_name for place in places_in(stay, booking)] == ["", ""]
    assert warning in desk.get(stay.reservation.get_absolute_url()).text
    assert warning in desk.get(reverse("occupants", args=[stay.pk])).text
    assert warning in desk.post(reverse("stay_action", args=[stay.pk, "check-in"]), follow=True).text


@pytest.mark.parametrize(
    ("booker", "address"),
    [("Ada Example", "Lindenweg 4"), ("Clara Example", "Own Road 1"), ("Dario Other", "")],
)
def test_a_profile_gets_only_the_bookers_own_address(italy, booker, address):
    registered_online(sell(stay_request(), name=booker), ADA, replace(CLARA, street="Own Road 1"))
    assert Guest.objects.get().address.partition("\n")[0] == address


@pytest.mark.parametrize("country", ["IT", "AT"])
def test_after_a_merge_and_an_erasure_no_table_names_a_companion(italy, staff, country):
    in_country(country)
    stay = sell(stay_request(0, 2, adults=2))
    registered_online(stay, ADA, BEN)
    check_in(stay=stay, user=None, accept_dirty=True)
    if country == "IT":
        make_file(user=None)
    else:
        print_form(stay=stay, key=0, user=staff["front_desk"])
    occupy(stay, people_of(stay)[0], CLARA, accepted=None)
    undo_check_in(stay=stay, user=None)
    cancel(stay=stay, user=None)
    kept = Guest.objects.create(name="A. Example")
    merge(keep=kept, drop=stay.reservation.guest, user=None)

    def traces():
        stored = str([list(model._base_manager.values()) for model in apps.get_models()]).lower()
        return [text for text in ("benedikt", "clara", "c01x00t47", "lindenweg") if text in stored]

    assert len(traces()) == 4
    erase_guest(guest=kept, user=None)
    assert traces() == []


def test_a_hotel_elsewhere_is_offered_none_of_it(rates, as_role):
    stay = sell(stay_request())
    registered_online(stay, ADA, CLARA)
    manager = as_role("manager")
    page = manager.get(stay.reservation.get_absolute_url()).text
    assert ("Clara Example" in page, reverse("occupants", args=[stay.pk]) in page) == (True, False)
    assert manager.get(reverse("document_retention")).status_code == 404
