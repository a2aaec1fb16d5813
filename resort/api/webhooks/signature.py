"""Secrets and signatures by the Standard Webhooks specification, in its symmetric scheme."""

import hmac
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signed_headers(event_id: str, timestamp: int, body: bytes, keys: Iterable[str]) -> dict[str, str]:
    """There is one signature for each of the secrets in `keys`."""
    content = f"{event_id}.{timestamp}.".encode() + body
    digests = [hmac.digest(b64decode(key.removeprefix(_PREFIX)), content, "sha256") for key in keys]
    return {
        "Content-Type": "application/json",
        "webhook-id": event_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": " ".join(f"v1,{b64encode(digest).decode()}" for digest in digests),
    }
