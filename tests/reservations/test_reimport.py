import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from reservations.models import Assignment, Night, Reservation, Stay
from reservations.on_the_books import rooms_by_night
from reservations.room_assignment.automatic_assignment import assign_rooms
from resort_core.refusals import ChoiceNeeded
from tests.support.desk import change, room
from tests.support.examples import examples
from tests.support.files import day, stay


def everything(**filters):
    stays = Stay.objects.filter(**filters)
    return [list(rows.order_by("id").values()) for rows in (stays, Night.objects.filter(stay__in=stays))]


def test_import_twice(load):
    rows = [stay(str(n), 10 * n - 20, guest_name=f"Guest {n}", room="101") for n in range(5)]
    load(rows)
    before, others = everything(), everything(reservation__reference__in="0124")
    assert load(rows).unchanged == 5
    assert everything() == before

    rows[3] |= {"departure": day(13), "guest_name": "Renamed"}
    report = load(rows)
    assert (report.added, report.changed, report.unchanged) == (0, 1, 4)
    assert everything(reservation__reference__in="0124") == others
    changed = Stay.objects.get(reservation__reference="3")
    assert (changed.value, changed.assignments.count(), changed.reservation.title) == (300, 3, "Renamed")


def test_import_keeps_desk_edits(load, staff):
    load([stay("1", 5), stay("2", 5)])
    change(Stay.objects.get(reservation__reference="1"), user=staff["manager"], room_id=room("105"))
    before = everything(reservation__reference="1")
    report = load([stay("1", 5, 4), stay("2", 5, 4)])
    assert (report.changed, report.conflicts.lines) == (
        1,
        ["Row 2, 1: changed by staff, and differs in departure."],
    )
    assert everything(reservation__reference="1") == before


def test_import_keeps_desk_edits_made_while_it_runs(load, staff):
    def clerk_gets_there_first(stage, share):
        if stage == "Publishing":
            change(Stay.objects.get(), user=staff["manager"], room_id=room("105"))

    load([stay("1", 5)])
    report = load([stay("1", 5, 4)], progress=clerk_gets_there_first)
    assert (report.changed, report.conflicts.count, Stay.objects.get().length) == (0, 1, 2)


def test_a_change_leaves_earlier_books_as_they_stood(load):
    load([stay("longer", 5, 1), stay("cancelled", 5, 1)])
    load(
        [
            stay("longer", 5, 2, nightly_rate="120"),
            stay("cancelled", 5, 1, status="cancelled", cancelled_on=day(-3)),
        ]
    )
    assert rooms_by_night(day(5), day(9)) == {day(5): 1, day(6): 1}
    assert rooms_by_night(day(5), day(9), as_of=day(-1)) == {day(5): 1}
    assert rooms_by_night(day(5), day(9), as_of=day(-4)) == {day(5): 2}


def test_columns_that_a_later_file_lacks_keep_their_values(load):
    load([stay("1", 0, status="in_house", guest_name="Ada", deposit_paid="30", room="101")])
    dates = {"reference": "1", "arrival": day(0), "departure": day(2)}
    assert load([dates]).unchanged == 1
    assert load([dates | {"departure": day(3)}]).changed == 1
    stored = Stay.objects.get()
    assert (stored.status, stored.value, stored.assignments.count()) == ("in_house", 300, 3)
    assert (stored.reservation.title, stored.reservation.deposit_paid) == ("Ada", 30)


def test_another_system_with_the_same_references_overwrites_nothing(load):
    load([stay(str(n), -50) for n in range(4)])
    other = [stay(str(n), -300) for n in range(4)]
    with pytest.raises(ChoiceNeeded, match="source name of its own"):
        load(other)
    assert load(other, source="Older system").added == 4
    assert Reservation.objects.count() == 8


def rooms():
    return dict(Stay.objects.values_list("reservation__reference", "room__number"))


def test_a_guest_in_the_house_keeps_the_room_and_a_mended_file_mends_the_clash(load):
    following = stay("next", 2, room="104")
    load([stay("inside", -3, 5, status="in_house", room="104"), following])
    longer = stay("inside", -3, 6, status="in_house", room="104")
    assert load([longer, following]).misfits.count == 1
    assert rooms() == {"inside": "104", "next": None}
    assert load([longer | {"departure": day(2)}, following]).misfits.count == 0
    assert rooms() == {"inside": "104", "next": "104"}


def test_one_reference_for_another_guest_on_other_dates_is_a_conflict(load):
    load([stay("1", 5, guest_name="Ada")])
    assert load([stay("1", 50, guest_name="Bo")]).conflicts.count == 1
    assert Reservation.objects.get().title == "Ada"


@st.composite
def versions(draw):
    arrival, nights = draw(st.integers(-6, 4)), draw(st.integers(0, 4))
    status = draw(st.sampled_from(["", "cancelled", *["no_show"] * (arrival <= 0)]))
    return stay(
        "1",
        arrival,
        nights,
        status=status,
        booked_on=day(draw(st.sampled_from([-20, -10]))),
        cancelled_on=draw(st.sampled_from(["", day(-8)])) if status == "cancelled" else "",
        nightly_rate=draw(st.sampled_from(["80", "90"])),
        room_type=draw(st.sampled_from(["DBL", "STE"])),
        room=draw(st.sampled_from(["", "101", "201"])),
    )


@settings(max_examples=examples(60))
@given(st.lists(versions(), min_size=2, max_size=4))
def test_any_run_of_changes_ends_like_importing_the_last_version_alone(load, rows):
    def outcome(rows):
        with transaction.atomic():
            seen = set()
            for row in rows:
                load([row])
                ids = set(Night.objects.values_list("id", flat=True))
                assert seen <= ids, "a night was deleted"
                seen = ids
            assert load(rows[-1:]).unchanged == 1
            for as_of in range(-21, 1):
                assert set(rooms_by_night(day(-9), day(9), as_of=day(as_of)).values()) <= {1}
            live = Night.objects.filter(released_on=None).order_by("date")
            result = [
                list(Stay.objects.values_list("status", "arrival", "departure")),
                list(live.values_list("date", "price")),
                list(live.filter(date__gte=day(0)).values_list("room_type")),
                list(Assignment.objects.order_by("date").values_list("date", "room")),
            ]
            transaction.set_rollback(True)
        return result

    assert outcome(rows) == outcome(rows[-1:])


def test_a_room_given_at_the_desk_outlasts_a_change_in_the_file(load):
    load([stay("1", 5, room="")])
    assign_rooms(first=day(0), last=day(9), user=None)
    load([stay("1", 5, 3, room="")])
    assert (rooms(), Assignment.objects.count()) == ({"1": "101"}, 3)
