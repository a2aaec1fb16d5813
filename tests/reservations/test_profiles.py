from datetime import timedelta

import pytest

from reservations.guest_matching import likely_duplicates
from reservations.models import Company, Guest, Note, RatePlan, Reservation
from reservations.profile_merge import known_values, merge
from reservations.profiles import save_profile
from reservations.sales.stay_change import change_details
from reservations.stay_lists import history_of
from resort_core import audit
from resort_core.refusals import Refusal
from tests.support.desk import sell, stay_request
from tests.support.files import day, stay


def edit(guest, **values):
    vars(guest).update(values)
    save_profile(guest, changed=values, user=None)


def test_merging_guests_loses_nothing(rates, staff, clock):
    first, second = sell(stay_request(), name="Zoë Müller"), sell(stay_request(9), name="MULLER Zoe")
    keep, drop = first.reservation.guest, second.reservation.guest
    edit(keep, email="zoe@example.com", consents=True, notes="Quiet room")
    clock.now += timedelta(hours=1)
    edit(drop, email="old@example.com", phone="123", consents=False, notes="Vegan")
    note = Note.objects.create(text="Call", guest=drop, author=staff["manager"])
    assert list(likely_duplicates(keep, "PT")) == [drop]
    merge(keep=keep, drop=drop, user=None)
    keep, _ = Guest.objects.get(), note.refresh_from_db()
    assert (set(history_of(keep)), note.guest) == ({first, second}, keep)
    assert (keep.email, keep.phone, keep.consents) == ("zoe@example.com", "123", False)
    assert all(text in keep.notes for text in ("Quiet room", "Vegan"))
    assert known_values(keep, "email") == ["zoe@example.com", "old@example.com"]
    assert audit.trail(keep).count() == 3
    with pytest.raises(Refusal):
        merge(keep=keep, drop=keep, user=None)


def test_what_merged_profiles_had_is_kept_through_further_merges_until_staff_remove_it(as_role):
    ada, maiden, initial = (
        Guest.objects.create(name=name) for name in ("Ada Example", "Ada Wump", "A. Wump")
    )
    merge(keep=maiden, drop=initial, user=None)
    merge(keep=ada, drop=maiden, user=None)
    assert known_values(Guest.objects.get(), "name") == ["Ada Example", "Ada Wump", "A. Wump"]
    client = as_role("front_desk")
    address = f"/guests/{ada.pk}/edit/"
    client.post(address, {"name": "Ada Example", "notes": "Other name: Bo Stranger"})
    page = client.get(f"/guests/{ada.pk}/")
    assert page.context["other_details"] == [("name", "Ada Wump"), ("name", "A. Wump")]
    client.post(address, {"name": "Ada Example", "other_details": "on"})
    assert known_values(Guest.objects.get(), "name") == ["Ada Example"]


def test_a_company_keeps_its_role_on_a_reservation_and_gets_no_wrong_one(rates, staff):
    firm = Company.objects.create(name="Firm")
    reservation = sell(stay_request(), reservation=Reservation(company=firm)).reservation
    with pytest.raises(Refusal, match="Firm belongs under company"):
        change_details(reservation=reservation, guest=None, user=staff["manager"], agent_id=firm.pk)
    edit(firm, kind=Company.Kind.AGENT)
    change_details(
        reservation=reservation, guest=None, user=staff["manager"], company_id=firm.pk, notes="Late"
    )
    assert Reservation.objects.values_list("company", "agent", "notes").get() == (firm.pk, None, "Late")


def test_merging_companies_moves_their_contracts(rates):
    keep, drop = (Company.objects.create(name=name) for name in ("Firm", "Firm Ltd"))
    plan = RatePlan.objects.create(name="Contract", parent=rates, company=drop)
    sell(stay_request(plan_id=plan.pk), reservation=Reservation(company=drop))
    merge(keep=keep, drop=drop, user=None)
    sell(stay_request(plan_id=plan.pk), reservation=Reservation(company=keep))
    assert history_of(keep).count() == 2


def test_an_import_does_not_undo_a_corrected_name(load):
    rows = [stay("1", 5, guest_name="Ada Exmaple")]
    load(rows)
    edit(Guest.objects.get(), name="Ada Example")
    assert load(rows).conflicts.count == 1
    assert Reservation.objects.get().title == "Ada Example"


def test_stale_edit_of_a_guest_loses_neither_clerks_notes(rates, as_role):
    guest, client = sell(stay_request()).reservation.guest, as_role("front_desk")
    address = f"/guests/{guest.pk}/edit/"
    assert 'name="seen" value="0"' in client.get(address).text
    client.post(address, {"name": guest.name, "seen": 0, "notes": "Nut allergy", "consents": "True"})
    page = client.post(address, {"name": guest.name, "seen": 0, "notes": "Likes quiet"}, follow=True).text
    assert all(text in page for text in ("nothing more was saved", "Nut allergy", "Likes quiet"))
    guest.refresh_from_db()
    assert (guest.notes, guest.consents, guest.consent_at is not None) == ("Nut allergy", True, True)


def test_notes_reach_the_dashboard_when_they_are_due(as_role):
    client = as_role("front_desk")
    for text, due in (("Lift is off", ""), ("Ring Ada", day(-1)), ("Order flowers", day(5))):
        client.post("/notes/", {"text": text, "due_on": due})
    assert [note.text for note in client.get("/").context["today"].notes] == ["Lift is off", "Ring Ada"]
    client.post(f"/notes/{Note.objects.get(due_on=None).pk}/done/")
    assert "Lift is off" not in client.get("/").text
