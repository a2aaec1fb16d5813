import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reservations.housekeeping.room_status import set_state
from reservations.models import Block, Guest, Reservation, Room, Stay
from resort.desk.form_defaults import as_posted
from tests.support.bills import folio_of, pay
from tests.support.desk import (
    change,
    free,
    pass_time,
    prices,
    room,
    room_type,
    rooms_of,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("rates")


@pytest.fixture
def clerk(as_role):
    return as_role("front_desk")


def booking_form(client, address="/reservations/new/", **values):
    page = client.get(address).context["page"]
    typed = {name.replace("room_", "rooms-0-", 1): value for name, value in values.items()}
    return as_posted(page.form, page.rooms.management_form, *page.rooms) | {"name": "Ada Example"} | typed


def change_form(client, stay):
    context = client.get(f"/reservations/stays/{stay.pk}/change/").context
    return as_posted(context["rooms"][0], context["sale"])


def test_double_submit(clerk):
    form = booking_form(clerk)
    assert clerk.post("/reservations/new/", form).url == clerk.post("/reservations/new/", form).url
    assert (Reservation.objects.count(), Guest.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("departure", day(-1), "before the arrival"),
        ("departure", day(400), "at most 365 nights"),
        ("adults", 9, "at most 4 adults"),
        ("child_ages", "3, 4, 5", "at most 4 guests"),
        ("child_ages", "three", "not a list"),
        ("nightly_price", "99.999", "smallest amount"),
        ("discount", "40", "needs a manager"),
        ("promotion", "nothing", "not known"),
    ],
)
def test_impossible_input_gets_a_message_at_its_field_and_is_kept(clerk, field, value, message):
    response = clerk.post(
        "/reservations/new/", booking_form(clerk, notes="Sea view") | {f"rooms-0-{field}": value}
    )
    assert message in response.context["rooms"][0].errors[field][0]
    assert all(str(typed) in response.text for typed in (f'value="{value}"', "Sea view", "Ada Example"))
    assert not Reservation.objects.exists()


def test_rooms_are_added_and_removed_without_booking(clerk):
    form = booking_form(clerk, room_adults=3, room_room=room("101"))
    rooms = clerk.post("/reservations/new/", form | {"add_room": ""}).context["rooms"]
    assert [(r["adults"].value(), r["room"].value()) for r in rooms] == [("3", str(room("101"))), ("3", None)]
    two = form | as_posted(rooms.management_form, *rooms) | {"rooms-1-adults": 1}
    assert [
        r["adults"].value()
        for r in clerk.post("/reservations/new/", two | {"remove_room": 0}).context["rooms"]
    ] == ["1"]
    assert not Stay.objects.exists()
    clerk.post("/reservations/new/", two)
    assert list(Stay.objects.order_by("id").values_list("adults", flat=True)) == [3, 1]


def test_a_known_guest_is_booked_again_and_a_typed_over_one_is_not(clerk):
    guest = sell(stay_request()).reservation.guest
    clerk.post("/reservations/new/", booking_form(clerk, guest=guest.pk, phone="123"))
    clerk.post("/reservations/new/", booking_form(clerk, guest=guest.pk, name="Bo", phone="456"))
    assert list(Guest.objects.order_by("id").values_list("name", "phone")) == [
        ("Ada Example", "123"),
        ("Bo", "456"),
    ]


def test_a_walk_in_to_a_dirty_room_is_asked_about_and_leaves_nothing_behind(clerk):
    set_state(room=Room.objects.get(number="101"), state="dirty", user=None)
    form = booking_form(clerk, "/reservations/walk-in/", room_room=room("101"))
    assert "has not been cleaned" in clerk.post("/reservations/walk-in/", form).text
    assert not Guest.objects.exists()
    clerk.post("/reservations/walk-in/", form | {"accept_dirty": "on"})
    assert Stay.objects.get().status == "in_house"


def test_a_change_shows_its_difference_first(clerk):
    stay = sell(stay_request())
    address, form = f"/reservations/stays/{stay.pk}/change/", change_form(clerk, stay) | {"departure": day(6)}
    assert "+€100.00" in clerk.post(address, form, headers={"HX-Request": "true"}).text
    assert "The total is €300.00" in clerk.post(address, form | {"expected_total": "200.00"}).text
    assert prices(stay) == [100, 100]
    clerk.post(
        address, form | {"expected_total": "300.00", "room_type": room_type("STE").pk, "keep_price": "on"}
    )
    assert (prices(stay), stay.room_type_given.code) == ([100] * 3, "STE")


def test_stale_edit_on_the_page(clerk, staff):
    stay = sell(stay_request())
    form = change_form(clerk, stay)
    change(stay, user=staff["manager"], adults=1)
    page = clerk.post(f"/reservations/stays/{stay.pk}/change/", form | {"departure": day(9)}, follow=True)
    assert re.search(r"Test manager at \S+ Adults 2 → 1", page.text)
    assert (page.context["rooms"][0]["adults"].value(), prices(stay)) == (1, [100, 100])


def test_cancelling_and_leaving_early_ask_first(clerk, clock):
    coming, inside = sell(stay_request()), sell(stay_request(0, 3), check_in=True)
    pass_time(clock, hours=1)
    pay(folio_of(inside), 100)
    for stay, action, warning, status in (
        (coming, "cancel", "no fee", "cancelled"),
        (inside, "check-out", "2 nights early", "stayed"),
    ):
        address = f"/reservations/stays/{stay.pk}/{action}/"
        assert warning in clerk.post(address).text
        assert Stay.objects.get(pk=stay.pk).is_holding
        assert (
            clerk.post(address, {"shown": "", "confirmed": "", "next": "//example.com/"}).url
            == f"/reservations/{stay.reservation_id}/"
        )
        assert Stay.objects.get(pk=stay.pk).status == status


def test_moves_on_the_chart(clerk):
    def move(**values):
        stay.refresh_from_db()
        here = {
            "arrival": stay.arrival,
            "departure": stay.departure,
            "room_type": stay.taken_type_id,
            "room": stay.room_id,
        }
        return clerk.post(
            f"/tape/stays/{stay.pk}/", here | {"seen": stay.reservation.version} | values
        ).json()

    stay, _ = sell(stay_request(room_id=room("101"))), sell(stay_request(4, 1, room_id=room("102")))
    set_calendar(9, 9, closed_to_departure=True)
    assert move(room=room("102")) == {"refused": "Room 102 is taken on Sat 14 Jun 2025."}
    assert move(departure=day(9)) == {"refused": "Closed to departure on Thu 19 Jun 2025."}
    assert "changed in the meantime" in move(room=room("103"), seen=0)["refused"]
    assert "done" in move(room=room("103"), arrival=day(4), departure=day(6))
    suite = {"room": room("201"), "room_type": room_type("STE").pk}
    keep, charge = move(**suite)["choices"]
    assert (keep["label"], charge["label"]) == (
        "Keep the booked price: €200.00",
        "Charge the new type: €400.00 (+€200.00)",
    )
    assert rooms_of(stay) == ["103", "103"]
    assert "done" in move(**suite, **keep)
    assert (rooms_of(stay), prices(stay)) == (["201", "201"], [100, 100])


def test_an_open_chart_is_told_only_of_changes(clerk):
    have = f"/tape/data/?from={day(0)}&have={clerk.get('/tape/data/').json()['stamp']}/0"
    assert clerk.get(have).status_code == 204
    sell(stay_request())
    assert len(clerk.get(have).json()["stays"]) == 1


def test_a_block_from_its_form_to_a_pickup_and_a_rooming_list(clerk, rates):
    context = clerk.get("/groups/new/").context
    line = {"room_type": room_type("DBL").pk, "arrival": day(20), "departure": day(22), "rooms": 11}
    form = as_posted(context["form"], context["formset"].management_form) | {
        f"lines-0-{k}": v for k, v in line.items()
    }
    form |= {"name": "Choir", "plan": rates.pk, "release_on": day(10)}
    assert "has only 10 rooms left" in clerk.post("/groups/new/", form).text
    address = clerk.post("/groups/new/", form | {"lines-0-rooms": 3}).url
    assert clerk.post("/groups/new/", form | {"lines-0-rooms": 3}).url == address
    pickup = f"/reservations/new/?block={Block.objects.get().pk}"
    clerk.post(pickup, booking_form(clerk, pickup))
    page = clerk.post(
        f"{address}rooming-list/",
        {"file": SimpleUploadedFile("l.csv", b"Name\nAda Example\nBo\n")},
        follow=True,
    )
    assert "1 room picked up; 1 had one already" in page.text
    assert (Stay.objects.filter(arrival=day(20)).count(), free(20)) == (2, 7)


def test_an_expired_option_can_be_reinstated_with_the_workers_down(clerk, clock):
    option = sell(stay_request(), option_until=clock.now + timedelta(hours=1))
    pass_time(clock, hours=2)
    assert "Reinstate" in clerk.get(f"/reservations/{option.reservation_id}/").text


def test_an_upgrade_stays_free_until_its_box_is_unticked(clerk):
    stay = sell(stay_request())
    change(stay, upgrade_type_id=room_type("STE").pk)
    address = f"/reservations/stays/{stay.pk}/change/"
    clerk.post(address, change_form(clerk, stay) | {"departure": day(6)})
    assert prices(stay) == [100] * 3
    clerk.post(address, change_form(clerk, stay) | {"keep_price": False})
    assert prices(stay) == [200] * 3
