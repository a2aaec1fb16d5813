"""A phone number leads to the guest's inquiries and is struck from others' texts, however it was typed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquiries.inquiry_edits import record_inquiry
from reservations.guest_matching import phone_endings
from reservations.models import Guest, Note
from resort.workflows.privacy import erase_guest


@pytest.mark.parametrize(
    ("in_profile", "typed"),
    [
        ("+43 664 12345678", "0664/123 45 678"),
        ("0043 664 12345678", "+43 (0)664 12345678"),
        ("43 664 12345678", "0664 12345678"),
        ("0664 12345678 / 0512 987654", "0512 987654"),
        ("0664 12345678 / 0512 987654", "+43 664 12345678"),
        ("mobile 0664 12345678", "0664-12345678"),
        ("+43 512 12345", "0512 12345"),
        ("+49 30 1234", "+49-30-1234"),
        ("0512123", "0512 123"),
        ("+999 1234 5678", "+999-1234-5678"),
    ],
)
def test_a_number_is_found_in_any_spelling(staff, in_profile, typed):
    guest = Guest.objects.create(name="Zelda Quix", search_name="zelda quix", phone=in_profile, country="AT")
    theirs = record_inquiry(guest="Quix", email="work@example.com", phone=typed, country="AT")
    strangers = record_inquiry(guest="Bo Example", email="bo@example.com", phone="0664 12345679")
    note = Note.objects.create(text=f"Call {typed}, not 0664 12345679.", author=staff["manager"])
    erase_guest(guest=guest, user=None)
    for record in (theirs, strangers, note):
        record.refresh_from_db()
    assert (theirs.email, theirs.phone) == ("", "")
    assert strangers.phone == "0664 12345679"
    assert note.text == "Call [erased], not 0664 12345679."


@given(st.text("0123456789012345678900 +/()-x", max_size=30), st.sampled_from(["AT", "DE", "IT", ""]))
def test_the_last_nine_digits_always_count_whatever_the_library_reads(phone, country):
    digits = re.sub(r"\D", "", phone)
    endings = phone_endings(phone, country)
    assert digits[-9:] in endings if len(digits) >= 7 else not endings
