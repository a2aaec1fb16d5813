"""Runs inside an installation: connects it to the stand-in portals, which live in another process."""

import json
from datetime import timedelta
from decimal import Decimal
from ipaddress import ip_network

from django.conf import settings

from reservations.models import RatePlan, RoomType
from reservations.pricing.rate_calendar import edit_calendar
from resort.api.webhooks.changes import add_webhook, send_test
from resort.workflows.portal_bookings import receive
from resort_channels.adapters import shake_hands
from resort_channels.channex.feed import poll
from resort_channels.channex.webhook import secret_of
from resort_channels.models import Channel
from resort_channels.sending.going_live import go_live
from resort_channels.sending.sender import send_due
from resort_core.encrypted_secrets import encrypt
from resort_core.models import Property
from tests.support import fake_alpinebits, fake_channex
from tests.support.channex import mapped_channel
from tests.support.webhook_receiver import receiver_server


def connect(channex_url, alps_url, days_ahead):
    """Channex's ids follow from the names, and AlpineBits gets the names themselves."""
    logins = [
        ("channex", channex_url, fake_channex.PROPERTY, "", fake_channex.KEY),
        (
            "alpinebits",
            alps_url,
            fake_alpinebits.HOTEL_CODE,
            fake_alpinebits.USERNAME,
            fake_alpinebits.PASSWORD,
        ),
    ]
    for protocol, url, hotel_code, username, secret in logins:
        channel = Channel.objects.create(
            name=protocol,
            protocol=protocol,
            url=url,
            hotel_code=hotel_code,
            username=username,
            secret=encrypt(secret),
            days_ahead=days_ahead,
            rounds_each_guest=True,
        )
        is_channex = protocol == "channex"
        for kind in RoomType.objects.all():
            code = fake_channex.id_of(kind.name) if is_channex else kind.name
            room = channel.room_mappings.create(room_type=kind, code=code)
            for plan in RatePlan.objects.all():
                room.rates.create(
                    plan=plan, code=fake_channex.id_of(code, plan.name) if is_channex else plan.name
                )
        shake_hands(channel)
    pk = Channel.objects.get(protocol="channex").pk
    print(json.dumps({"channel": pk, "secret": secret_of(pk)}))


def fill_every_table():
    """A live channel with a rejected night and a booking that needs a look, and a webhook with an event."""
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    arrival = Property.current().business_date + timedelta(5)
    with fake_channex.fake_channex() as channex, receiver_server() as receiver:
        webhook, _ = add_webhook(name="Locks", url=receiver.url, types=["stay.checked_in"], user=None)
        send_test(webhook, user=None)
        channel = mapped_channel(channex)
        channex.rejected_dates.add(arrival)
        go_live(channel=channel, user=None)
        send_due(channel)
        channex.book(channel.room_mappings.get().code, "unknown plan", arrival)
        poll(channel, receive)


def go_live_everywhere():
    for channel in Channel.objects.all():
        go_live(channel=channel, user=None)


def raise_prices(percent, days):
    today = Property.current().business_date
    nights = {"first": today, "last": today + timedelta(days - 1)}
    for plan in RatePlan.objects.filter(parent=None):
        types = RoomType.objects.all()
        edit_calendar(plan=plan, types=types, values={}, change_percent=Decimal(percent), user=None, **nights)
