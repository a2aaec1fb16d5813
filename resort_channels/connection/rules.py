"""What is refused in a channel's connection."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q

from resort_channels.models import Channel
from resort_channels.sending.grid import Topic
from resort_core.refusals import Refusal
from resort_core.web.url_fetch import parse_web_address


@dataclass(frozen=True, kw_only=True)
class ConnectionDetails:
    name: str
    hotel_code: str
    url: str = ""
    username: str = ""
    # The password or API key. Empty keeps the stored one.
    secret: str = field(default="", repr=False)
    accepts_pushes: bool = False
    is_active: bool = True

    def leads_elsewhere_than(self, channel: Channel) -> bool:
        return (self.url, self.hotel_code) != (channel.url, channel.hotel_code)


def why_not_save(stored: Channel, details: ConnectionDetails) -> list[Refusal]:
    """Every reason, so that a form can show them at once. `stored` is unsaved for a new channel."""
    return [
        *_about_address(details),
        *_about_login(stored, details),
        *_about_selling(stored, details),
        *_about_others(stored, details),
    ]


def _about_address(details: ConnectionDetails) -> Iterator[Refusal]:
    if not details.url:
        if not details.accepts_pushes and details.is_active:
            yield Refusal(
                "channel_without_connection",
                "Enter the portal's address, or let the portal send to Resort.",
                field="url",
            )
        return
    try:
        address = parse_web_address(details.url)
    except Refusal as refusal:
        refusal.field = "url"
        yield refusal
        return
    if address.scheme != "https" and address.host != "127.0.0.1":
        yield Refusal(
            "portal_address_not_https",
            "It must begin with https://, or the password would travel in the open.",
            field="url",
        )
    if address.auth:
        yield Refusal(
            "channel_address_with_login",
            "Leave the login out of the address, where it would be stored and shown unencrypted.",
            field="url",
        )


def _about_login(stored: Channel, details: ConnectionDetails) -> Iterator[Refusal]:
    is_channex = stored.protocol == Channel.Protocol.CHANNEX
    if not details.url:
        if details.secret:
            yield Refusal(
                "channel_secret_without_address", "Enter the address that the password is for.", field="url"
            )
        return
    if not is_channex and not details.username:
        yield Refusal("channel_username_needed", "Enter the username for this address.", field="username")
    # A stored secret must not be sent to another address than it was given for.
    if not details.secret and (details.url != stored.url or not stored.secret):
        if is_channex:
            yield Refusal("channel_key_needed", "Enter the API key for this system.", field="secret")
        else:
            yield Refusal("portal_password_needed", "Enter the password for this address.", field="secret")
    # It travels in a header.
    if is_channex and not (details.secret.isascii() and details.secret.isprintable()):
        yield Refusal(
            "channel_key_malformed", "This has characters that no API key has. Copy it again.", field="secret"
        )


def _about_selling(stored: Channel, details: ConnectionDetails) -> Iterator[Refusal]:
    if stored.state == Channel.State.NOT_LIVE:
        return
    if stored.state == Channel.State.CLOSED:
        is_leaving = details.leads_elsewhere_than(stored) or not details.is_active
        if is_leaving and _is_still_closing(stored):
            yield Refusal(
                "channel_still_closing",
                "The portal has not heard yet that selling has ended. Try again in a minute.",
            )
        return
    if details.leads_elsewhere_than(stored):
        yield Refusal(
            "channel_moved_while_selling",
            "Your rooms are on sale under the present address and code, and would stay so. "
            "End selling on the channel's page before you change either.",
        )
    if not details.is_active:
        yield Refusal(
            "channel_unused_while_selling",
            "Your rooms are on sale there, so its bookings must come in. End selling first.",
            field="is_active",
        )


def _is_still_closing(channel: Channel) -> bool:
    """Nobody waits for a portal that fails or declines, as it may be gone for good."""
    states = channel.topics.exclude(topic=Topic.ROOMS)
    is_stuck = channel.topics.filter(Q(failures__gt=0) | Q(rejections__isnull=False)).exists()
    return states.exclude(confirmed=[]).exists() and not is_stuck


def _about_others(stored: Channel, details: ConnectionDetails) -> Iterator[Refusal]:
    for other in Channel.objects.exclude(pk=stored.pk):
        if other.name.casefold() == details.name.casefold() and details.name != stored.name:
            yield Refusal("channel_name_taken", "Another channel has this name.", field="name")
        is_same = _place(other.url, other.hotel_code) == _place(details.url, details.hotel_code)
        # A pair that is stored already can still be renamed, or put out of use.
        if is_same and details.url and details.leads_elsewhere_than(stored):
            yield Refusal(
                "channel_connected_already",
                "{other} has this address and code already. Two channels would book each stay twice.",
                other=other.name,
                field="hotel_code",
            )


def _place(url: str, hotel_code: str) -> tuple[str, str]:
    return url.lower().rstrip("/"), hotel_code
