"""Erasure follows a merged profile's other details, and spares a relative who shares the guest's."""

import pytest

from inquiries.inquiry_edits import record_inquiry
from inquiries.queue import to_answer
from reservations.models import Guest, Note
from reservations.profile_merge import merge
from resort.workflows.privacy import erase_guest
from resort_core.mail import outbox
from resort_core.models import Mail, Property
from tests.support.desk import sell, stay_request
from tests.workflows.test_erasure import exported
from tests.workflows.test_privacy import tables_with

pytestmark = pytest.mark.usefixtures("books")

HOME = {"email": "home@quix.example", "phone": "+351 555 010 123"}


@pytest.fixture
def guest():
    return Guest.objects.create(name="Zelda Quix", search_name="zelda quix", address="1 Quix Lane", **HOME)


def test_erasure_is_complete_for_a_merged_profile(guest, staff):
    maiden = Guest.objects.create(
        name="Zelda Wump",
        email="zw@wump.example",
        phone="+43 664 7770123",
        address="Haus Yarrow\n9 Wump Road",
    )
    record_inquiry(guest="", email="zw@wump.example", message="I am a diabetic")
    record_inquiry(guest="Zelda", phone="0664 7770123", message="A diabetic menu?")
    outbox.queue(
        to="zw@wump.example", subject="Hello", body="Your diabetic menu", about=Property.current(), user=None
    )
    Note.objects.create(text="Post it to Zelda Wump, Haus Yarrow, 9 Wump Road", author=staff["manager"])
    merge(keep=guest, drop=maiden, user=None)

    data = exported(guest)
    assert [len(data[part]) for part in ("inquiries", "mail", "mentions")] == [2, 1, 1]
    erase_guest(guest=guest, user=None)
    assert tables_with("zelda", "wump", "yarrow", "7770123", "diabetic") == set()


def test_a_relative_with_the_same_address_and_phone_keeps_their_mail(guest):
    reservation = sell(stay_request(), name="Yuri Quix").reservation
    Guest.objects.filter(name="Yuri Quix").update(**HOME)
    letter = outbox.queue(to=HOME["email"], subject="Booked", body="Dear Yuri", about=reservation, user=None)
    question = record_inquiry(guest="", kind="stay", reservation=reservation, message="A cot?", **HOME)
    request = record_inquiry(guest="Quix, Yuri", message="And at Easter?", **HOME)
    hers = record_inquiry(guest="Zelda Quix", message="A single room?", **HOME)

    assert [each["message"] for each in exported(guest)["inquiries"]] == ["A single room?"]
    erase_guest(guest=guest, user=None)
    assert Mail.objects.get(pk=letter.pk).to == HOME["email"]
    waiting = to_answer(Property.current()).values_list("pk", "email", "message")
    assert set(waiting) == {(each.pk, HOME["email"], each.message) for each in (question, request)}
    hers.refresh_from_db()
    assert (hers.guest, hers.email) == ("", "")


def test_a_coming_booking_under_a_second_profile_keeps_its_mail(guest):
    reservation = sell(stay_request(), name="Zelda Quix").reservation
    Guest.objects.update(**HOME)
    letter = outbox.queue(to=HOME["email"], subject="Booked", body="Dear Zelda", about=reservation, user=None)
    question = record_inquiry(guest="Zelda Quix", kind="stay", reservation=reservation, **HOME)
    erase_guest(guest=guest, user=None)
    assert Mail.objects.get(pk=letter.pk).body == "Dear Zelda"
    assert list(to_answer(Property.current())) == [question]
