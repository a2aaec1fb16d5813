import json
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import pytest
from lxml import html

from reservations.models import Feed
from resort_channels.mapping.changes import save_mapping
from resort_channels.mapping.records import mapping_of
from resort_channels.models import Channel
from resort_channels.sending.sender import send_due
from tests.support.alpinebits_channel import alpinebits_channel, plan_code
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import room_type, sell, set_calendar, stay_request
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.files import day
from tests.support.forms import notes_on, press


@pytest.fixture
def manager(rates, as_role):
    return as_role("manager")


def preview_of(client, channel, query=""):
    return client.get(f"/channels/{channel.pk}/preview/{query}")


def rows_on(page):
    rows = html.fromstring(page.content).xpath("//table//tr[td[2]]")
    return [[" ".join(cell.text_content().split()) for cell in row[1:]] for row in rows]


def test_the_preview_shows_what_channex_then_gets(channex, manager):
    channel = mapped_channel(channex, markup=10)
    channel.room_mappings.filter(code=room_id()).update(held_back=2)
    sell(stay_request(arrival=1, nights=1))
    set_calendar(1, 1, min_stay=3)
    set_calendar(2, 2, stop_sell=True)
    calls = len(channex.calls)

    page = preview_of(manager, channel)
    doubles, _, prices, _ = rows_on(page)
    assert (doubles[:3], prices[:3]) == (["8", "7", "8"], ["110", "110 min 3", "closed"])
    assert "in 2 calls" in page.text
    archive = ZipFile(BytesIO(manager.get(f"/channels/{channel.pk}/preview/messages.zip").content))
    assert len(channex.calls) == calls

    assert "Channex is live." in press(manager, page, "Go live").text
    send_due(channel)
    assert channex.held(plan_id(), day(0))["rates"][2] == Decimal(110)
    assert channex.sent("availability") == [json.loads(archive.read("availability-1.json"))["values"]]
    assert channex.sent("restrictions") == [json.loads(archive.read("rates-1.json"))["values"]]
    assert "done already" in press(manager, page, "Go live").text
    assert len(rows_on(preview_of(manager, channel, "?from=2099-01-01&adults=99"))[0]) == 1


def test_a_rate_that_channex_would_not_take_shows_no_price(channex, manager):
    page = preview_of(manager, mapped_channel(channex, plan_attributes={"currency": "USD"}))
    assert set(rows_on(page)[2]) == {"refused"}
    assert "Channex sells it in USD" in page.text


@pytest.mark.parametrize(
    ("there", "price"), [({"sell_mode": "per_room"}, "160"), ({"occupancies": (1, 3)}, "130"), ({}, "100")]
)
def test_two_adults_see_the_price_that_channex_would_charge_them(channex, manager, rates, there, price):
    rates.extra_guest = 30
    rates.save()
    assert rows_on(preview_of(manager, mapped_channel(channex, plan_attributes=there)))[2][0] == price


def test_an_alpinebits_preview_has_the_prices_that_the_portal_quotes(manager, settings):
    with fake_alpinebits() as portal:
        channel = alpinebits_channel(portal, settings, name="Alps", is_live=False)
        page = preview_of(manager, channel)
        assert "replaces the portal’s room types" in page.text
        press(manager, page, "Go live")
        send_due(channel)
        quoted = portal.price(plan_code(channel.room_mappings.first().rates.get().plan), "DBL", day(0))
    assert Decimal(rows_on(page)[2][0]) == quoted == 100


def test_a_preview_that_is_outdated_does_not_go_live(channex, manager):
    channel = mapped_channel(channex)
    page = preview_of(manager, channel)
    save_mapping(channel=channel, rooms=mapping_of(channel)[:1], user=None)
    assert "changed in the meantime" in notes_on(press(manager, page, "Go live"), "error")[0]
    assert Channel.objects.get().state == "not_live"


def test_only_a_manager_goes_live(channex, manager, as_role):
    channel = mapped_channel(channex)
    page = preview_of(manager, channel)
    assert press(as_role("revenue"), page, "Go live").status_code == 403


def test_a_calendar_of_the_same_portal_is_warned_of(channex, manager, settings):
    Feed.objects.create(portal="Booking.com", room_type=room_type("DBL"))
    assert "Booking.com" in notes_on(preview_of(manager, mapped_channel(channex)), "warning")[0]
    with fake_alpinebits() as portal:
        alps = alpinebits_channel(portal, settings, name="Alps", is_live=False)
    assert notes_on(preview_of(manager, alps), "warning") == []
    Feed.objects.create(portal="alps.example", room_type=room_type("DBL"))
    assert "alps.example" in notes_on(preview_of(manager, alps), "warning")[0]


def test_it_names_the_plans_that_would_sell_a_mapped_room_at_prices_of_their_own(channex, manager):
    channex.add_plan(channex.add_room("Double"), "Last Summer")
    channex.add_plan(channex.add_room("Annexe"), "Last Winter")
    [warning] = notes_on(preview_of(manager, mapped_channel(channex)), "warning")
    assert "Not mapped: Last Summer of Double." in warning
