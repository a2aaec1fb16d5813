"""Calling a portal over HTTP."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field

import urllib3

from resort_channels.alpinebits import messages, protocol
from resort_channels.alpinebits.guest_requests import GuestRequest, guest_requests_in
from resort_channels.alpinebits.handshake import Agreement, agreement_in
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.web import url_fetch


class UnreadableAnswer(Refusal):
    def __init__(self, cause: Refusal, answer: bytes) -> None:
        super().__init__("alpinebits_answer_unreadable", "{cause}", cause=cause)
        self.answer = answer

    @property
    def may_hold_a_request(self) -> bool:
        return b"HotelReservation" in self.answer


class _Declined(Refusal):
    """The portal has answered with an error, and not about the login."""


@dataclass(frozen=True)
class Client:
    url: str
    username: str
    password: str = field(repr=False)

    def shake_hands(self) -> Agreement:
        """A portal may turn the handshake down for the version in its header alone, so each is tried."""
        first_answer = None
        for version in protocol.VERSIONS:
            try:
                reply = self._post(version, protocol.PING, messages.ping())
                answer = _without_errors(_parsed(reply.body, "OTA_PingRS"))
            except _Declined as declined:
                first_answer = first_answer or declined
                continue
            encodings = reply.headers.get("X-AlpineBits-Server-Accept-Encoding", "")
            agreement = agreement_in(answer, takes_gzip="gzip" in encodings.lower())
            if agreement.is_of_use:
                return agreement
        raise Refusal(
            "alpinebits_no_common_version",
            "The portal offers GuestRequests, FreeRooms or RatePlans in none of the versions {versions}. "
            "{answer}",
            versions=protocol.VERSIONS,
            answer=first_answer or "",
        )

    def guest_requests(self, version: str, hotel_code: str) -> list[GuestRequest]:
        """The portal hands each over again and again, until it is acknowledged."""
        answer = self._ask(version, protocol.READ, messages.read_request(hotel_code), "OTA_ResRetrieveRS")
        return guest_requests_in(answer)

    def acknowledge(self, version: str, receipts: Sequence[messages.Receipt]) -> None:
        self._ask(version, protocol.REPORT, messages.report(receipts), "OTA_NotifReportRS")

    def notify(self, version: str, action: str, message: bytes, *, compressed: bool) -> protocol.Element:
        """Returns the answer, whatever errors are in it."""
        reply = self._post(version, action, message, compressed=compressed)
        return _parsed(reply.body, action.partition(":")[0] + "RS")

    def _ask(self, version: str, action: str, message: bytes, expected: str) -> protocol.Element:
        return _without_errors(_parsed(self._post(version, action, message).body, expected))

    def _post(
        self, version: str, action: str, message: bytes, *, compressed: bool = False
    ) -> url_fetch.Reply:
        body, content_type = urllib3.encode_multipart_formdata({"action": action, "request": message})
        login = f"{self.username}:{self.password}"
        headers = urllib3.make_headers(basic_auth=login, basic_auth_encoding="utf-8") | {
            "Content-Type": content_type,
            protocol.VERSION_HEADER: version,
            "X-AlpineBits-ClientID": "Resort",
        }
        if compressed:
            body = gzip.compress(body, compresslevel=6)
            headers["Content-Encoding"] = "gzip"
        reply = url_fetch.call("POST", self.url, headers, body, max_bytes=protocol.MAX_BYTES)
        status = reply.status
        is_error = reply.body.startswith(b"ERROR:")
        if status == 200 and not is_error:
            return reply
        # A portal may quote the login, and what it says is stored and shown.
        text = reply.body.replace(self.password.encode(), b"...") if self.password else reply.body
        said = protocol.readable(text[:2000])[:200] if is_error else ""
        cause = Phrase("The portal answered with status {status}. {said}", status=status, said=said)
        # Trying a wrong login with one version after another would get it locked.
        if status in (401, 403):
            raise Refusal(
                "alpinebits_login_refused", "Check the username and the password. {cause}", cause=cause
            )
        # No other version would fare better.
        if status in (502, 503, 504):
            raise Refusal(
                "alpinebits_portal_down", "The portal is out of service (status {status}).", status=status
            )
        raise _Declined("alpinebits_http_error", "{cause}", cause=cause)


def _parsed(answer: bytes, expected: str) -> protocol.Element:
    try:
        return protocol.parse(answer, expected)
    except Refusal as refusal:
        raise UnreadableAnswer(refusal, answer) from None


def _without_errors(root: protocol.Element) -> protocol.Element:
    errors = protocol.errors_in(root)
    if errors:
        raise _Declined("alpinebits_portal_errors", "The portal says: {errors}", errors=errors)
    return root
