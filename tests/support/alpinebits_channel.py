"""A channel that is mapped to the stand-in AlpineBits portal."""

from ipaddress import ip_network

from reservations.models import RatePlan, RoomType
from resort_channels.adapters import shake_hands
from resort_channels.models import Channel
from resort_channels.sending.going_live import go_live
from resort_core.encrypted_secrets import encrypt
from tests.support.fake_alpinebits import HOTEL_CODE, PASSWORD, USERNAME


def plan_code(plan):
    return f"plan-{plan.pk}"


def alpinebits_channel(portal, settings, *, name="Alps", is_live=True, **columns):
    """Every room type is mapped under its own code, with every plan. Nothing but the handshake is sent."""
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    login = {"url": portal.url, "hotel_code": HOTEL_CODE, "username": USERNAME, "secret": encrypt(PASSWORD)}
    channel = Channel.objects.create(name=name, protocol=Channel.Protocol.ALPINEBITS, **login | columns)
    for room_type in RoomType.objects.all():
        room = channel.room_mappings.create(room_type=room_type, code=room_type.code)
        for plan in RatePlan.objects.all():
            room.rates.create(plan=plan, code=plan_code(plan))
    shake_hands(channel)
    if is_live:
        go_live(channel=channel, user=None)
    return channel
