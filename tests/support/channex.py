"""A channel that is mapped to the stand-in for Channex."""

from ipaddress import ip_network

import pytest

from reservations.models import RatePlan, RoomType
from resort_channels.adapters import shake_hands
from resort_channels.models import Channel
from resort_core.encrypted_secrets import encrypt
from tests.support.fake_channex import KEY, PROPERTY, fake_channex, id_of


@pytest.fixture
def channex(clock, settings):
    """The stand-in, on the product's clock."""
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    with fake_channex(lambda: clock.now) as stand_in:
        yield stand_in


def room_id(code="DBL"):
    return id_of(RoomType.objects.get(code=code).name)


def plan_id(code="DBL", plan=None):
    return id_of(room_id(code), (plan or RatePlan.objects.earliest("id")).name)


def copy_hotel(channex, **plan_attributes):
    """Gives the stand-in every room type and plan, under the same names. Returns the pairs."""
    pairs = [(kind, plan) for kind in RoomType.objects.all() for plan in RatePlan.objects.order_by("id")]
    for kind, plan in pairs:
        usual = {"occupancies": range(1, (kind.max_adults or kind.max_guests) + 1)}
        channex.add_plan(channex.add_room(kind.name), plan.name, **usual | plan_attributes)
    return pairs


def mapped_channel(channex, *, plan_attributes=None, **fields):
    """Every room type and plan is mapped and the handshake is made. It is not live yet."""
    usual = {"name": "Channex", "url": channex.url, "hotel_code": PROPERTY, "days_ahead": 30}
    channel = Channel.objects.create(protocol=Channel.Protocol.CHANNEX, secret=encrypt(KEY), **usual | fields)
    for kind, plan in copy_hotel(channex, **plan_attributes or {}):
        room, _ = channel.room_mappings.get_or_create(room_type=kind, code=id_of(kind.name))
        room.rates.create(plan=plan, code=id_of(room.code, plan.name))
    shake_hands(channel)
    channel.refresh_from_db()
    return channel
