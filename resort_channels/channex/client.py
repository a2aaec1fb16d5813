"""Calls to Channex's JSON API, and its errors in plain words."""

from collections.abc import Iterator
from typing import Any, TypeVar
from urllib.parse import urlencode

import msgspec

from resort_channels.sending.adapter import Connection
from resort_core.card_numbers import typed_text
from resort_core.refusals import Refusal
from resort_core.web import url_fetch

_MAX_ANSWER_BYTES = 50_000_000
_PAGE_SIZE = 100
_MOST_PAGES = 500
_LONGEST_REMARK = 300
_Read = TypeVar("_Read")

# The query's parameters, such as {"filter[date][gte]": "2027-01-01"}.
Query = dict[str, object]


class NotFound(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "channex_not_found", "Channex does not find this. Check the address and the property's id."
        )


class _KeyRefused(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "channex_key_refused",
            "Channex does not accept the API key for this property. "
            "Its staging system and its live system each have keys of their own.",
        )


class UnreadableAnswer(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "channex_answer_unreadable",
            "The answer is not one that Channex gives. Check the address, which ends in /api/v1.",
        )


class _Count(msgspec.Struct):
    total: int


class Page(msgspec.Struct):
    data: list[Any]
    meta: _Count


class Client:
    def __init__(self, connection: Connection) -> None:
        self.property_id = connection.hotel_code
        self._url = connection.url
        self._key = connection.secret

    def get(self, path: str, query: Query, as_type: type[_Read]) -> _Read:
        query = {"filter[property_id]": self.property_id} | query
        return self.call("GET", f"{path}?{urlencode(query)}", None, as_type)

    def page(self, path: str, query: Query, number: int) -> Page:
        return self.get(path, query | {"pagination[page]": number, "pagination[limit]": _PAGE_SIZE}, Page)

    def all_pages(self, path: str, query: Query) -> Iterator[Any]:
        """It goes by the total, because a page may be shorter than was asked for."""
        count = 0
        for number in range(1, _MOST_PAGES + 1):
            page = self.page(path, query, number)
            yield from page.data
            count += len(page.data)
            if not page.data or count >= page.meta.total:
                return
        raise Refusal("channex_list_too_long", "Channex's list has over {most} pages.", most=_MOST_PAGES)

    def call(self, method: str, path: str, body: bytes | None, as_type: type[_Read]) -> _Read:
        if not (self._key.isascii() and self._key.isprintable()):
            raise _KeyRefused
        headers = {"user-api-key": self._key, "Content-Type": "application/json"}
        try:
            reply = url_fetch.call(method, self._url + path, headers, body, max_bytes=_MAX_ANSWER_BYTES)
        except Refusal as cause:
            raise Refusal("channex_call_failed", "The call to Channex failed. {cause}", cause=cause) from None
        if reply.status not in (200, 201):
            raise self._error(reply)
        try:
            return msgspec.json.decode(reply.body, type=as_type)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise UnreadableAnswer from None

    def quoted(self, said: object) -> str:
        """Channex's own words, for one line. A server may echo the request, and with it the key."""
        text = _flattened(said)
        if self._key:
            text = text.replace(self._key, "•••")
        return typed_text(text[:_LONGEST_REMARK])

    def _error(self, reply: url_fetch.Reply) -> Refusal:
        if reply.status in (401, 403):
            return _KeyRefused()
        if reply.status == 404:
            return NotFound()
        if reply.status == 429:
            return Refusal("channex_too_many_calls", "Channex has had too many calls, and asks for a pause.")
        if reply.status >= 500:
            return Refusal(
                "channex_fault", "Channex has a fault of its own (status {status}).", status=reply.status
            )
        try:
            errors = msgspec.json.decode(reply.body)["errors"]
            said = self.quoted([errors.get("title"), errors.get("details")])
        except (ValueError, LookupError, TypeError, AttributeError):
            said = ""
        return Refusal(
            "channex_call_declined",
            "Channex turned the call down (status {status}). {said}",
            status=reply.status,
            said=said,
        )


def _flattened(said: object) -> str:
    """Details come as a text, a list of texts, or lists by field."""
    if isinstance(said, dict):
        return "; ".join(f"{name} {_flattened(part)}" for name, part in said.items())
    if isinstance(said, list):
        return ", ".join(_flattened(part) for part in said if part)
    return str(said)
