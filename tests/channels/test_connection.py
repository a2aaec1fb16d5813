"""A channel's connection: what is refused, and that no secret is shown or sent elsewhere."""

import logging
from uuid import uuid4

import pytest
from django.db import connection as database

from resort_channels import adapters
from resort_channels.alpinebits.push import Login
from resort_channels.connection.channel_setup import save_channel
from resort_channels.connection.push_login import pushing_channel
from resort_channels.connection.rules import ConnectionDetails
from resort_channels.models import Channel
from resort_channels.sending.grid import Topic
from resort_core import audit
from resort_core.encrypted_secrets import decrypt
from resort_core.refusals import Refusal
from tests.support.alpinebits_requests import everything_stored

pytestmark = pytest.mark.usefixtures("hotel", "calls")
SECRET = "s3cret-of-the-inn"
ADDRESS = "https://portal.example/alpinebits"
ALPS = {"name": "Alps", "hotel_code": "123", "url": ADDRESS, "username": "inn", "is_active": "on"}
STAGING = "https://staging.channex.io/api/v1"
CHANNEX = {"name": "Channex", "system": STAGING, "hotel_code": "p-1", "is_active": "on"}


@pytest.fixture
def calls(monkeypatch):
    """Stands in for both adapters, so nothing is called. It takes only `SECRET`."""
    made = []

    class Adapter:
        def __init__(self, connection):
            self.connection = connection

        def handshake(self):
            made.append((self.connection.url, self.connection.secret, len(database.atomic_blocks)))
            if self.connection.secret != SECRET:
                raise Refusal("login_refused", "The login was refused.")
            return {"at": self.connection.url}

        def topics(self):
            return [Topic.AVAILABILITY, Topic.RATES]

        def listings(self):
            return None

    for protocol in ("alpinebits", "channex"):
        monkeypatch.setitem(adapters.ADAPTERS, protocol, Adapter)
    return made


@pytest.fixture
def manager(as_role):
    return as_role("manager")


@pytest.fixture
def alps(manager):
    add(manager, ALPS, secret=SECRET)
    return Channel.objects.get()


def add(client, form, **changes):
    protocol = "channex" if "system" in form else "alpinebits"
    return client.post(f"/channels/new/{protocol}/", {"key": uuid4()} | form | changes, follow=True)


def change(client, channel, form=ALPS, **changes):
    return client.post(f"/channels/{channel.pk}/connection/", {"key": uuid4()} | form | changes, follow=True)


@pytest.mark.parametrize(("form", "url"), [(ALPS, ADDRESS), (CHANNEX, STAGING)])
def test_saving_shakes_hands_outside_the_lock_and_hides_the_secret(manager, calls, caplog, form, url):
    caplog.set_level(logging.DEBUG)
    page = add(manager, form, secret=SECRET)
    channel = Channel.objects.get()
    assert page.redirect_chain == [(f"/channels/{channel.pk}/", 302)]
    assert "It takes availability, prices and restrictions." in page.text
    assert calls == [(url, SECRET, len(database.atomic_blocks))]
    assert (channel.agreed, channel.state) == ({"at": url}, "not_live")
    refused = change(manager, channel, form, secret=SECRET, name="")
    assert "enter it once more" in refused.text
    shown = page.text + refused.text + manager.get(f"/channels/{channel.pk}/connection/").text
    assert SECRET not in shown + everything_stored() + caplog.text
    assert channel.secret not in shown


def test_a_failed_handshake_keeps_what_was_typed(manager):
    page = add(manager, ALPS, secret="mistyped")
    assert "is saved, but the connection does not work. The login was refused." in page.text
    assert f'value="{ADDRESS}"' in page.text
    channel = Channel.objects.get()
    assert channel.failing_since
    assert "The login was refused." in manager.get(f"/channels/{channel.pk}/connection/").text
    change(manager, channel, secret=SECRET)
    assert Channel.objects.values_list("failure", "failing_since").get() == (None, None)
    assert [str(entry.event) for entry in audit.trail(channel)] == ["Changed: password or key", "Added"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"url": "http://portal.example/alpinebits", "secret": "new"}, "must begin with https"),
        ({"url": "ftp://127.0.0.1/", "secret": "new"}, "must begin with https"),
        ({"url": "https://inn:word@portal.example/", "secret": "new"}, "Leave the login out"),
        ({"url": "https://other.example/alpinebits"}, "Enter the password for this address"),
        ({"url": ""}, "or let the portal send to Resort"),
        ({"url": "", "accepts_pushes": "on", "secret": "new"}, "the address that the password is for"),
        ({"username": ""}, "Enter the username"),
    ],
)
def test_an_unsafe_or_incomplete_connection_is_refused(manager, alps, calls, changes, words):
    assert words in change(manager, alps, **changes).text
    assert Channel.objects.values_list("url", "secret").get() == (ADDRESS, alps.secret)
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"system": "https://app.channex.io/api/v1"}, "Enter the API key for this system"),
        ({"system": "other"}, "or choose staging or production"),
        ({"url": "https://other.example/api/v1"}, "or leave this empty"),
        ({"secret": "“key”"}, "characters that no API key has"),
    ],
)
def test_a_channex_key_stays_with_its_system(manager, calls, changes, words):
    add(manager, CHANNEX, secret=SECRET)
    assert words in change(manager, Channel.objects.get(), CHANNEX, **changes).text
    assert len(calls) == 1


def test_the_action_itself_keeps_a_secret_from_another_address(alps):
    details = ConnectionDetails(name="Alps", hotel_code="123", url="https://other.example/", username="inn")
    with pytest.raises(Refusal, match="Enter the password"):
        save_channel(channel=alps, details=details, user=None)


def test_a_portal_is_connected_once(manager, alps):
    again = add(manager, ALPS, name="Other", url="https://PORTAL.example/alpinebits/", secret=SECRET)
    assert "Alps has this address and code already" in again.text
    assert "Another channel has this name" in add(manager, ALPS, name="alps", hotel_code="9", secret="x").text
    assert Channel.objects.count() == 1


@pytest.mark.parametrize("state", ["live", "paused"])
def test_a_channel_that_sells_stays_where_it_is(manager, alps, state):
    Channel.objects.update(state=state)
    for changes in ({"hotel_code": "9"}, {"url": "https://other.example/", "secret": "x"}, {"is_active": ""}):
        assert "End selling" in change(manager, alps, **changes).text
    change(manager, alps, name="Dolomites")
    channel = Channel.objects.get()
    assert (channel.name, channel.state, decrypt(channel.secret)) == ("Dolomites", state, SECRET)
    assert channel.setup_stamp > alps.setup_stamp


def test_nothing_of_the_old_address_holds_for_a_new_one(manager, alps):
    alps.topics.create(topic=Topic.RATES, confirmed=[["what is still on sale"]])
    Channel.objects.update(state="closed")
    assert "has not heard yet" in change(manager, alps, hotel_code="9").text
    alps.topics.update(failures=1)
    change(manager, alps, url="https://other.example/", secret="mistyped")
    alps.refresh_from_db()
    assert (alps.state, alps.agreed, alps.topics.count()) == ("not_live", {}, 0)


def test_a_push_login_is_shown_once_and_stays_until_it_is_replaced(manager, alps):
    first = change(manager, alps, accepts_pushes="on").context["login"]
    assert first.password not in everything_stored() + change(manager, alps, accepts_pushes="on").text
    assert pushing_channel(first) == alps
    renewal = {"accepts_pushes": "on", "new_password": "", "key": uuid4()}
    second = change(manager, alps, **renewal).context["login"]
    # Reloading that page must not replace what has just been given to the portal.
    assert "done already" in change(manager, alps, **renewal).text
    assert (pushing_channel(first), pushing_channel(second)) == (None, alps)
    change(manager, alps, accepts_pushes="on", is_active="")
    assert pushing_channel(second) is None
    change(manager, alps)
    assert (pushing_channel(second), pushing_channel(Login("alps", ""))) == (None, None)


def test_a_portal_that_only_pushes_keeps_no_password(manager, alps, calls):
    change(manager, alps, url="", accepts_pushes="on")
    assert Channel.objects.values_list("username", "secret", "agreed").get() == ("", "", {})
    assert len(calls) == 1


def test_a_double_click_adds_one_channel(manager):
    form = ALPS | {"key": uuid4(), "secret": SECRET}
    add(manager, form)
    assert "done already" in add(manager, form).text
    assert Channel.objects.count() == 1


def test_a_secret_under_another_key_is_named_and_mended(as_role, alps, settings):
    settings.SECRET_KEY = "another installation's key, which is long enough for anything"
    manager = as_role("manager")
    assert "SECRET_KEY has changed" in manager.get(f"/channels/{alps.pk}/connection/").text
    assert change(manager, alps).text.count("SECRET_KEY has changed") == 1
    assert "the connection works" in change(manager, alps, secret=SECRET).text
    assert Channel.objects.get().error == ""


def test_only_the_two_protocols_can_be_connected(manager):
    demo = Channel.objects.create(name="Demo", protocol="simulated")
    assert manager.get("/channels/new/simulated/").status_code == 404
    assert manager.get(f"/channels/{demo.pk}/connection/").status_code == 404
