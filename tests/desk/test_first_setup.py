from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from reservations.models import Room, RoomType
from resort.workflows.first_setup import setup_token
from resort_core.models import Property, User
from tests.support.files import TODAY
from tests.support.forms import press
from tests.support.installation import PASSWORD

pytestmark = pytest.mark.django_db

FORM = {
    "manager-name": "Owner",
    "manager-username": "Owner",
    "manager-password": PASSWORD,
    "hotel-name": "Casa",
    "hotel-time_zone": "America/Havana",
    "hotel-currency": "JPY",
    "hotel-country": "CU",
    "rooms-TOTAL_FORMS": 2,
    "rooms-INITIAL_FORMS": 0,
    "rooms-0-name": "Double",
    "rooms-0-sleeps": 2,
    "rooms-0-numbers": "1-10",
}


@pytest.mark.parametrize("query", ["", "?token=", "?token=guess", "?token=é"])
def test_set_up_needs_the_link(client, query):
    assert client.post(f"/setup/{query}", FORM).status_code == 403
    assert not User.objects.exists()


def test_the_link_works_once(client, clock):
    link = f"/setup/?token={setup_token()}"
    assert "There are no reservations yet" in client.post(link, FORM, follow=True).text
    assert (Property.current().business_date, Room.objects.count(), User.objects.get().role) == (
        TODAY,
        10,
        "manager",
    )
    assert client.post(link, FORM | {"manager-username": "intruder"}).status_code == 403
    assert User.objects.get().username == "owner"


def test_a_refused_set_up_leaves_nothing_and_keeps_what_was_typed(client):
    response = client.post(f"/setup/?token={setup_token()}", FORM | {"rooms-0-numbers": "1-10, 7"})
    assert "Room 7 is listed twice" in response.text
    assert 'value="1-10, 7"' in response.text
    assert not Property.objects.exists()
    assert not User.objects.exists()


def occupancy():
    return list(RoomType.objects.values_list("max_guests", "max_adults"))


def test_set_up_asks_how_many_a_room_sleeps(client):
    link = f"/setup/?token={setup_token()}"
    assert "How many?" in client.post(link, FORM | {"rooms-0-sleeps": ""}).text
    client.post(link, FORM)
    assert occupancy() == [(2, 2)]


def test_the_rooms_page_asks_how_many_a_room_sleeps_and_keeps_a_limit_on_adults(as_role):
    RoomType.objects.filter(code="STE").update(max_adults=2)
    client = as_role("manager")
    single = {"rooms-2-name": "Single", "rooms-2-numbers": "1", "rooms-2-sleeps": 1}
    press(client, client.get("/settings/rooms/"), "Save", **single, **{"rooms-1-sleeps": 6})
    assert occupancy() == [(4, 4), (6, 2), (1, 1)]


def test_the_command_takes_how_many_a_room_sleeps(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO(PASSWORD))
    monkeypatch.setattr("resort.management.commands.setup.call_command", lambda *_, **__: None)
    hotel = ["--name=Casa", "--time-zone=Europe/Rome", "--currency=EUR", "--country=IT", "--manager=ana"]
    rooms = ["--rooms=Single=1-3", "--rooms=Suite=4"]
    with pytest.raises(CommandError, match="no --rooms has: Singel"):
        call_command("setup", *hotel, *rooms, "--sleeps=Singel=1")
    call_command("setup", *hotel, *rooms, "--sleeps=Single=1")
    assert occupancy() == [(1, 1), (4, 4)]
    assert "these sleep 4: Suite" in capsys.readouterr().out


def test_commands_say_when_set_up_is_missing():
    with pytest.raises(CommandError, match="No property is set up yet"):
        call_command("nightly")
