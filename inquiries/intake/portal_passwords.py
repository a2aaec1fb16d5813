"""Saving a portal with its password: the one that Resort polls with, or the one made for a push."""

import secrets
from hashlib import sha256
from urllib.parse import urlsplit

from django.utils.crypto import constant_time_compare

from inquiries.models import Portal
from resort_channels.alpinebits.push import Login
from resort_core import audit
from resort_core.audit_events import Saved
from resort_core.models import User
from resort_core.refusals import Refusal


def why_not_poll(url: str, *, stored_url: str, password: str) -> list[Refusal]:
    """Every reason not to take this address, so that a form can show them at once."""
    address = urlsplit(url)
    if not address.netloc:
        return []
    refusals = []
    is_private = address.scheme == "https" or (address.scheme, address.hostname) == ("http", "127.0.0.1")
    if not is_private:
        refusals.append(
            Refusal(
                "portal_address_not_https",
                "It must begin with https://, or the password would travel in the open.",
                field="url",
            )
        )
    # A stored password must not be sent to another address than it was given for.
    if url != stored_url and not password:
        refusals.append(
            Refusal("portal_password_needed", "Enter the password for this address.", field="password")
        )
    return refusals


def save_portal(portal: Portal, *, password: str, renews_push_password: bool, user: User) -> str:
    """`password` is for polling, and empty keeps the old one. Returns the push password if it is new.

    A portal that begins to push gets one unasked.
    """
    stored_url = Portal.objects.filter(pk=portal.pk).values_list("url", flat=True).first()
    if refusals := why_not_poll(portal.url, stored_url=stored_url or "", password=password):
        raise refusals[0]
    has_pushed_before = stored_url == ""
    made = ""
    if portal.url:
        portal.secret = password or portal.secret
    elif renews_push_password or not has_pushed_before:
        made = secrets.token_urlsafe(24)
        portal.secret = _digest(made)
    # What was known of the portal may no longer hold, so it is asked afresh.
    portal.version = ""
    portal.failure = None
    portal.contacted_at = None
    portal.save()
    audit.record(portal, Saved(), user=user)
    return made


def pushing_portal(login: Login) -> Portal | None:
    digest = _digest(login.password)
    named = Portal.objects.filter(url="", is_active=True, username=login.username)
    return next((portal for portal in named if constant_time_compare(portal.secret, digest)), None)


def _digest(push_password: str) -> str:
    """It is random enough that a fast hash protects it."""
    return sha256(push_password.encode()).hexdigest()
