"""Taking apart the HTTP request in which a portal pushes a message."""

import base64
import email
from typing import NamedTuple
from urllib.parse import parse_qsl

from resort_channels.alpinebits import protocol
from resort_core.refusals import Refusal

# The message, and the form around it.
MAX_BODY = protocol.MAX_BYTES + 10_000


class Login(NamedTuple):
    username: str
    password: str


class Push(NamedTuple):
    action: str
    message: bytes
    version: str


def too_large() -> Refusal:
    return Refusal(
        "portal_push_too_large",
        "The message is over the limit of {megabytes} MB.",
        megabytes=protocol.MAX_BYTES // 10**6,
    )


def login_in(authorization: str) -> Login | None:
    scheme, _, encoded = authorization.partition(" ")
    try:
        username, _, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return None
    return Login(username, password) if scheme.lower() == "basic" and username.isprintable() else None


def push_in(body: bytes, content_type: str, version: str) -> Push:
    fields = _form_fields(body, content_type)
    action = fields.get("action", b"").decode(errors="replace")
    return Push(action, fields.get("request", b""), version)


def _form_fields(body: bytes, content_type: str) -> dict[str, bytes]:
    """Django's parser would limit a field's size, recode it, and put a large file with its cards on disk."""
    if not content_type.strip().lower().startswith("multipart/form-data"):
        # Latin-1 maps each byte to itself.
        pairs = parse_qsl(body.decode("latin-1"), encoding="latin-1")
        return {name: value.encode("latin-1") for name, value in pairs}
    head = f"Content-Type: {content_type}\r\n\r\n".encode(errors="replace")
    fields = {}
    for part in email.message_from_bytes(head + body).walk():
        data = part.get_payload(decode=True)
        if isinstance(data, bytes):
            fields[str(part.get_param("name", header="content-disposition"))] = data
    return fields
