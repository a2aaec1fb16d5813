import importlib

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import Sum
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.models import Entry, Folio, Payment
from inquiries.booking_matches import match_reservations
from inquiries.models import Inquiry
from reservations.models import Assignment, Guest, Night, Reservation, Room, RoomType, Stay
from reservations.on_the_books import rooms_by_night
from reservations.room_assignment.automatic_assignment import assign_rooms
from resort.workflows.night_audit import close_overdue_days
from resort_core.models import Import, Property, Revision
from tests.reservations.test_reimport import versions
from tests.support.desk import change, free, pass_time, room, sell, stay_request
from tests.support.files import ROOT, day, stay
from tests.support.import_page import ImportPage

WRONG_FILE = [
    stay("past", -20, guest_name="Ada Example", room="101"),
    stay("inside", -1, 3, guest_name="Bo Example", room="102", deposit_paid="40"),
    stay("coming", 5, guest_name="Cy Example", email="cy@example.com", room="103", deposit_paid="60"),
    stay("villa", 5, room_type="Villa"),
]


def everything():
    """Hidden rows too. A reservation's version only counts its trail, and a room's rows have no identity."""
    tables = {}
    for model in (Guest, RoomType, Reservation, Stay, Night, Inquiry):
        names = [field.attname for field in model._meta.fields if field.name not in ("version", "scored_at")]
        tables[model.__name__] = list(model.with_staged.order_by("pk").values(*names))
    tables["rooms"] = sorted(Assignment.with_staged.values_list("stay", "date", "room"))
    tables["paid"] = Payment.objects.aggregate(paid=Sum("amount", default=0))
    return tables


def undo(number=None):
    last = Import.objects.filter(kind__in=Import.Kind.values).exclude(published_at=None).latest("pk")
    call_command("undo_import", number or last.pk)
    connection.check_constraints()


def test_import_can_be_undone_by_command(books, load, capsys):
    sell(stay_request(3, 2))
    before = everything()
    load(WRONG_FILE)
    assign_rooms(first=day(5), last=day(5), user=None)
    call_command("undo_import")
    assert "rows.csv: reservations, 4 added" in capsys.readouterr().out
    call_command("undo_import", Import.objects.get().pk, "--dry-run")
    assert Reservation.objects.count() == 5
    undo()
    assert "4 reservations removed" in capsys.readouterr().out
    assert everything() == before
    assert not Folio.objects.exists() and not Entry.objects.exists()
    with pytest.raises(CommandError, match="undone already"):
        call_command("undo_import", Import.objects.get().pk)
    assert load(WRONG_FILE).added == 4


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("reservations", "reference,arrival,departure,guest\n1,2025-07-01,2025-07-03,Ada Example\n"),
        ("inquiries", "reference,received_at,guest\n1,2025-06-01 10:00,Ada Example\n"),
    ],
)
def test_import_can_be_undone_on_the_page(as_role, kind, text):
    before = everything()
    page = ImportPage(as_role("manager"))
    page.upload(text, kind)
    assert f"{page.address}undo/" in page.press("publish")
    assert "that the file added" in page.client.get(f"{page.address}undo/").text
    assert everything() != before
    for _ in range(2):
        page.client.post(f"{page.address}undo/")
    assert "The import is undone" in page.after_the_worker()
    assert everything() == before
    assert "Undone" in page.client.get("/imports/").text
    assert as_role("front_desk").post(f"{page.address}undo/").status_code == 403


def test_import_can_be_undone_where_it_changed_rows(books, load):
    load(WRONG_FILE)
    before = everything()
    changes = {
        "nightly_rate": "120",
        "deposit_paid": "10",
        "children_ages": "4",
    }
    rows = [row | changes for row in WRONG_FILE]
    rows[0] |= {"room": "105", "departure": day(-15)}
    rows[1] |= {"room": "103", "departure": day(7)}
    rows[2] |= {"status": "cancelled", "guest_name": "Somebody Else"}
    rows[3] |= {"room_type": "Chalet"}
    assert load([*rows, stay("new", 9)]).changed == 4
    undo()
    assert everything() == before
    assert not Revision.with_staged.exists()


@settings(max_examples=25)
@given(st.lists(versions(), min_size=2, max_size=3))
def test_import_can_be_undone_step_by_step_after_any_run_of_changes(load, rows):
    with transaction.atomic():
        states = []
        for row in rows:
            states.append(everything())
            load([row])
        for state in reversed(states):
            undo()
            assert everything() == state
        transaction.set_rollback(True)


def test_import_can_be_undone_for_changed_inquiries(load):
    row = {"reference": "1", "received_at": "2025-06-01 10:00", "guest": "Ada", "children_ages": "4"}
    load([row], "inquiries")
    before = everything()
    load(
        [row | {"children_ages": "5, 6", "booked_at": "2025-06-02 09:00"}, row | {"reference": "2"}],
        "inquiries",
    )
    assert Inquiry.objects.get(reference="1").children_ages == [5, 6]
    undo()
    assert everything() == before


def test_what_staff_have_worked_on_is_kept_and_named(load, staff, capsys):
    load([stay("earlier", 5)])
    load([*WRONG_FILE, stay("earlier", 5, 4)])
    for reference, number in (("coming", "107"), ("earlier", "108")):
        change(
            Stay.objects.get(reservation__reference=reference), user=staff["manager"], room_id=room(number)
        )
    Room.objects.create(number="V1", room_type=RoomType.objects.get(code="Villa"))
    undo()
    assert "worked on since: 2\n" in capsys.readouterr().out
    kept = {each.reservation.reference: (each.value, each.assignments.count()) for each in Stay.objects.all()}
    assert kept == {"earlier": (400, 4), "coming": (200, 2)}
    assert [guest.name for guest in Guest.objects.all()] == ["Cy Example"]
    assert RoomType.objects.filter(code="Villa").exists()
    assert Payment.objects.get().amount == 60


def test_a_later_import_of_the_same_rows_is_undone_first(load):
    load([stay("1", 5)])
    first = Import.objects.get()
    load([stay("1", 5, 3)])
    with pytest.raises(CommandError, match="Undo that one first"):
        undo(first.pk)
    undo()
    undo(first.pk)
    assert not Stay.with_staged.exists()


def test_a_guest_whom_a_later_file_has_too_is_kept(load):
    guest = {"guest_name": "Ada Example", "email": "ada@example.com"}
    load([stay("1", 5, **guest)])
    first = Import.objects.get()
    load([stay("2", 50, **guest)])
    undo(first.pk)
    assert Reservation.objects.get().guest == Guest.objects.get()


def test_a_booking_that_a_later_file_has_too_goes_only_with_both(load):
    before = everything()
    load([stay("4182736450", 5, guest_name="Ada Example"), stay("4182739981", 5)], source="Portal")
    first = Import.objects.get()
    assert load([stay("P1", 5, portal_code="4182736450"), stay("P2", 9)]).added == 1
    undo(first.pk)
    assert {each.title: each.value for each in Stay.objects.all()} == {"Ada Example": 200, "P2": 200}
    undo()
    assert everything() == before


def test_after_a_night_audit_the_bills_are_reversed_and_closed_days_stand(books, load, clock):
    load(WRONG_FILE)
    pass_time(clock, days=1)
    close_overdue_days()
    closed = list(Entry.objects.filter(day=day(0)).values())
    undo()
    assert closed and list(Entry.objects.filter(day=day(0)).values()) == closed
    assert set(Entry.objects.values("account").annotate(sum=Sum("amount")).values_list("sum", flat=True)) == {
        0
    }
    assert set(Stay.objects.values_list("status", "reservation__guest")) == {("cancelled", None)}
    assert not rooms_by_night(day(-30), day(30)) and not Guest.objects.exists()
    assert (free(1), free(5)) == (10, 10)
    assert load(WRONG_FILE).added == 4


def test_a_stay_that_lost_its_room_to_the_import_gets_it_back(rates, load):
    booked = sell(stay_request(1, 2, room_id=room("101")))
    load([stay("inside", -1, 5, room="101")])
    assert not booked.assignments.exists()
    undo()
    assert [each.room.number for each in booked.assignments.all()] == ["101", "101"]


def test_a_request_that_the_wrong_file_won_is_open_again(load):
    guest = {"email": "ada@example.com", "arrival": day(5), "departure": day(7)}
    load([{"reference": "1", "received_at": "2025-06-01 10:00", **guest}], "inquiries")
    load([stay("1", 5, guest_name="Ada Example", booked_on=day(-2), email=guest["email"])])
    match_reservations(Property.current())
    assert Inquiry.objects.get().state == "booked"
    undo()
    assert (Inquiry.objects.get().state, Reservation.objects.count()) == ("unanswered", 0)


def test_a_mail_about_a_stay_that_is_undone_still_waits_for_its_answer(load, clock):
    load([stay("1", 5)])
    about = {"kind": Inquiry.Kind.STAY, "reservation": Reservation.objects.get()}
    Inquiry.objects.create(reference="Q1", received_at=clock.now, **about)
    undo()
    assert (Inquiry.objects.get().kind, Inquiry.objects.get().state) == ("request", "unanswered")


def test_an_earlier_release_kept_no_record_of_its_changes(load):
    for rows in ([stay("1", 5)], [stay("1", 5, 3)]):
        load(rows)
    Import.objects.update(published_at="2025-06-01T10:00Z")
    load([stay("2", 5)])
    [name] = [path.stem for path in (ROOT / "resort_core/migrations").glob("*_import_revisions.py")]
    importlib.import_module(f"resort_core.migrations.{name}").mark_imports_without_revisions(apps, None)
    undo()
    with pytest.raises(CommandError, match="earlier release"):
        undo()
