from uuid import uuid4

import pytest
from django.urls import reverse

from resort.api.webhooks import changes
from resort.api.webhooks.models import Delivery, Webhook
from resort.demo.webhooks import add_example_webhook
from resort_core import audit
from tests.api.webhooks.conftest import clean, numbers_taken
from tests.support.bills import arrive

STATE = ["room.state_changed"]


@pytest.fixture
def manager(as_role):
    return as_role("manager")


@pytest.fixture
def press(as_role, webhook):
    def press(button, value="", key=None):
        manager = as_role("manager")
        return manager.post(webhook.get_absolute_url(), {button: value, "key": key or uuid4()}, follow=True)

    return press


def test_a_form_that_is_sent_twice_adds_one_and_shows_its_secret_once(manager, receiver):
    assert "There is no webhook yet" in manager.get(reverse("webhooks")).text
    form = {"name": "<b>Locks", "url": receiver.url, "types": STATE, "key": uuid4()}
    secret = manager.post(reverse("new_webhook"), form).context["secret"]
    again = manager.post(reverse("new_webhook"), form, follow=True).text
    page = manager.get(Webhook.objects.get().get_absolute_url()).text
    assert secret.startswith("whsec_")
    assert "done already" in again
    assert secret not in again + page
    assert "<b>Locks" not in again + page


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("locks.invalid/events", "must begin with https://"),
        ("http://locks.invalid/", "must begin with https://"),
        ("https://127.0.0.1/", "CALENDAR_NETWORKS"),
        ("https://[::1/", "not a web address"),
        ("https://me:word@locks.invalid/", "Leave the user name and password out"),
        (f"https://locks.invalid/{'x' * 1000}", "1000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_address_is_refused_with_its_cause(manager, api, url, cause):
    page = manager.post(reverse("new_webhook"), {"name": "Locks", "url": url, "types": STATE})
    answer = api("post", "webhooks/", {"name": "Locks", "url": url, "events": STATE}).json()
    assert cause in page.context["form"].errors["url"][0]
    assert cause in answer["error"]["details"]["url"]
    assert not Webhook.objects.exists()


def test_their_number_is_limited(api, webhook, monkeypatch):
    monkeypatch.setattr(changes, "MOST_WEBHOOKS", 1)
    answer = api("post", "webhooks/", {"name": "Till", "url": webhook.url, "events": STATE})
    assert answer.json()["error"]["message"] == "There can be at most 1 webhooks."


def test_pause_resume_test_resend_renew_and_remove_are_in_the_trail(press, webhook, receiver, tick):
    press("pause")
    clean(101)
    tick()
    assert "Resume it first" in press("test").text
    assert receiver.calls == []
    press("resume")
    key = uuid4()
    press("test", key=key)
    press("test", key=key)
    tick()
    press("resend", Delivery.objects.get(event_type=STATE[0]).pk)
    tick()
    test, event, again = receiver.taken
    assert (test["type"], event) == ("webhook.test", again)
    assert press("renew").context["secret"] != receiver.secret
    assert "Deleted Locks" in press("remove").text
    assert press("remove").status_code == 200
    assert not Delivery.objects.exists()
    assert [entry.text for entry in audit.trail(webhook).reverse()] == [
        *["Added", "Paused", "Resumed", "Test asked for", "1 event queued again", "New secret made"],
        "Deleted Locks",
    ]


def test_a_failing_receiver_is_explained_and_what_was_given_up_can_be_resent(
    manager, press, webhook, receiver, tick
):
    receiver.answer = lambda event: 401
    clean(101, 102)
    press("test")
    tick()
    assert "Check that it has the current secret (status 401)" in manager.get(webhook.get_absolute_url()).text
    tick(days=4)
    manager.logout()
    receiver.answer = lambda event: 200
    assert "2 events are queued again" in press("resend_given_up").text
    tick()
    assert numbers_taken(receiver) == [101, 102]


def test_the_dashboard_warns_a_manager_after_ten_minutes_and_until_it_works(as_role, webhook, receiver, tick):
    def warns(role="manager"):
        return "“Locks” has been failing" in as_role(role).get(reverse("dashboard")).text

    receiver.answer = lambda event: 503
    clean(101)
    tick()
    assert not warns()
    tick(minutes=10)
    assert (warns(), warns("front_desk")) == (True, False)
    receiver.answer = lambda event: 200
    tick(minutes=1)
    assert not warns()


def test_a_corrected_address_is_tried_at_once_and_an_older_form_is_refused(manager, webhook, receiver, tick):
    receiver.answer = lambda event: 404
    clean(101)
    tick()
    receiver.answer = lambda event: 200
    address = reverse("edit_webhook", args=[webhook.pk])
    form = {"name": "Locks", "url": f"{receiver.url}/2", "types": STATE}
    form["seen"] = manager.get(address).context["version"]
    manager.post(address, form)
    manager.post(address, form | {"name": "Older"})
    tick()
    assert numbers_taken(receiver) == [101]
    assert Webhook.objects.values_list("name", "events").get() == ("Locks", STATE)


def test_a_program_does_the_same_through_the_api(api, receiver, tick):
    asked = {"name": "Locks", "url": receiver.url, "events": STATE, "is_paused": True}
    made = api("post", "webhooks/", asked, key="k").json()
    secret = made.pop("secret")
    assert api("post", "webhooks/", asked, key="k").json() == made
    own = f"webhooks/{made['id']}/"
    assert "secret" not in api("get", own).json()
    assert api("post", f"{own}test/").status_code == 409
    assert api("patch", own, {"is_paused": False, "name": "Doors"}).json()["name"] == "Doors"
    assert api("post", f"{own}secret/").json()["secret"] != secret
    api("post", f"{own}test/")
    tick()
    [delivery] = api("get", "webhook-deliveries/", {"webhook": made["id"], "state": "delivered"}).json()[
        "results"
    ]
    assert [delivery["event"]] == receiver.taken
    assert api("post", f"webhook-deliveries/{delivery['id']}/resend/").json()["state"] == "waiting"
    assert api("delete", own).status_code == 204
    assert api("get", "webhooks/").json()["results"] == []


def test_the_demos_example_collects_events_and_calls_nobody(rates, staff, tick, monkeypatch):
    monkeypatch.setattr("resort.api.webhooks.sender.post", lambda *arguments: None)
    add_example_webhook(staff["manager"])
    arrive()
    tick()
    assert Delivery.objects.values_list("event_type", "attempts").get() == ("stay.checked_in", 0)
