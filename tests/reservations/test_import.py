from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from inquiries.models import Inquiry
from reservations.imports import findings
from reservations.models import Assignment, Guest, Night, Reservation, RoomType, Stay
from reservations.on_the_books import rooms_by_night
from reservations.room_assignment.stays_without_room import stays_without_room
from reservations.stay_lists import listed_stays
from resort_core.imports import staging
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.files import day, stay, write_csv

MODELS = (Guest, Reservation, Stay, Night, Assignment)


def many(count):
    return [
        stay(f"R{n}", -3 * n - 5, room_type="New", room="101", guest_name=f"Guest {n}") for n in range(count)
    ]


def test_ambiguous_dates(hotel, tmp_path):
    path = write_csv(
        tmp_path / "f.csv", [{"reference": "1", "Check-in": "01/02/2024", "Check-out": "03/02/2024"}]
    )
    with pytest.raises(CommandError, match=r"(?s)both day-first and month-first.*“Check-in”.*--date-order"):
        call_command("import_reservations", path)
    assert not Reservation.with_staged.exists()
    call_command("import_reservations", path, "--date-order=dmy")
    assert Stay.objects.get().length == 2


def test_bad_row_changes_nothing(hotel, tmp_path, capsys):
    rows = many(1000)
    rows[898]["departure"] = day(-4000)
    path = write_csv(tmp_path / "f.csv", rows)
    with pytest.raises(CommandError, match=r"Row 900, column “departure”: .* is before the arrival"):
        call_command("import_reservations", path)
    assert not any(model.with_staged.exists() for model in MODELS)
    assert RoomType.with_staged.count() == 2
    call_command("import_reservations", path, "--skip-bad-rows")
    assert Reservation.objects.count() == 999
    assert "Row 900" in capsys.readouterr().out


def test_a_dry_run_reports_and_writes_nothing(hotel, tmp_path, capsys):
    call_command("import_reservations", write_csv(tmp_path / "f.csv", many(3)), "--dry-run")
    assert "nothing imported: 3 added" in capsys.readouterr().out
    assert not Reservation.with_staged.exists()


def test_staged_rows_are_hidden_and_a_failure_removes_them(load):
    def fail_at_the_end(stage, share):
        if stage == "Publishing":
            assert all(model.with_staged.exists() and not model.objects.exists() for model in MODELS)
            assert RoomType.objects.count() == 2
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(many(5), progress=fail_at_the_end)
    assert not any(model.with_staged.exists() for model in MODELS)
    assert RoomType.with_staged.count() == 2
    connection.check_constraints()


def test_what_a_killed_import_left_is_replaced_by_the_next(load, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(staging, "discard_unpublished", lambda: None)
        with pytest.raises(ZeroDivisionError):
            load(many(5), progress=lambda stage, share: 1 / (stage != "Publishing"))
    assert Reservation.with_staged.count() == 5
    assert load(many(5)).added == Reservation.with_staged.count() == Reservation.objects.count() == 5


def test_going_live_with_guests_rooms_and_deposits(load):
    guest = {"first_name": "Ada", "last_name": "Example", "email": "ada@example.com"}
    load(
        [
            stay("in", -1, 3, status="Checked in", room="101", deposit_paid="50,00 €", **guest),
            stay("next", 2, 3, room="101", total_price="100", **guest),
            stay("upgraded", 5, room="201"),
        ]
    )
    inside, following, upgraded = listed_stays().order_by("arrival")
    assert (inside.status, inside.room.number, inside.reservation.deposit_paid) == ("in_house", "101", 50)
    assert (following.status, following.room.number) == ("confirmed", "101")
    assert inside.reservation.guest == following.reservation.guest == Guest.objects.get(name="Ada Example")
    assert [night.price for night in following.nights.order_by("date")] == [
        Decimal("33.34"),
        *[Decimal("33.33")] * 2,
    ]
    assert (upgraded.room_type.code, upgraded.nights.first().room_type.code) == ("DBL", "STE")
    assert stays_without_room(Property.current()) == []


def test_overbooked_history_is_kept_as_it_was(load):
    report = load([stay(str(n), -10, room_type="STE", room="201") for n in range(5)])
    assert rooms_by_night(day(-10), day(-9)) == {day(-10): 5}
    assert report.misfits.count == 0
    assert report.notices.of(findings.RoomOfAnotherStay()).count == 4


def test_future_stays_that_do_not_fit_are_listed_and_kept(load):
    suites = [stay(f"S{n}", 5, room_type="suite", booked_on=day(n - 9)) for n in range(3)]
    clash = [stay("coming", 0, room="101"), stay("inside", -1, room="101"), stay("nowhere", 1, room="999")]
    report = load([*suites, *clash, stay("villa", 9, room_type="Villa")])
    assert Stay.objects.count() == 7
    assert [line.split(",")[0] for line in report.misfits.lines] == ["coming", "nowhere", "S2", "villa"]


def test_a_file_with_only_the_required_columns(load):
    load([{"reference": n, "arrival": day(n), "departure": day(n + 2)} for n in (-9, -2, 0)])
    assert [(s.status, s.room_type.code) for s in Stay.objects.order_by("arrival")] == [
        ("stayed", "DBL"),
        ("in_house", "DBL"),
        ("confirmed", "DBL"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (stay("1", 3, status="stayed"), "ends in the future"),
        (stay("1", 3, status="in_house"), "begins in the future"),
        (stay("1", 3, booked_on=day(1)), "in the future"),
        (stay("1", 3, cancelled_on=day(-40)), "before it was booked"),
        (stay("1", 3, nightly_rate="90 USD"), "currency"),
    ],
)
def test_impossible_rows_are_refused(load, row, cause):
    with pytest.raises(Refusal, match=cause):
        load([row])


def test_a_column_that_may_hold_the_status_is_not_passed_over(load):
    rows = [stay("1", 3, **{"Res. state": "cancelled", "Colour": "red"})]
    with pytest.raises(Refusal, match=r"“Res\. state” may hold it"):
        load(rows)
    assert (
        "Columns that are not used: 1 (“Colour”)" in load(rows, columns={"status": "Res. state"}).notice_lines
    )
    assert Stay.objects.get().status == "cancelled"


@pytest.mark.parametrize(("other", "status"), [("confirmed", "in_house"), ("in_house", "confirmed")])
def test_a_confirmed_stay_that_has_begun_is_in_house_unless_the_file_tells_them_apart(load, other, status):
    load([stay("begun", -1, 3, status="confirmed"), stay("other", 0, status=other)])
    assert Stay.objects.get(arrival=day(-1)).status == status


def test_after_a_large_import_the_planner_knows_the_tables_sizes(load):
    load(many(300))
    plan = Stay.with_staged.all().explain()
    assert Stay.objects.count() == 300
    assert connection.vendor == "sqlite" or " rows=300 " in plan


def test_a_day_use_keeps_its_room_from_a_stay_that_would_be_in_it_all_day(load):
    load([stay("day", 4, 0, room="101")])
    load([stay("through", 3, 2, room="101"), stay("after", 4, 2, room="101")])
    rooms = dict(Stay.objects.values_list("reservation__reference", "room__number"))
    assert rooms == {"day": "101", "through": None, "after": "101"}


def test_claims_far_apart_and_claims_within_a_long_stay_are_each_checked(load):
    load([stay("old", -400, room="101")])
    rows = [stay("on old", -399, room="101"), stay("long", -200, 100, room="101")]
    load([*rows, stay("short", -190, room="102"), stay("within", -110, room="101")])
    without_room = Stay.objects.filter(room=None).values_list("reservation__reference", flat=True)
    assert set(without_room) == {"on old", "within"}


def test_imported_inquiries_with_one_phone_number_are_one_guests(load):
    phones = ["912 345 678", "+351 912345678", "913 345 678"]
    rows = [
        {"reference": place, "received_at": day(-3), "phone": phone} for place, phone in enumerate(phones)
    ]
    load(rows, "inquiries")
    keys = Inquiry.objects.order_by("reference").values_list("guest_key", flat=True)
    assert list(keys) == ["912345678", "912345678", "913345678"]
