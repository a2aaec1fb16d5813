"""Saving a channel's connection, and trying it."""

from django.db.models import F

from reservations.lock import locked_hotel
from resort_channels.adapters import shake_hands
from resort_channels.alpinebits.push import Login
from resort_channels.connection.push_login import make_push_login
from resort_channels.connection.rules import ConnectionDetails, why_not_save
from resort_channels.models import Channel
from resort_channels.sending.grid import Topic
from resort_channels.sending.pacing import cut_back_off_short
from resort_core import audit
from resort_core.audit_events import Added, FieldsChanged
from resort_core.encrypted_secrets import encrypt
from resort_core.models import User
from resort_core.refusals import Refusal

# By the names under which the trail tells of a change.
_ENTERED = {
    "name": "name",
    "is_active": "in use",
    "url": "address",
    "hotel_code": "hotel code",
    "username": "username",
    "secret": "password or key",
    "push_hash": "login for sending to Resort",
}


def save_channel(
    *, channel: Channel, details: ConnectionDetails, user: User | None, renews_push_password: bool = False
) -> Login | None:
    """A new `channel` needs only its protocol. Returns the push login if one was made: it is not kept.

    It calls nobody. `try_connection` does, once this is committed.
    """
    with locked_hotel():
        if channel.pk:
            channel.refresh_from_db(from_queryset=Channel.objects.select_for_update())
        refusals = why_not_save(channel, details)
        if refusals:
            raise refusals[0]
        before = dict(vars(channel))
        is_moved = details.leads_elsewhere_than(channel)
        _enter(channel, details)
        login = None
        if details.accepts_pushes and (renews_push_password or not channel.accepts_pushes):
            login = make_push_login(channel)
        changed = [label for name, label in _ENTERED.items() if getattr(channel, name) != before[name]]
        if not channel.pk:
            channel.save()
            audit.record(channel, Added(), user=user)
        elif changed:
            _store_change(channel, is_moved=is_moved)
            audit.record(channel, FieldsChanged(changed), user=user)
        return login


def try_connection(*, channel: Channel) -> list[Topic]:
    """What the portal takes. It is called, so no lock may be held. A failure is noted, and raised."""
    try:
        adapter = shake_hands(channel)
    except Refusal as refusal:
        channel.note_contact(refusal)
        raise
    channel.note_contact(None)
    return adapter.topics()


def _enter(channel: Channel, details: ConnectionDetails) -> None:
    channel.name = details.name
    channel.is_active = details.is_active
    channel.hotel_code = details.hotel_code
    channel.url = details.url
    channel.username = details.username if details.url else ""
    if details.secret or not details.url:
        channel.secret = encrypt(details.secret)
    if not details.accepts_pushes:
        channel.push_hash = ""


def _store_change(channel: Channel, *, is_moved: bool) -> None:
    channel.save(update_fields=[*_ENTERED, "push_username"])
    row = Channel.objects.filter(pk=channel.pk)
    row.update(setup_stamp=F("setup_stamp") + 1, push_failure=None)
    if is_moved:
        # Nothing that the old address has said or confirmed holds for the new one.
        row.update(agreed={})
    if is_moved or not channel.is_active:
        row.update(state=Channel.State.NOT_LIVE, contacted_at=None, failure=None, failing_since=None)
        channel.topics.all().delete()
    cut_back_off_short(channel.topics.all())
    channel.refresh_from_db()
