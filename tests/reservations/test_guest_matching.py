from importlib import import_module

import phonenumbers
import pytest
from django.apps import apps
from hypothesis import given
from hypothesis import strategies as st

from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from reservations import guest_matching as matching
from reservations.models import Guest
from resort_core.text import fold


def profile(name, **details):
    return Guest.objects.create(name=name, search_name=fold(name), **details)


@pytest.mark.parametrize(
    ("one", "other", "proof"),
    [
        ("Zoë Müller", "MULLER, Zoe", 3),
        ("Anna-Maria D'Angelo", "D’Angelo Anna Maria", 3),
        ("Ada Example", "Ada Beth Example", 2),
        ("Example", "Ada Example", 1),
        ("Müller-Schmidt", "Eva Müller-Schmidt", 1),
        ("D'Angelo", "Zoe D’Angelo", 1),
        ("Hans Meier", "Hans-Peter Meier", 0),
        ("Ada Example", "Bo Example", 0),
        ("", "Ada Example", 0),
        ("राम शर्मा", "रीम शर्मा", 0),
    ],
)
def test_how_much_two_names_prove(one, other, proof):
    for pair in ((one, other), (other, one)):
        assert matching.is_same_name(*pair) == (proof == 3)
        assert matching.is_same_but_for_middle_names(*pair) == (proof >= 2)
    if proof < 3:
        assert matching.is_part_of_same_name(one, other) == (proof >= 1)


@pytest.mark.parametrize(
    ("one", "other", "country", "is_same"),
    [
        ("+39 0471 123456", "0471/123456", "IT", True),
        ("+43 664 7770123", "0664 7770123", "IT", True),
        ("+43 (0)1 5123456", "01 5123456", "AT", True),
        ("+43 664 7770123", "0043 664 7770123", "US", True),
        ("+43 664 7770123", "Tel. 0664 7770123 mobil", "AT", True),
        ("+43 664 7770123", "0664 7770123 / 0512 987654", "AT", True),
        ("+49 176 12345679", "4917612345679", "IT", True),
        ("+36 30 123 4567", "06 30 123 4567", "HU", True),
        ("1-23", "123", "IT", True),
        ("+43 664 7770123", "+49 664 7770123", "AT", False),
        ("+49 171 12345678", "+49 151 12345678", "DE", False),
        ("0664 7770123", "0676 7770123", "AT", False),
        ("", "", "AT", False),
    ],
)
def test_phone_numbers(one, other, country, is_same):
    assert matching.is_same_phone(one, other, country) == is_same
    assert matching.is_same_phone(other, one, country) == is_same


@given(
    st.sampled_from(["IT", "AT", "DE", "CH", "NL", "GB"]),
    st.sampled_from([phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE]),
    st.sampled_from(["IT", "AT", "DE"]),
)
def test_a_foreign_guests_number_has_one_key_with_and_without_its_country_code(home, kind, hotel_country):
    number = phonenumbers.example_number_for_type(home, kind)
    formats = phonenumbers.PhoneNumberFormat
    ways = (formats.E164, formats.INTERNATIONAL, formats.NATIONAL)
    keys = {matching.phone_key(phonenumbers.format_number(number, way), hotel_country) for way in ways}
    assert keys == {str(number.national_number)}


@given(st.text(max_size=50), st.sampled_from(["IT", "US", "", "XX"]))
def test_any_text_can_be_given_as_a_phone_number(text, country):
    key = matching.phone_key(text, country)
    assert key == "" or (key.isdecimal() and len(key) >= 7)


def test_profiles_are_found_by_address_and_name(hotel):
    profile("Bo Example", email="home@example.com")
    ada = profile("Example, Ada", email="Home@Example.com")
    profile("Ada Example")
    assert matching.guests_with_email("HOME@example.com").count() == 2
    assert matching.guest_with_email_and_name("home@example.com", "Ada Example") == ada
    assert matching.guest_with_email_and_name("", "Ada Example") is None


def test_likely_duplicates_have_the_name_the_address_or_the_number(hotel):
    ada = profile("Ada Example", email="ada@example.com", phone="+43 664 7770123")
    alike = [
        profile("Example Ada"),
        profile("A. E.", email="ADA@example.com"),
        profile("Mrs E.", phone="0664/777 01 23", country="AT"),
    ]
    profile("Bo Example", phone="0676 7770123")
    assert list(matching.likely_duplicates(ada, "IT")) == alike


def test_the_stored_keys_of_inquiries_are_renewed(hotel):
    by_phone = record_inquiry(guest="Ada", phone="0664 7770123", country="AT")
    by_email = record_inquiry(guest="Bo", email="bo@example.com", phone="0664 7770124")
    Inquiry.objects.filter(pk=by_phone.pk).update(guest_key="647770123")
    import_module("inquiries.migrations.0006_phone_keys").renew_keys(apps, None)
    later = record_inquiry(guest="A. Example", phone="+43 664 7770123")
    assert list(Inquiry.objects.filter(guest_key=later.guest_key).order_by("pk")) == [by_phone, later]
    assert Inquiry.objects.get(pk=by_email.pk).guest_key == "bo@example.com"


@pytest.mark.parametrize(
    "phone", ["0171/7654321", "0039 0471 998877", "mobile (+49) 171 7654321 / 089 123456", "ext. 12", "?"]
)
def test_a_renewed_key_is_the_one_that_a_new_inquiry_gets(hotel, phone):
    inquiry = record_inquiry(guest="Ada", phone=phone)
    Inquiry.objects.update(guest_key="")
    import_module("inquiries.migrations.0006_phone_keys").renew_keys(apps, None)
    assert Inquiry.objects.get().guest_key == inquiry.guest_key != ""


def test_lines_that_a_merge_wrote_into_the_notes_become_data(hotel):
    notes = "Vegan\nOther name: Ada Wump\nOther e-mail: a@example.com\nOther rooms: 12\nOther name: A. Wump"
    merged = profile("Ada Example", notes=notes)
    plain = profile("Bo Example", notes="Other guests: two\n")
    import_module("reservations.migrations.0012_other_details_from_notes").move_lines(apps, None)
    merged.refresh_from_db()
    plain.refresh_from_db()
    assert merged.notes == "Vegan\nOther rooms: 12"
    assert merged.other_details == {"name": ["Ada Wump", "A. Wump"], "email": ["a@example.com"]}
    assert (plain.notes, plain.other_details) == ("Other guests: two\n", {})
