import json
import re
from dataclasses import replace
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.urls import reverse

from compliance.models.police import PoliceBatch, PoliceLine, PoliceReport, PoliceTable
from compliance.police.reported_days import reported_at
from compliance.police.reports import file_content, make_file
from compliance.police.unreported import unreported
from reservations.models import IdentityDocument
from reservations.occupants.person import people_of
from resort.demo.police import report_to_police
from resort.workflows.privacy.erasure import erase_guest
from resort.workflows.privacy.export import export_guest
from tests.support.desk import pass_time, see_off
from tests.support.files import day
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy
from tests.support.police import DARIO, arrive, heads_of


@pytest.fixture
def desk(italy, as_role):
    return as_role("front_desk")


def ticked(desk, card="ready", **more):
    """What a card's form sends with every room ticked."""
    form = desk.get(reverse("police")).text.partition(f'id="{card}"')[2].partition("</form>")[0]
    return {"key": uuid4(), "rooms": re.findall(r'name="rooms" value="([^"]*)"', form), **more}


def send(desk, data):
    return desk.post(reverse("police_report"), data, follow=True)


def test_police_report_once(desk, clock):
    stay = arrive(ADA, BEN)
    data = ticked(desk)
    other_tab = ticked(desk)
    first = send(desk, data)
    assert send(desk, data).redirect_chain == first.redirect_chain
    assert "reported or changed in the meantime" in send(desk, other_tab).text
    batch = PoliceBatch.objects.get()
    assert "by Test front_desk" in first.text
    assert 'id="to-register"' not in desk.get(reverse("dashboard")).text

    occupy(stay, *people_of(stay), CLARA)
    dashboard = desk.get(reverse("dashboard")).text
    assert "Clara Example" in dashboard
    assert "Wed 11 Jun, 11:00" in dashboard
    assert "Missing: a document. The others are reported already" in desk.get(reverse("police")).text

    *earlier, clara = people_of(stay)
    occupy(stay, *earlier, replace(clara, document=ADA.document))
    send(desk, ticked(desk))
    assert heads_of(PoliceBatch.objects.latest("pk")) == ["16 10/06 03 CLARA"]

    again = desk.get(reverse("police_file", args=[batch.pk]))
    assert again.content.count(b"\r\n") == 1
    assert again["Content-Disposition"] == f'attachment; filename="alloggiati-2025-06-10-{batch.pk}.txt"'
    assert reported_at([clara.id]) == {clara.id: clock.now}
    found = desk.get(reverse("police"), {"name": "example clara"}).context["batches"]
    assert [each for each, _ in found] == [PoliceBatch.objects.latest("pk")]


def test_refused_persons_are_taken_back_and_go_into_the_next_file(desk):
    arrive(ADA, BEN)
    arrive(DARIO, adults=1)
    batch = make_file(user=None)
    head = batch.reports.earliest("pk")
    page = batch.get_absolute_url()
    assert "2 persons are taken back" in desk.post(page, {"reports": head.pk}, follow=True).text
    assert "That was done already" in desk.post(page, {"reports": head.pk}, follow=True).text
    assert "Do not upload it again" in desk.get(page).text
    assert heads_of(make_file(user=None)) == ["17 10/06 03 ADA", "19 10/06 03 BENEDIKT"]

    assert "1 person is taken back" in desk.post(page, {"all": ""}, follow=True).text
    assert desk.get(reverse("police_file", args=[batch.pk])).url == page
    assert heads_of(make_file(user=None)) == ["16 10/06 03 NICCOLO DARIO"]
    assert batch.reports.filter(taken_back_by__username="front_desk").count() == 3


def test_persons_who_are_not_entered_are_listed_and_can_be_marked_by_hand(desk, italy):
    arrive(ADA)
    page = desk.get(reverse("police")).text
    assert "1 person is not entered" in page
    assert "they will need their own document" in page
    assert "Tick at least one room" in send(desk, {"key": uuid4()}).text
    assert "1 person is marked" in send(desk, ticked(desk, "incomplete", by_hand="")).text
    assert [due.not_entered for due in unreported(italy)] == [0]
    assert "without a file" in desk.get(PoliceBatch.objects.get().get_absolute_url()).text


def test_a_manager_sets_the_first_day_that_is_listed(italy, as_role):
    arrive(ADA)
    manager = as_role("manager")
    assert 'value="2025-06-09"' in manager.get(reverse("police")).text
    assert "Enter a valid date" in manager.post(reverse("police_start"), {"starts_on": "x"}, follow=True).text
    page = manager.post(reverse("police_start"), {"starts_on": day(1)}, follow=True).text
    assert "Nobody is waiting" in page


def test_no_file_is_made_without_the_tables(desk):
    PoliceTable.objects.filter(kind="states").delete()
    arrive(ADA, BEN)
    assert "Load these code tables first: States" in send(desk, ticked(desk)).text
    assert not PoliceBatch.objects.exists()


def test_a_file_goes_with_the_document_and_the_record_stays(desk, italy):
    arrive(ADA, BEN)
    batch = make_file(user=None)
    IdentityDocument.objects.all().delete()
    assert not PoliceLine.objects.exists()
    page = desk.get(reverse("police_file", args=[batch.pk]), follow=True).text
    assert "no longer kept" in page
    assert "Benedikt Example" in page
    assert unreported(italy) == []


def test_export_has_the_line_and_erasure_leaves_a_record_without_a_name(italy, books, clock):
    stay = arrive(ADA, nights=1, adults=1)
    batch = make_file(user=None)
    line = file_content(batch).decode()
    pass_time(clock, days=1)
    see_off(stay=stay)
    guest = stay.reservation.guest
    exported = json.loads(ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json"))
    assert line in json.dumps(exported)
    erase_guest(guest=guest, user=None)
    assert not PoliceLine.objects.exclude(text="").exists()
    assert file_content(batch) is None
    assert [(report.name, report.days) for report in PoliceReport.objects.all()] == [("", 1)]
    assert unreported(italy) == []


def test_the_demo_has_sample_tables_earlier_files_and_guests_who_wait(rates, staff, clock):
    hotel = in_country("IT")
    arrive(ADA, BEN, nights=5)
    arrive(BEN, nights=5, adults=1)
    waiting = arrive(replace(DARIO, birth_place="Lecce (LE)", own_arrival=day(2)), nights=5, adults=1)
    pass_time(clock, days=2)
    report_to_police(staff["manager"])
    assert set(PoliceTable.objects.values_list("is_sample", flat=True)) == {True}
    assert list(PoliceBatch.objects.order_by("pk").values_list("is_by_hand", flat=True)) == [False, True]
    assert [due.stay for due in unreported(hotel)] == [waiting]
    assert heads_of(make_file(user=None)) == ["16 12/06 03 NICCOLO DARIO"]
