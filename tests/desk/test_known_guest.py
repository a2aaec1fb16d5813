import pytest

from reservations.models import Guest, Reservation
from resort.api.tokens import make_token
from tests.support.desk import room_type, sell, set_calendar, standard_plan, stay_request
from tests.support.files import day
from tests.support.forms import notes_on, press

OLD, NEW = "ada@example.com", "office@example.org"


@pytest.fixture
def ada(rates):
    guest = sell(stay_request()).reservation.guest
    Guest.objects.filter(pk=guest.pk).update(email=OLD)
    return guest


@pytest.fixture
def clerk(as_role):
    return as_role("front_desk")


@pytest.fixture
def question(clerk, ada):
    return press(clerk, clerk.get(f"/reservations/new/?guest={ada.pk}"), "Book", email=NEW)


def addresses():
    return list(Guest.objects.order_by("id").values_list("email", flat=True))


def test_known_guest_keeps_contact(clerk, question):
    assert (addresses(), Reservation.objects.count()) == ([OLD], 1)
    assert all(address in notes_on(question, "warning")[0] for address in (OLD, NEW))
    press(clerk, question, "Book", contact_choice="keep")
    assert (addresses(), Reservation.objects.count()) == ([OLD], 2)
    assert NEW in Reservation.objects.latest("id").notes


def test_known_guest_keeps_contact_unless_the_clerk_says_so(clerk, question):
    booked = press(clerk, question, "Book", contact_choice="update")
    assert addresses() == [NEW]
    assert "e-mail" in notes_on(booked, "success")[0]


def test_a_namesake_gets_a_profile_of_their_own(clerk, question, ada):
    press(clerk, question, "Book", contact_choice="other_person")
    assert addresses() == [OLD, NEW]
    assert Reservation.objects.latest("id").guest != ada


def test_a_refused_booking_leaves_the_profile_alone(clerk, question):
    set_calendar(0, 1, stop_sell=True)
    assert "Stop-sell" in press(clerk, question, "Book", contact_choice="update").text
    assert addresses() == [OLD]


def test_other_spelling_is_no_other_address(clerk, ada):
    Guest.objects.update(phone="+39 0471 123456")
    page = clerk.get(f"/reservations/new/?guest={ada.pk}")
    assert notes_on(press(clerk, page, "Book", email=OLD.upper(), phone="+390471-123456"), "success")
    assert Guest.objects.values_list("email", "phone").get() == (OLD, "+39 0471 123456")


def test_known_guest_keeps_contact_through_the_api(client, staff, ada):
    token = make_token(name="Test", owner=staff["front_desk"], user=None)
    room = {"room_type": room_type("DBL").pk, "plan": standard_plan().pk, "adults": 2}
    rooms = [room | {"arrival": day(3), "departure": day(4)}]

    def book(**who):
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(
            "/api/v1/reservations/", who | {"rooms": rooms}, content_type="application/json", headers=headers
        )

    details = {"name": ada.name, "email": NEW}
    assert book(guest=ada.pk, new_guest=details).status_code == 400
    assert book(guest=ada.pk).status_code == 201
    assert book(new_guest=details).status_code == 201
    assert addresses() == [OLD, NEW]


def test_a_returning_guest_is_known_by_name_and_address_without_the_suggestion(clerk, ada):
    for name in (ada.name.upper(), "Somebody Else"):
        press(clerk, clerk.get("/reservations/new/"), "Book", name=name, email=OLD)
    again, relative = Reservation.objects.order_by("id")[1:]
    assert again.guest == ada != relative.guest
