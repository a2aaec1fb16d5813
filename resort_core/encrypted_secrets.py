"""Passwords and keys that Resort must use again, and so cannot hash.

They are encrypted under SECRET_KEY, which is in neither the database nor a backup.
"""

from base64 import urlsafe_b64encode
from typing import TYPE_CHECKING

from django.utils.crypto import salted_hmac

from resort_core.refusals import Refusal

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class UnreadableSecret(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "secret_unreadable",
            "The stored password or key cannot be read, because this installation's SECRET_KEY has changed. "
            "Enter it again.",
        )


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode() if secret else ""


def decrypt(stored: str) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher().decrypt(stored).decode() if stored else ""
    except InvalidToken:
        raise UnreadableSecret from None


def is_readable(stored: str) -> bool:
    try:
        decrypt(stored)
    except UnreadableSecret:
        return False
    return True


def _cipher() -> "Fernet":
    """A hotel without secrets never loads the library."""
    from cryptography.fernet import Fernet

    key = salted_hmac("resort.encrypted_secrets", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
