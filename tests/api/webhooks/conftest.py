from datetime import timedelta
from ipaddress import ip_network

import pytest

from reservations.housekeeping.room_status import set_state
from reservations.models import Room
from resort.api.webhooks import changes, sender
from resort.api.webhooks.event_types import EventType
from tests.support.webhook_receiver import receiver_server


def add(receiver, types=EventType.values, name="Locks"):
    webhook, receiver.secret = changes.add_webhook(name=name, url=receiver.url, types=types, user=None)
    return webhook


def clean(*numbers):
    """One event for each room."""
    for number in numbers:
        set_state(room=Room.objects.get(number=number), state=Room.State.CLEAN, user=None)


def number_in(event):
    return int(event["data"]["room"]["number"])


def numbers_taken(receiver):
    return list(map(number_in, receiver.taken))


@pytest.fixture
def receiver(hotel, settings):
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    with receiver_server() as receiver:
        yield receiver


@pytest.fixture
def webhook(receiver):
    return add(receiver)


@pytest.fixture
def tick(clock, monkeypatch):
    """Lets time pass, and does what the tick and the worker do."""
    # A busy machine must not cut a run short.
    for limit in ("SHARE_SECONDS", "RUN_SECONDS", "ANSWER_SECONDS"):
        monkeypatch.setattr(sender, limit, 60)

    def tick(**span):
        clock.now += timedelta(**span)
        if sender.is_due():
            sender.send_due()

    return tick
