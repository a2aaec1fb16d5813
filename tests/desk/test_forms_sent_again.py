import pytest

from reservations.inventory.outages import take_out_of_order
from reservations.models import Closure, Company, Guest, Note, Outage, Reservation, Room, Stay
from resort.api.models import Token
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press

pytestmark = pytest.mark.usefixtures("rates")
NEW = "/reservations/new/"


def test_back_and_book_again(as_role):
    clerk = as_role("front_desk")
    two_rooms = press(clerk, clerk.get(NEW), "Add another room", name="Ada Example")
    assert "Ada Example is booked" in notes_on(press(clerk, two_rooms, "Book"), "success")[0]
    first = Reservation.objects.get()

    again = press(clerk, two_rooms, "Book", name="Bo Other")
    assert notes_on(again, "success") == []
    assert "Nothing new was booked" in again.text
    assert first.reference in again.text
    assert (Stay.objects.count(), Guest.objects.count()) == (2, 1)

    assert "Bo Other is booked" in notes_on(press(clerk, again, "Book"), "success")[0]
    assert Stay.objects.filter(reservation__guest__name="Bo Other").count() == 2


def test_back_and_book_again_unchanged_says_that_nothing_is_new(as_role):
    clerk = as_role("front_desk")
    page = clerk.get(NEW)
    press(clerk, page, "Book", name="Ada Example")
    again = press(clerk, page, "Book", name="Ada Example")
    assert notes_on(again, "success") == []
    assert "Nothing new was booked" in again.text
    assert again.context["reservation"] == Reservation.objects.get()


NIGHTS = {"first_night": day(5), "last_night": day(6)}


@pytest.mark.parametrize(
    ("address", "button", "model", "field", "more"),
    [
        ("/settings/closures/new/", "Save", Closure, "reason", NIGHTS),
        ("/guests/new/", "Save", Guest, "name", {}),
        ("/companies/new/", "Save", Company, "name", {}),
        ("/notes/", "Add note", Note, "text", {}),
        ("/settings/api/", "Make it", Token, "name", {"owner": None}),
    ],
)
def test_a_form_that_adds_does_so_once_and_owns_up_to_a_change(
    as_role, staff, address, button, model, field, more
):
    client = as_role("manager")
    page = client.get(address)
    more = {name: value or staff["revenue"].pk for name, value in more.items()}
    press(client, page, button, **more, **{field: "First"})
    repeated = press(client, page, button, **more, **{field: "First"})
    changed = press(client, page, button, **more, **{field: "Second"})
    for answer in (repeated, changed):
        assert "Nothing new was saved" in answer.text
        assert notes_on(answer, "success") == []
    assert model.objects.count() == 1
    press(client, changed, button)
    assert list(model.objects.order_by("id").values_list(field, flat=True)) == ["First", "Second"]


def test_a_note_from_the_dashboard_is_added_once(as_role):
    clerk = as_role("front_desk")
    note = fields_of(clerk.get("/"), "Add note") | {"text": "Taxi at six"}
    clerk.post("/notes/", note)
    clerk.post("/notes/", note)
    assert Note.objects.count() == 1


def test_an_outage_sent_twice_is_no_error(as_role):
    client = as_role("housekeeping")
    page = client.get(f"/housekeeping/out-of-order/?room={Room.objects.first().pk}")
    press(client, page, "Save", reason="Leak")
    again = press(client, page, "Save", reason="Leak")
    assert "That was done already" in again.text
    assert Outage.objects.count() == 1


def test_back_in_order_is_said_only_when_it_was_done(as_role):
    take_out_of_order(room=Room.objects.first(), first_night=day(2), last_night=day(3), reason="x", user=None)
    client = as_role("housekeeping")
    address = f"/housekeeping/out-of-order/{Outage.objects.get().pk}/end/"
    assert notes_on(client.post(address, follow=True), "success")
    again = client.post(address, follow=True)
    assert "That was done already" in again.text
    assert notes_on(again, "success") == []
