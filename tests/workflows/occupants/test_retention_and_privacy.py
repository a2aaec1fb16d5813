import json
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from django.urls import reverse

from compliance.registration_forms.signing import mark_signed_on_paper
from reservations.models import Guest, IdentityDocument, Occupant, Stay
from reservations.occupants.party import Party
from reservations.occupants.person import Document, people_of
from reservations.profile_merge import merge
from resort.workflows.cancellation import cancel
from resort.workflows.privacy import Erasure, erase_guest, export_guest
from resort_core.consequence_warnings import Question
from resort_core.models import Property
from resort_core.refusals import Refusal, Stale
from tests.reservations.test_import_undo import undo
from tests.support import files
from tests.support.bills import arrive
from tests.support.desk import pass_time, see_off, sell, stay_request
from tests.support.forms import press
from tests.support.guest_statistics import by_code, statistics
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy, report_by_hand

BEN_WITH_CARD = replace(BEN, document=Document(kind="identity_card", number="L01X00T47"))


def cancelled(*people, **options):
    stay = sell(stay_request(), **options)
    occupy(stay, *people)
    cancel(stay=stay, user=None)
    return stay


def counted():
    return [(row.country, row.region, row.arrival, row.departure) for row in Occupant.objects.all()]


def exported(guest):
    return json.loads(zipfile.ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json"))


@pytest.fixture
def departed(books, clock):
    """A family from Milan, on the day on which they have left."""
    in_country("IT")
    stay = arrive(1)
    occupy(stay, *(replace(person, country="IT", town="Milano (MI)") for person in (ADA, BEN)))
    pass_time(clock, days=1)
    see_off(stay=stay)
    return stay


def test_identity_documents_expire(departed, clock):
    report_by_hand(departed)
    before = counted()
    figures = by_code(statistics(0, 0))
    assert IdentityDocument.objects.exists()
    pass_time(clock, days=1)
    assert not IdentityDocument.objects.exists()
    assert by_code(statistics(0, 0)) == figures != {}
    assert counted() == before
    assert before[0] == ("IT", "MI", files.day(0), files.day(1))
    assert not Party(departed, Property.current()).is_incomplete


def test_an_unreported_guests_document_waits_but_not_for_ever(departed, clock):
    pass_time(clock, days=29)
    assert IdentityDocument.objects.exists()
    pass_time(clock, days=1)
    assert not IdentityDocument.objects.exists()


def test_in_austria_a_signed_form_guards_its_people_and_outlasts_their_documents(departed, clock, staff):
    in_country("AT")
    mark_signed_on_paper(stay=departed, key=0, user=staff["front_desk"])
    with pytest.raises(Question, match="Benedikt Example is removed, but was registered on a form"):
        occupy(departed, people_of(departed)[0])
    pass_time(clock, days=6)
    assert IdentityDocument.objects.exists()
    pass_time(clock, days=1)
    assert not IdentityDocument.objects.exists()
    assert ADA.document.number in str(exported(Guest.objects.get())["registration_forms"])


def test_a_manager_sets_the_period_and_is_asked_before_documents_go(departed, clock, as_role):
    report_by_hand(departed)
    manager = as_role("manager")
    press(manager, manager.get(reverse("document_retention")), "Save", document_days=10)
    pass_time(clock, days=3)
    manager = as_role("manager")
    assert IdentityDocument.objects.exists()
    asked = press(manager, manager.get(reverse("document_retention")), "Save", document_days=2)
    assert "deletes 1 document for good" in asked.text
    assert Property.current().document_days == 10


def test_elsewhere_documents_stay(rates, clock):
    cancelled(ADA)
    pass_time(clock, days=31)
    assert IdentityDocument.objects.exists()


def test_documents_from_before_the_period_stay_until_a_manager_agrees(departed, clock, as_role):
    report_by_hand(departed)
    IdentityDocument.objects.update(predates_retention=True)
    pass_time(clock, days=1)
    manager = as_role("manager")
    page = manager.get(reverse("document_retention"))
    assert "1 document was stored before" in page.text
    asked = press(manager, page, "Save")
    assert "deletes 1 document for good" in asked.text
    assert IdentityDocument.objects.get().predates_retention
    press(manager, asked, "Save anyway")
    pass_time(clock, days=1)
    assert not IdentityDocument.objects.exists()


def test_erasure_takes_the_family_and_leaves_the_statistics(departed):
    report_by_hand(departed)
    before = counted()
    seen = Stay.objects.get().reservation.version
    people = people_of(departed)
    erase_guest(guest=Guest.objects.get(), user=None)
    left = [{name for name, value in person.values().items() if value} for person in people_of(departed)]
    assert left == [{"country"}, {"country"}]
    assert counted() == before
    with pytest.raises(Stale):
        occupy(departed, *people, seen=seen)
    occupy(departed, *reversed(people_of(departed)))
    assert counted() == before


def test_erasure_finds_them_in_anothers_room_and_spares_everybody_else(rates):
    own = cancelled(ADA)
    namesake = replace(ADA, born_on=CLARA.born_on)
    hosts = cancelled(BEN_WITH_CARD, ADA, namesake, name="Benedikt Example")
    unsure = cancelled(replace(ADA, born_on=None, street=""), name="Other Guest")
    assert [row.stay for row in Erasure(own.reservation.guest).records.occupants.namesakes] == [unsure]
    erase_guest(guest=own.reservation.guest, user=None)
    assert [(person.name, bool(person.document)) for person in people_of(hosts)] == [
        ("Benedikt Example", True),
        ("", False),
        ("Ada Example", True),
    ]


def test_a_room_booked_for_another_profile_is_that_guests(rates):
    stay = sell(stay_request(guest_name="Benedikt Example"))
    occupy(stay, BEN_WITH_CARD)
    cancel(stay=stay, user=None)
    assert "occupants" not in exported(stay.reservation.guest)
    erase_guest(guest=stay.reservation.guest, user=None)
    assert people_of(stay)[0].document == BEN_WITH_CARD.document


def test_nobody_is_erased_who_is_still_expected_in_anothers_room(rates):
    own = cancelled(ADA)
    occupy(sell(stay_request(), name="Benedikt Example"), BEN, ADA)
    with pytest.raises(Refusal, match="is not over"):
        erase_guest(guest=own.reservation.guest, user=None)


def test_the_export_has_their_family_and_only_their_own_document(rates):
    stay = cancelled(ADA, BEN_WITH_CARD)
    cancelled(CLARA, ADA, name="Clara Example")
    data = exported(stay.reservation.guest)
    assert [row["given_names"] for row in data["occupants"]] == ["Ada", "Benedikt", "Ada"]
    assert data["occupants"][0]["born_on"] == "1984-03-09"
    assert {row["number"] for row in data["identity_documents"]} == {ADA.document.number}


def test_a_merge_takes_the_occupant_along(rates):
    kept = cancelled().reservation.guest
    merge(keep=kept, drop=cancelled(ADA).reservation.guest, user=None)
    assert Occupant.objects.get().guest == kept


def test_undoing_an_import_keeps_a_stay_whose_occupants_staff_entered(load, staff):
    load([files.stay(name, 5, guest_name="Ada Example") for name in ("by-staff", "by-nobody")])
    by_staff, by_nobody = Stay.objects.order_by("id")
    occupy(by_staff, ADA, user=staff["front_desk"])
    occupy(by_nobody, ADA)
    undo()
    assert [document.occupant.stay for document in IdentityDocument.objects.all()] == [by_staff]
