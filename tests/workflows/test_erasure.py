"""Erasure and export reach every marked field, and nobody else's data."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from django.apps import apps
from django.db import models

from billing.company_accounts import enter_transfer
from billing.folios import set_payer
from billing.invoices.document import Document
from billing.invoices.mail import mail_document
from forecasting.models import Event, Override, Series
from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from reservations.models import Closure, Extra, Guest, Note, Outage, Reservation, Season
from resort.workflows.check_out import check_out
from resort.workflows.privacy import erase_guest, export_guest
from resort.workflows.privacy.name_and_contact_patterns import Identity
from resort.workflows.privacy.own_records import GuestRecords
from resort_core.mail import outbox
from resort_core.models import Mail
from resort_core.personal_data import Holds, personal_fields
from tests.support.bills import arrive, company, folio_of, pay, post
from tests.support.desk import hold_block, pass_time, room, sell, stay_request
from tests.support.files import day
from tests.workflows.test_privacy import tables_with

pytestmark = pytest.mark.usefixtures("books")

MENTION = "Zelda Quix, 1 Quix Lane"
CARD = "4111 1111 1111 1111"


@pytest.fixture
def guest(staff, clock):
    stay = arrive(1, name="Zelda Quix")
    Guest.objects.update(email="zq@quix.example", phone="+351 555 010 123", address="1 Quix Lane\nLisboa")
    pass_time(clock, days=1)
    pay(folio_of(stay), 100)
    [issued] = check_out(stay=stay, user=None, invoice=True)
    mail_document(document=Document.of(issued), about=issued, to="office@example.com", user=None)
    return Guest.objects.get()


def type_into_every_text(guest, user):
    """Returns the tables and fields of those records that are not the guest's own."""
    other = sell(stay_request(), name="Bo Example")
    post(folio_of(other), 5)
    pay(folio_of(other), 5)
    hold_block(1)
    company()
    record_inquiry(guest="Bo Example", email="bo@example.com")
    outbox.queue(to="bo@example.com", subject="Hello", body="Hello", about=other.reservation, user=user)
    nights = {"first_night": day(50), "last_night": day(51)}
    Outage.objects.create(room_id=room("110"), **nights)
    Closure.objects.create(**nights)
    Season.objects.create(**nights)
    Extra.objects.create(price=1)
    Note.objects.create(author=user)
    Event.objects.create(first=day(9))
    Series.objects.create(first=day(0), last=day(1), values={})
    Override.objects.create(date=day(9), rooms=1, forecast=1, user=user, made_on=day(0))
    # Under this name, a profile or an inquiry would be a namesake's.
    left_out = {("Guest", "name"), ("Inquiry", "guest")}
    typed, own = [], GuestRecords(guest).rows
    for model in apps.get_models():
        for name, holds in personal_fields(model).items():
            field = model._meta.get_field(name)
            # A postcode or a recipient code has no room for a name.
            has_room = (field.max_length or 999) >= len(f"For {MENTION}")
            is_text = has_room and isinstance(field, models.CharField | models.TextField)
            is_typed = is_text and holds is not Holds.RECORD and name != "search_name"
            newest = model._base_manager.order_by("pk").last()
            if is_typed and newest and (model.__name__, name) not in left_out:
                model._base_manager.filter(pk=newest.pk).update(**{name: f"For {MENTION}"})
                if newest not in own[model]:
                    typed.append((str(model._meta.verbose_name), name))
    return typed


def exported(guest):
    return json.loads(zipfile.ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json"))


def test_erasure_is_complete(guest, staff, as_role):
    typed = type_into_every_text(guest, staff["manager"])
    assert ("outage", "reason") in typed and len(typed) > 35

    mentions = exported(guest)["mentions"]
    assert sorted((mention["in"], mention["field"]) for mention in mentions) == sorted(typed)
    assert {line for mention in mentions for line in mention["lines"]} == {f"For {MENTION}"}

    client, mails_before = as_role("manager"), Mail.objects.count()
    shown = " ".join(client.get(f"/guests/{guest.pk}/erase/").text.split())
    client.post(f"/guests/{guest.pk}/erase/", {"sure": "on"})
    assert tables_with("zelda", "quix") == {"Invoice"}
    assert Outage.objects.get().reason == "For [erased], [erased]"
    assert f"struck from {len(typed)} other texts" in shown
    assert int(re.search(r"(\d+) mails?,", shown)[1]) == mails_before - Mail.objects.count() == 1


def test_erasure_is_complete_where_a_company_paid(staff, clock, as_role):
    stay = arrive(1, name="Zelda Quix")
    firm = company()
    set_payer(folio_of(stay), firm)
    pass_time(clock, days=1)
    [issued] = check_out(stay=stay, user=None, invoice=True)
    parts = {issued.pk: issued.total}
    enter_transfer(
        company=firm, amount=issued.total, value_on=day(1), parts=parts, user=None, note="For Zelda Quix"
    )
    address = f"/guests/{Guest.objects.get().pk}/erase/"
    assert "1 issued invoice" in as_role("manager").get(address).text
    as_role("manager").post(address, {"sure": "on"})
    assert tables_with("quix") == {"Invoice"}


def test_erasure_is_complete_in_what_an_import_keeps_for_its_undo(load):
    asked = {"reference": "Q1", "received_at": f"{day(-9)} 10:00", "guest": "Zelda Quix"}
    asked |= {"arrival": day(20), "departure": day(22), "adults": 2}
    load([asked | {"message": "A diabetic menu?"}], "inquiries")
    load([asked | {"message": "Any room?"}], "inquiries")
    assert tables_with("diabetic") == {"Revision"}
    erase_guest(guest=Guest.objects.create(name="Zelda Quix", search_name="zelda quix"), user=None)
    assert tables_with("quix", "diabetic") == set()


def test_a_namesake_and_a_relative_keep_their_own_records(guest, staff):
    namesake = sell(
        stay_request(), name="Anna Zelda Quix", reservation=Reservation(notes="Zelda Quix is vegan")
    )
    husband = Guest.objects.create(name="Yuri Quix", search_name="yuri quix", address=guest.address)
    asked = record_inquiry(guest="Zelda Quix", email="other@example.com", message="Zelda Quix here")
    note = Note.objects.create(text="Mr Quix called about Zelda Quix", author=staff["manager"])
    erase_guest(guest=guest, user=None)
    for record in (namesake.reservation, namesake.reservation.guest, husband, asked, note):
        record.refresh_from_db()
    assert (namesake.reservation.guest.name, namesake.reservation.notes) == (
        "Anna Zelda Quix",
        "Zelda Quix is vegan",
    )
    assert husband.address == "1 Quix Lane\nLisboa"
    assert (asked.guest, asked.message) == ("Zelda Quix", "Zelda Quix here")
    assert note.text == "Mr Quix called about [erased]"


def test_an_inquiry_under_another_address_is_offered_and_erased_if_ticked(guest, as_role):
    asked = record_inquiry(guest="Zelda Quix", email="work@example.com", message="Any room?")
    strangers = record_inquiry(guest="Bo Example", email="bo@example.com")
    client = as_role("manager")
    assert "work@example.com" in client.get(f"/guests/{guest.pk}/erase/").text
    client.post(f"/guests/{guest.pk}/erase/", {"sure": "on", "also_theirs": [asked.pk, strangers.pk]})
    assert list(Inquiry.objects.order_by("id").values_list("email", flat=True)) == ["", "bo@example.com"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("JÖRG  MÜLLER, Joerg Mueller, Muller, Jorg", "[erased], [erased], [erased]"),
        ("Herr Müller and J. Müller", "[erased] and [erased]"),
        ("Call 0664/123 45 678 or +43 (0)664 12345678.", "Call [erased] or [erased]."),
        ("To: JM@example.at, not ajm@example.at", "To: [erased], not ajm@example.at"),
        ("Am Anger 12, 6020 Innsbruck", "[erased]"),
        ("Am Anger 120, 6020 Innsbruck", "Am Anger 120, 6020 Innsbruck"),
        ("Jörg Müllerschön buys flour from the Müller", "Jörg Müllerschön buys flour from the Müller"),
    ],
)
def test_a_guest_is_known_in_any_spelling(text, left):
    identity = Identity(
        name="Jörg Müller",
        is_surname_unique=True,
        emails=["jm@example.at"],
        phones=["+43 664 12345678"],
        addresses=["Am Anger 12\n6020 Innsbruck"],
        country="AT",
    )
    assert identity.struck_from(text, Holds.WORDS) == left


def test_card_number_in_any_text_that_pages_and_the_api_store(as_role):
    client, stay = as_role("manager"), sell(stay_request())
    phone = "4917612345679"
    profile = {"name": "Ada Example", "phone": phone, "address": CARD, "notes": f"Visa {CARD}"}
    client.post("/guests/new/", profile)
    client.post("/notes/", {"text": f"Charge {CARD}", "reservation": stay.reservation_id})
    assert Guest.objects.filter(phone=phone, notes="Visa •••• 1111").exists()
    assert Note.objects.get().text == "Charge •••• 1111"
    assert tables_with(CARD) == set()
