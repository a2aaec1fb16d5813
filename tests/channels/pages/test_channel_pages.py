import re
from html import unescape

import pytest

from resort_channels.models import Channel, Exchange
from resort_channels.sending.going_live import end_selling, go_live
from resort_channels.sending.sender import send_due
from tests.support.alpinebits_channel import alpinebits_channel
from tests.support.channex import mapped_channel, room_id
from tests.support.desk import pass_time, sell, set_calendar, stay_request
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press


@pytest.fixture
def channel(rates, channex):
    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    send_due(channel)
    return channel


def text_of(client, address):
    return " ".join(re.sub("<[^>]+>", " ", client.get(address).text).split())


def step(client, channel, name, button):
    return press(client, client.get(f"/channels/{channel.pk}/{name}/"), button)


def test_the_page_is_up_to_date_only_once_a_sale_has_left(channel, as_role):
    desk = as_role("front_desk")
    address = f"/channels/{channel.pk}/"
    assert "The portal is up to date." in text_of(desk, address)
    sell(stay_request())
    assert "on their way" in text_of(desk, address)
    send_due(channel)
    shown = text_of(desk, address)
    assert "The portal is up to date." in shown
    assert "2 values, 13 Jun 2025 to 14 Jun 2025" in shown
    receipt = Exchange.objects.latest("id").receipt
    assert len(receipt) == 36
    assert receipt in shown
    assert receipt in text_of(desk, f"{address}exchanges/")


def test_a_poll_changes_the_page_only_when_there_is_news(channel, as_role):
    desk = as_role("front_desk")
    poll = unescape(re.search('hx-get="([^"]+)"', desk.get(f"/channels/{channel.pk}/").text)[1])
    htmx = {"HX-Request": "true"}
    assert desk.get(poll, headers=htmx).status_code == 204
    sell(stay_request())
    assert "on their way" in desk.get(poll, headers=htmx).text
    end_selling(channel=channel, user=None)
    assert desk.get(poll, headers=htmx).headers["HX-Refresh"] == "true"
    channel.delete()
    assert desk.get(poll, headers=htmx).headers["HX-Redirect"] == "/channels/"


def test_the_desk_pauses_and_resumes(channel, channex, as_role):
    desk = as_role("front_desk")
    asked = desk.get(f"/channels/{channel.pk}/pause/")
    assert "goes on selling what it last heard" in notes_on(asked, "warning")[0]
    paused = press(desk, asked, "Pause")
    sell(stay_request())
    send_due(channel)
    assert "2 values behind" in text_of(desk, f"/channels/{channel.pk}/")

    desk.post(f"/channels/{channel.pk}/resume/", fields_of(paused, "Resume"))
    send_due(channel)
    assert channex.availability[room_id()][day(3)] == 9
    # Back in the browser, to the form that was sent before.
    assert "done already" in press(desk, asked, "Pause").text
    assert Channel.objects.get().state == "live"


def test_resending_mends_what_was_changed_on_the_portal(channel, channex, as_role):
    channex.availability[room_id()][day(3)] = 1
    step(as_role("revenue"), channel, "resend", "Resend")
    send_due(channel)
    assert channex.availability[room_id()][day(3)] == 10
    assert "1 value was different there." in text_of(as_role("revenue"), f"/channels/{channel.pk}/")


def test_a_step_that_the_state_has_overtaken_says_so(channel, as_role):
    desk = as_role("front_desk")
    asked = desk.get(f"/channels/{channel.pk}/pause/")
    end_selling(channel=channel, user=None)
    assert "Selling ended" in notes_on(press(desk, asked, "Pause"), "error")[0]


def test_rejected_nights_show_with_their_reason_and_the_dashboard_leads_there(channel, channex, as_role):
    channex.rejected_dates.add(day(5))
    set_calendar(5, 5, price=120)
    send_due(channel)
    desk = as_role("front_desk")
    shown = text_of(desk, f"/channels/{channel.pk}/")
    assert re.search("Rejected by the portal Channex says: .+ Double, Standard: Sun 15 Jun 2025", shown)
    assert f'of what it was sent. <a href="/channels/{channel.pk}/">' in desk.get("/").text


def test_a_portal_that_is_down_shows_in_the_list_and_once_on_the_dashboard(channel, channex, as_role, clock):
    channex.is_down = True
    sell(stay_request())
    send_due(channel)
    pass_time(clock, minutes=11)
    desk = as_role("front_desk")
    shown = text_of(desk, "/channels/")
    assert "Behind Sending has failed" in shown
    assert channel.topics.get(topic="availability").error in unescape(shown)
    assert text_of(desk, "/").count("Channex has been behind since") == 1


def test_a_channel_is_removed_only_after_selling_has_ended(channel, channex, as_role):
    manager = as_role("manager")
    address = f"/channels/{channel.pk}/remove/"
    assert "End selling first." in manager.get(address).text
    manager.post(address)
    assert "not confirmed yet that all is closed" in step(manager, channel, "end", "End selling").text
    assert "Close it there by hand." in manager.get(address).text

    send_due(channel)
    assert channex.availability[room_id()][day(3)] == 0
    assert "All is closed there." in text_of(manager, "/channels/")
    asked = manager.get(address)
    assert "by hand" not in asked.text
    assert "No channel is connected." in press(manager, asked, "Remove").text
    assert "removed already" in press(manager, asked, "Remove").text


def test_a_channel_that_has_bookings_stays(channel, as_role, clock):
    end_selling(channel=channel, user=None)
    channel.bookings.create(key="1", received_at=clock.now)
    page = as_role("manager").post(f"/channels/{channel.pk}/remove/", follow=True)
    assert "its bookings are kept with it" in notes_on(page, "warning")[0]


def test_a_portal_that_only_hands_over_requests_does_not_look_broken(hotel, as_role):
    channel = Channel.objects.create(name="Alps", protocol="alpinebits", hotel_code="123")
    page = as_role("manager").get(f"/channels/{channel.pk}/")
    assert "It hands over requests" in page.text
    assert not re.search("Go live|problem|error|warning", page.text)


def test_a_secret_that_cannot_be_read_leads_to_the_connection(channel, as_role):
    Channel.objects.update(secret="made with another key")
    manager = as_role("manager")
    assert "Check the connection" in notes_on(manager.get(f"/channels/{channel.pk}/"), "error")[0]
    assert "There is nothing to send." in manager.get(f"/channels/{channel.pk}/preview/").text
    assert "Double" in manager.get(f"/channels/{channel.pk}/mapping/").text


def test_an_alpinebits_portal_that_has_closed_everything_can_be_removed(rates, as_role, settings):
    with fake_alpinebits() as portal:
        channel = alpinebits_channel(portal, settings, days_ahead=30)
        send_due(channel)
        manager = as_role("manager")
        assert "The portal is up to date." in text_of(manager, "/channels/")
        step(manager, channel, "end", "End selling")
        send_due(channel)
    assert "All is closed there." in text_of(manager, "/channels/")
    assert "by hand" not in text_of(manager, f"/channels/{channel.pk}/remove/")
