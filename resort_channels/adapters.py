"""Which adapter speaks to a channel, and its handshake."""

from collections.abc import Callable

from django.conf import settings
from django.db.models import F

from resort_channels.alpinebits.adapter import AlpineBits
from resort_channels.channex.adapter import Channex
from resort_channels.models import Channel
from resort_channels.sending.adapter import Adapter, Connection
from resort_channels.simulated_portal import SimulatedPortal
from resort_core.encrypted_secrets import decrypt, is_readable
from resort_core.models import Property
from resort_core.refusals import Refusal

ADAPTERS: dict[str, Callable[[Connection], Adapter]] = {
    Channel.Protocol.ALPINEBITS: AlpineBits,
    Channel.Protocol.CHANNEX: Channex,
    Channel.Protocol.SIMULATED: SimulatedPortal,
}


def connection_of(channel: Channel) -> Connection:
    if settings.DEMO and channel.protocol != Channel.Protocol.SIMULATED:
        raise Refusal("demo_calls_no_portal", "The demo connects to no real portal.")
    secret = decrypt(channel.secret)
    currency = Property.current().currency
    return Connection(channel.url, channel.hotel_code, channel.username, secret, channel.agreed, currency)


def channels_with_unreadable_secret() -> list[Channel]:
    return [channel for channel in Channel.objects.all() if not is_readable(channel.secret)]


def adapter_for(channel: Channel) -> Adapter:
    return ADAPTERS[channel.protocol](connection_of(channel))


def offline_adapter(channel: Channel) -> Adapter:
    """For asking what was agreed, which works even if the secret cannot be read. It has no address."""
    return ADAPTERS[channel.protocol](Connection("", channel.hotel_code, "", "", channel.agreed))


def shake_hands(channel: Channel) -> Adapter:
    """Calls the portal, so no lock may be held. Returns an adapter that knows what was agreed."""
    agreed = adapter_for(channel).handshake()
    if agreed != channel.agreed:
        # Staff may have entered another address meanwhile, for which this does not hold.
        same = Channel.objects.filter(pk=channel.pk, url=channel.url, hotel_code=channel.hotel_code)
        same.update(agreed=agreed, setup_stamp=F("setup_stamp") + 1)
        channel.agreed = agreed
    return adapter_for(channel)
