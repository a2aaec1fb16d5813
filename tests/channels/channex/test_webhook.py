"""The webhook: registering it, and what a call to it does."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from resort.workflows.portal_bookings import receive
from resort_channels.channex.feed import due_polls, poll
from resort_channels.channex.views import CALLS_A_MINUTE, MAX_BYTES
from resort_channels.channex.webhook import SECRET_HEADER, secret_of
from resort_channels.models import PortalBooking
from resort_channels.sending.going_live import go_live
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.fake_channex import LOSE
from tests.support.files import day


@pytest.fixture
def channel(rates, channex):
    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    return channel


@pytest.fixture
def call(channel, clock):
    """As Channex does it, some seconds after a poll."""
    poll(channel, receive)
    clock.now += timedelta(seconds=10)

    def call(event, secret=None):
        headers = {SECRET_HEADER: secret_of(channel.pk) if secret is None else secret}
        body = event if isinstance(event, bytes) else json.dumps(event)
        address = reverse("channex_webhook", args=[channel.pk])
        client = Client(enforce_csrf_checks=True)
        return client.post(address, body, "application/json", headers=headers).status_code

    return call


def poll_later(channel, clock, minutes=1):
    clock.now += timedelta(minutes=minutes)
    poll(channel, receive)


@pytest.mark.parametrize("body", [{"event": "booking", "payload": {"revision_id": "made-up"}}, b"\xff{"])
def test_a_call_only_wakes_the_poll(channel, channex, call, body):
    channex.book(room_id(), plan_id(), day(3))
    assert due_polls(receive) == []
    assert call(body) == 204
    assert not PortalBooking.objects.exists()
    poll(channel, receive)
    assert PortalBooking.objects.count() == 1
    assert due_polls(receive) == []


def test_a_call_needs_the_secret_of_its_channel_and_has_limits(channel, call):
    assert [call({}, secret) for secret in ("", "wrong", secret_of(channel.pk + 1))] == [403] * 3
    assert call(b" " * (MAX_BYTES + 1)) == 413
    assert due_polls(receive) == []
    assert [call({}) for _ in range(CALLS_A_MINUTE + 1)][-2:] == [204, 429]


def test_it_does_not_cut_short_the_pause_after_an_error(channel, channex, call, clock):
    channex.spoil(429)
    poll_later(channel, clock)
    clock.now += timedelta(seconds=30)
    call({"event": "booking"})
    assert due_polls(receive) == []


def test_a_later_refusal_by_a_portal_is_shown_for_some_days(channel, call, clock, as_role):
    call({"event": "sync_error", "payload": {"channel": "<b>Agoda", "error_type": "general_error"}})
    said = "&lt;b&gt;Agoda has refused something"
    assert said in as_role("manager").get(reverse("channel", args=[channel.pk])).text
    clock.now += timedelta(days=3)
    assert said not in as_role("manager").get(reverse("channel", args=[channel.pk])).text


def test_it_is_registered_once_and_follows_the_address(channel, channex, clock, settings):
    for host in ("pms.example.com", "pms.example.com", "hotel.example.com"):
        settings.RESORT_URL = f"https://{host}"
        poll_later(channel, clock)
    writes = [call.method for call in channex.calls if "webhooks" in call.path and call.method != "GET"]
    assert writes == ["POST", "PUT"]
    [webhook] = channex.webhooks.values()
    assert webhook["callback_url"] == f"https://hotel.example.com/channels/{channel.pk}/channex/"
    assert (webhook["is_active"], webhook["headers"]) == (True, {SECRET_HEADER: secret_of(channel.pk)})


def test_an_address_that_channex_cannot_reach_is_not_registered(channel, channex, clock, settings):
    for address in ("", "http://pms.example.com", "https://desk", "https://pms.local", "https://192.168.1.5"):
        settings.RESORT_URL = address
        poll_later(channel, clock)
    assert channex.webhooks == {}


def test_a_failure_to_register_stops_nothing_and_is_tried_again_later(channel, channex, clock, settings):
    settings.RESORT_URL = "https://pms.example.com"
    channex.spoil(500, "/webhooks")
    for _ in range(2):
        channex.book(room_id(), plan_id(), day(3))
        poll_later(channel, clock)
    channel.refresh_from_db()
    assert (PortalBooking.objects.count(), channel.failure, channex.webhooks) == (2, None, {})
    # The list is read, and the answer to the registration is lost.
    channex.spoil(None, "/webhooks")
    channex.spoil(LOSE, "/webhooks")
    for _ in range(2):
        poll_later(channel, clock, minutes=60)
    assert (len(channex.webhooks), channex.calls[-1].method) == (1, "PUT")
