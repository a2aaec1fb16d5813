"""The login with which an AlpineBits portal pushes. Resort makes it, and keeps only the password's hash."""

import secrets
from hashlib import sha256

from django.utils.crypto import constant_time_compare
from django.utils.text import slugify

from resort_channels.alpinebits.push import Login
from resort_channels.models import Channel


def make_push_login(channel: Channel) -> Login:
    """A further password keeps the username. The channel is not saved."""
    password = secrets.token_urlsafe(24)
    channel.push_username = channel.push_username or slugify(channel.name) or "portal"
    channel.push_hash = _digest(password)
    return Login(channel.push_username, password)


def pushing_channel(login: Login) -> Channel | None:
    digest = _digest(login.password)
    named = Channel.objects.filter(is_active=True, push_username=login.username)
    return next((channel for channel in named if constant_time_compare(channel.push_hash, digest)), None)


def _digest(password: str) -> str:
    """It is random enough that a fast hash protects it."""
    return sha256(password.encode()).hexdigest()
