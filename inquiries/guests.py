import re

from resort_core.text import keyword


def guest_key(*, guest: str, email: str, phone: str) -> str:
    """The most telling of the three. Empty if there is none: strangers are not one guest."""
    return (email.lower() or phone_key(phone) or keyword(phone) or keyword(guest))[:254]


def phone_key(phone: str) -> str:
    """The last digits, as one number is written with and without its country code."""
    digits = re.sub(r"\D", "", phone)
    return digits[-9:] if len(digits) >= 7 else ""
