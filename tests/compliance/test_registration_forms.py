import html
import json
import re
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from pypdf import PdfReader

from compliance.models.registration_forms import RegistrationForm, RegistrationSettings
from compliance.registration_forms.retention import delete_old_forms
from compliance.registration_forms.signers import forms_due, open_forms, signed_at
from reservations.models import Stay
from reservations.occupants.person import Document
from resort.workflows.check_in import check_in
from resort.workflows.privacy import erase_guest, export_guest
from resort_core.models import Property
from tests.support.desk import see_off, sell, stay_request
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy

PASSPORT = Document(
    kind="passport", number="YA1234567", issuing_country="IT", issued_in="Roma", issued_on=date(2020, 5, 4)
)
GIULIA = replace(ADA, given_names="Giulia", surname="Quix", citizenship="IT", document=PASSPORT)
STROKES = json.dumps([[[10, 10], [200, 90], [400, 20]]])


@pytest.fixture
def desk(books, as_role):
    return as_role("front_desk")


def arrive(*people, adults=None, name="Giulia Quix"):
    stay = sell(stay_request(0, 2, adults=adults or len(people)), name=name)
    occupy(stay, *people)
    check_in(stay=stay, user=None)
    stay.refresh_from_db()
    return stay


def press(desk, stay, button, value=0):
    return desk.post(reverse("stay_registration", args=[stay.pk]), {button: value}, follow=True)


def pages(response):
    return [page.extract_text() for page in PdfReader(BytesIO(response.getvalue())).pages]


def tablet_address(desk, stay):
    page = desk.get(reverse("registration_tablet", args=[stay.pk, 0]), follow=True)
    found = re.search(r'action="(/book/[^"]+)"', page.text)
    return found and html.unescape(found[1])


def seal_on(page):
    return re.search(r'name="seen" value="(\w+)"', page.text)[1]


def sign(desk, stay):
    address = tablet_address(desk, stay)
    tablet = Client()
    return tablet.post(address, {"seen": seal_on(tablet.get(address)), "signature": STROKES}, follow=True)


def test_an_austrian_form_is_numbered_names_the_family_and_notes_the_actual_departure(desk):
    hotel = in_country("AT")
    RegistrationSettings.objects.create(allows_tablet=True, keep_years=7, first_number=4001)
    stay = arrive(GIULIA, CLARA)
    [printed] = pages(press(desk, stay, "print"))
    assert "Voraussichtliche Abreise · Expected departure" in printed
    for text in ("Nr. 4001", "Quix", "YA1234567", "04.05.2020", "Roma", "Clara Example, 20.01.2017"):
        assert text in printed
    press(desk, stay, "print")
    press(desk, stay, "paper")
    assert "done already" in press(desk, stay, "paper").text
    form = RegistrationForm.objects.get()
    assert (form.number, form.kept_until, open_forms(hotel)) == (4001, date(2032, 6, 12), [])
    assert set(signed_at(hotel, stay)) == set(stay.occupants.values_list("pk", flat=True))
    see_off(stay=stay)
    [kept] = pages(desk.get(form.get_absolute_url()))
    assert re.search(r"Expected departure\s+12.06.2025.*Actual departure\s+1[01].06.2025", kept, re.S)


def test_a_german_form_is_for_foreign_nationals_and_only_counts_their_family(desk):
    hotel = in_country("DE")
    germans = arrive(ADA, adults=2)
    mixed = arrive(BEN, GIULIA)
    family = arrive(GIULIA, replace(CLARA, citizenship="IT"))
    assert [(due.stay, due.name, len(due.people)) for due in open_forms(hotel)] == [
        (mixed, "Giulia Quix", 1),
        (family, "Giulia Quix", 2),
    ]
    _, printed = pages(desk.post(reverse("print_registration_forms")))
    assert "Italien (1)" in printed
    assert "Clara" not in printed + str(list(RegistrationForm.objects.values()))
    assert "Geschlecht" not in printed
    assert desk.get(reverse("registration_card", args=[germans.pk])).status_code == 200
    assert desk.get(reverse("registration_card", args=[family.pk])).url.endswith("/registration/form/")
    assert tablet_address(desk, family) is None


@pytest.mark.parametrize(
    ("country", "last_moment"),
    [("AT", datetime(2025, 6, 11, 10, tzinfo=UTC)), ("DE", datetime(2025, 6, 10, 22, 59, tzinfo=UTC))],
)
def test_an_unsigned_form_becomes_overdue(desk, clock, country, last_moment):
    hotel = in_country(country)
    arrive(replace(GIULIA, born_on=None), adults=2)
    clock.now = last_moment
    [due] = open_forms(hotel)
    assert (due.is_overdue, due.missing) == (False, ["date of birth", "1 of 2 not entered"])
    clock.now += timedelta(minutes=2)
    assert due.is_overdue


def test_the_list_takes_no_query_for_a_room(desk, django_assert_max_num_queries):
    hotel = in_country("AT")
    for _ in range(4):
        arrive(GIULIA, BEN)
    with django_assert_max_num_queries(4):
        assert [(due.name, due.missing) for due in open_forms(hotel)] == [("Giulia Quix", [])] * 4
    assert desk.get(reverse("registration_forms")).text.count("Unsigned") == 4


def test_the_tablet_signs_staff_out_shows_one_form_and_takes_one_signature(desk):
    in_country("AT")
    arrive(replace(BEN, surname="Neighbour"), name="Ben Neighbour")
    address = tablet_address(desk, arrive(GIULIA))
    assert "YA1234567" not in desk.get(address).text
    page = desk.post(address, follow=True)
    assert "YA1234567" in page.text
    assert "Neighbour" not in page.text
    assert all("/sign/" in link for link in re.findall(r'<a [^>]*href="([^"]+)"', page.text))
    assert desk.get(reverse("registration_forms")).status_code == 302
    assert "Reisepass" in desk.get(address.replace("/en/", "/de/")).text
    for bad in ("", "[[[1,1]]]", "[[[1,1],[901,1]]]", "[[]]", "<svg>"):
        assert "sign in the box" in desk.post(address, {"seen": seal_on(page), "signature": bad}).text
    for _ in range(2):
        done = desk.post(address, {"seen": seal_on(page), "signature": STROKES}, follow=True)
        assert "is signed" in done.text
        assert "Quix" not in done.text
    assert RegistrationForm.objects.get().signature == json.loads(STROKES)


def test_a_guest_signs_only_what_they_saw_and_only_for_twenty_minutes(desk, clock):
    in_country("AT")
    stay = arrive(GIULIA)
    address = tablet_address(desk, stay)
    tablet = Client()
    sent = {"seen": seal_on(tablet.get(address)), "signature": STROKES}
    occupy(stay, replace(GIULIA, id=stay.occupants.get().pk, town="Bozen"))
    assert "just been changed" in tablet.post(address, sent).text
    assert tablet.get(address[:-2] + "/").status_code == 404
    clock.now += timedelta(minutes=21)
    assert tablet.get(address).status_code == 404
    assert not RegistrationForm.objects.exists()


def test_a_signed_form_stays_as_it_was_and_a_newcomer_needs_a_new_one(desk):
    hotel = in_country("AT")
    stay = arrive(GIULIA)
    sign(desk, stay)
    moved = replace(GIULIA, id=stay.occupants.get().pk, town="Bozen")
    occupy(stay, moved)
    assert "differ from those that were signed" in desk.get(reverse("stay_registration", args=[stay.pk])).text
    assert "latest mark for paper" in press(desk, stay, "unmark", 1).text
    occupy(stay, moved, CLARA)
    assert len(open_forms(hotel)) == 1
    sign(desk, stay)
    first, second = pages(desk.get(reverse("registration_archive"), {"pdf": ""}))
    assert ("München" in first, "Clara" in first, "Bozen" in second, "Clara" in second) == (
        True,
        False,
        True,
        True,
    )
    for asked, count in (("clara EXAMPLE", 1), ("quix", 2), ("2", 1), ("nobody", 0)):
        assert desk.get(reverse("registration_archive"), {"q": asked}).text.count("On a tablet") == count


def test_a_friend_and_a_late_arrival_have_forms_of_their_own(desk):
    hotel = in_country("AT")
    stay = arrive(GIULIA, BEN, replace(CLARA, own_arrival=date(2025, 6, 11)), adults=2)
    ben = stay.occupants.get(given_names="Benedikt").pk
    press(desk, stay, "apart", ben)
    assert [due.signer.given_names for due in forms_due(hotel, [stay])] == ["Giulia", "Benedikt", "Clara"]
    press(desk, stay, "paper")
    [waiting] = open_forms(hotel)
    assert (waiting.key, "document number" in waiting.missing) == (ben, True)
    assert "not due yet" in press(desk, stay, "paper", stay.occupants.last().pk).text


def test_a_form_filled_in_by_hand_stays_signed_when_the_desk_types_it_in(desk):
    hotel = in_country("AT")
    stay = arrive(adults=2)
    assert tablet_address(desk, stay) is None
    press(desk, stay, "print")
    press(desk, stay, "paper")
    press(desk, stay, "unmark", 1)
    assert len(open_forms(hotel)) == 1
    press(desk, stay, "paper")
    occupy(stay, GIULIA, BEN)
    assert (open_forms(hotel), RegistrationForm.objects.get().number) == ([], 1)
    assert "On paper" in desk.get(reverse("registration_archive"), {"q": "quix"}).text


@pytest.mark.parametrize(("country", "years"), [("AT", 7), ("DE", 1)])
def test_a_signed_form_is_exported_outlasts_an_erasure_and_goes_when_its_time_is_up(desk, country, years):
    in_country(country)
    stay = arrive(GIULIA)
    press(desk, stay, "paper")
    press(desk, stay, "print")
    see_off(stay=stay)
    guest = stay.reservation.guest
    exported = json.loads(zipfile.ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json"))
    assert any("YA1234567" in str(rows) for name, rows in exported.items() if name.startswith("registration"))
    erase_guest(guest=guest, user=None)
    signed, only_printed = RegistrationForm.objects.all()
    assert (signed.signed["signer"]["surname"], only_printed.printed) == ("Quix", None)
    # As if the stay had been extended after the signature.
    Stay.objects.update(departure=date(2025, 6, 20))
    for day, left in ((20, 2), (21, 0)):
        Property.objects.update(business_date=date(2025 + years, 6, day))
        delete_old_forms()
        assert RegistrationForm.objects.count() == left


def test_the_form_of_somebody_who_never_came_keeps_only_its_number(desk):
    in_country("AT")
    stay = sell(stay_request(0, 2, adults=1))
    occupy(stay, GIULIA)
    desk.post(reverse("print_registration_forms"))
    Stay.objects.update(status=Stay.Status.NO_SHOW)
    delete_old_forms()
    Stay.objects.update(status=Stay.Status.CONFIRMED)
    assert "Quix" not in str(list(RegistrationForm.objects.values()))
    assert "Not used" in desk.get(reverse("registration_archive")).text


def test_a_hotel_elsewhere_has_its_card_and_no_forms(desk, hotel):
    stay = arrive(GIULIA)
    assert (open_forms(hotel), desk.get(reverse("registration_forms")).status_code) == ([], 404)
    assert "YA1234567" in desk.get(reverse("registration_card", args=[stay.pk])).text
