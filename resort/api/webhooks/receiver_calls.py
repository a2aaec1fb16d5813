"""One signed POST to a receiver, and what came of it. Nothing here touches the database."""

from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from resort.api.webhooks.models import Delivery, Webhook
from resort.api.webhooks.signature import signed_headers
from resort_core.encrypted_secrets import UnreadableSecret, decrypt
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.web import url_fetch

_LARGEST_ANSWER = 10**6
_LONGEST_PAUSE_ASKED = 3600
_BUSY = (429, 502, 503, 504)


class Outcome(NamedTuple):
    # None if the receiver took it. The answer's own text is never kept: it could say anything.
    failure: Refusal | None
    # None if there was no answer.
    status: int | None = None
    retry_after: timedelta = timedelta(0)

    @property
    def is_down_or_busy(self) -> bool:
        return self.status is None or self.status in _BUSY


NO_ANSWER = Outcome(Refusal("fetch_timed_out", "It did not answer in time."))


def check_address(address: str) -> None:
    """What can be told without the network. Each call checks again, after looking up the name."""
    try:
        url = url_fetch.parse_web_address(address)
        if url.auth:
            raise Refusal(
                "webhook_address_with_login",
                "Leave the user name and password out of the address. The signature shows who is calling.",
            )
        host = str(url.host).strip("[]")
        if _is_number(host):
            url_fetch.check_addresses(url, [host], needs_https=True)
        elif url.scheme == "http" and not settings.CALENDAR_NETWORKS:
            raise Refusal("address_without_https", "The address must begin with https://.")
    except Refusal as refusal:
        explained = _with_advice(refusal)
        explained.field = "url"
        raise explained from None


def _is_number(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def _with_advice(refusal: Refusal) -> Refusal:
    if refusal.code not in ("private_address", "address_without_https"):
        return refusal
    return Refusal(
        "webhook_network_not_allowed",
        "{cause} For a receiver in the hotel's own network, whoever runs Resort adds its address to "
        "CALENDAR_NETWORKS.",
        cause=refusal,
    )


def post(webhook: Webhook, delivery: Delivery) -> Outcome:
    if settings.DEMO:
        return Outcome(Refusal("demo_calls_no_receiver", "The demo calls no other program."))
    body = delivery.body.encode()
    try:
        headers = signed_headers(delivery.event_id, int(timezone.now().timestamp()), body, _secrets(webhook))
        reply = url_fetch.call(
            "POST", webhook.url, headers, body, max_bytes=_LARGEST_ANSWER, needs_https=True
        )
    except Refusal as refusal:
        return Outcome(_with_advice(refusal))
    if 200 <= reply.status < 300:
        return Outcome(None, reply.status)
    failure = Refusal(
        "webhook_refused", "{meaning} (status {status}).", meaning=_meaning(reply.status), status=reply.status
    )
    return Outcome(failure, reply.status, _pause_asked(reply.headers.get("Retry-After", "")))


def _secrets(webhook: Webhook) -> list[str]:
    try:
        found = [decrypt(webhook.secret)]
    except UnreadableSecret:
        raise Refusal(
            "webhook_secret_unreadable",
            "Its secret cannot be read, because this installation's SECRET_KEY has changed. "
            "Make a new secret.",
        ) from None
    if webhook.former_secret_until and webhook.former_secret_until > timezone.now():
        # It may have been replaced for that very reason.
        with suppress(UnreadableSecret):
            found.append(decrypt(webhook.former_secret))
    return found


def _meaning(status: int) -> Phrase:
    if 300 <= status < 400:
        return Phrase("It redirects, and Resort does not follow. Enter the final address")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Phrase("It does not let Resort in. Check that it has the current secret")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.GONE):
        return Phrase("It takes no events at this address")
    if status in _BUSY:
        return Phrase("It is busy or down")
    return Phrase("It had an error of its own") if status >= 500 else Phrase("It refused the event")


def _pause_asked(header: str) -> timedelta:
    """The header may also hold a date, for which the usual pause stands."""
    seconds = int(header[:9]) if header.isdecimal() else 0
    return timedelta(seconds=min(seconds, _LONGEST_PAUSE_ASKED))
