"""What a request says about the people who would come."""

import re

from resort.core.text import keyword

MAX_CHILDREN = 30


def guest_key(*, guest: str, email: str, phone: str) -> str:
    """The most telling of the three. Empty if there is none: strangers are not one guest."""
    return (email.lower() or keyword(phone) or keyword(guest))[:254]


def parse_ages(text: str) -> list[int]:
    ages = re.split(r"\s*(?:[,;|/+&]|\band\b|\s)\s*", text.strip("[]() ")) if text.strip("[]() ") else []
    if len(ages) > MAX_CHILDREN or not all(
        age.isdecimal() and len(age) < 3 and int(age) < 18 for age in ages
    ):
        raise ValueError(f"is not a list of up to {MAX_CHILDREN} ages from 0 to 17, such as “4, 11”")
    return [int(age) for age in ages]
