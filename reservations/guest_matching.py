"""When two names, e-mail addresses or phone numbers are the same, and which profiles have them.

Nothing else compares these. A caller chooses how much proof it needs: strangers share a name, and a family
shares an address and a phone. The functions that take no model make no query.

A phone number without a country code is read as one of `country`: the guest's, or else the hotel's.
"""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeVar

import phonenumbers
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Lower
from django.db.models.lookups import In

from reservations.models import Company, Guest
from resort_core.text import fold, keyword

_Profile = TypeVar("_Profile", Guest, Company)

_BETWEEN_WORDS = re.compile(r"[\s,.;:!?*/&+()_'’`´\"“”–-]+")
# The first number in a field that may also say "mobile", which the library would dial on a keypad.
_NUMBER = re.compile(r"\+?[\s(]*\d[\d\s()./–-]*")
# A shorter number is an extension or a slip, and identifies nobody.
_FEWEST_DIGITS = 7
# Numbers that end in so many of the same digits are one, whatever stands before them.
_DISTINCTIVE_DIGITS = 9


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """Equal for the same words in any order, whatever their capitals, accents and punctuation."""
    words = _BETWEEN_WORDS.split(fold(name))
    return " ".join(sorted(filter(None, words)))


def is_same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def is_full_name(name: str) -> bool:
    """More than a surname, even a double one."""
    return len(_name_parts(name)) > 1


def is_same_but_for_middle_names(one: str, other: str) -> bool:
    has_full_names = is_full_name(one) and is_full_name(other)
    return is_same_name(one, other) or (has_full_names and is_part_of_same_name(one, other))


def is_part_of_same_name(one: str, other: str) -> bool:
    """The weakest proof: one of the two may be only the surname."""
    shorter, longer = sorted([_name_parts(one), _name_parts(other)], key=len)
    return bool(shorter) and shorter <= longer


def name_likeness(one: str, other: str) -> float:
    """From 0 to 1, for telling a misspelt name from another one."""
    return SequenceMatcher(None, name_key(one), name_key(other)).ratio()


def _name_parts(name: str) -> set[str]:
    """Hans-Peter is one part, so that he does not pass for Hans."""
    parts = name.replace(",", " ").split()
    return set(map(name_key, parts)) - {""}


def email_key(email: str) -> str:
    return email.lower()


def is_same_email(one: str, other: str) -> bool:
    """Two people without an address do not share one."""
    return bool(one) and email_key(one) == email_key(other)


def phone_key(phone: str, country: str) -> str:
    """The national number's digits, without leading zeros. Empty for what is no phone number.

    The country code is left out, because a foreign guest's number often comes without it.
    """
    number = _parsed(phone, country)
    return str(number.national_number) if number else ""


def phone_endings(phone: str, country: str) -> set[str]:
    """The weakest proof, for erasure, which must miss nothing: the number's last digits, and the field's.

    The two differ where the field holds a second number, or one that `phonenumbers` cannot read.
    """
    candidates = [phone_key(phone, country), re.sub(r"\D", "", phone)]
    return {digits[-_DISTINCTIVE_DIGITS:] for digits in candidates if len(digits) >= _FEWEST_DIGITS}


def is_same_phone(one: str, other: str, country: str) -> bool:
    """What is no phone number, such as an extension, is the same only if it reads the same."""
    first = _parsed(one, country)
    second = _parsed(other, country)
    if not (first and second):
        return bool(keyword(one)) and keyword(one) == keyword(other)
    if _has_country_code(first) and _has_country_code(second):
        return (first.country_code, first.national_number) == (second.country_code, second.national_number)
    return _are_keys_of_one_phone(str(first.national_number), str(second.national_number))


def _are_keys_of_one_phone(one: str, other: str) -> bool:
    """A spreadsheet drops the plus, and the country code then passes for part of the national number."""
    shorter, longer = sorted([one, other], key=len)
    return one == other or (len(shorter) >= _DISTINCTIVE_DIGITS and longer.endswith(shorter))


def _has_country_code(number: phonenumbers.PhoneNumber) -> bool:
    return number.country_code_source != phonenumbers.CountryCodeSource.FROM_DEFAULT_COUNTRY


@lru_cache(maxsize=20_000)
def _parsed(phone: str, country: str) -> phonenumbers.PhoneNumber | None:
    found = _NUMBER.search(phone)
    if not found:
        return None
    written = found[0]
    before_slash = written.partition("/")[0]
    # A slash follows an area code, or stands between two numbers.
    if sum(map(str.isdecimal, before_slash)) > _DISTINCTIVE_DIGITS:
        written = before_slash
    # Staff write 00 for the plus, also for a guest whose own country dials abroad otherwise.
    written = re.sub(r"^[\s(]*00", "+", written)
    try:
        number = phonenumbers.parse(written, country, keep_raw_input=True)
    except phonenumbers.NumberParseException:
        return None
    return number if len(str(number.national_number)) >= _FEWEST_DIGITS else None


def contact_key(*, name: str, email: str, phone: str, country: str) -> str:
    """The most telling of the three. Empty if there is none: strangers are not one guest.

    Inquiries store it, so a change to it needs a migration.
    """
    key = email_key(email) or phone_key(phone, country) or keyword(phone) or keyword(name)
    return key[:254]


def verbatim_key(name: str, email: str, phone: str, language: str) -> tuple[str, ...]:
    """The strictest proof, for an import, which would take any other spelling for a change to the profile.

    Empty without an address or a number: a name alone identifies nobody.
    """
    return (name, email, phone, language) if email or phone else ()


def has_email(emails: Iterable[str], field: str = "email") -> Q:
    """For the rows of any table that have one of these addresses."""
    keys = sorted({email_key(email) for email in emails if email})
    return Q(In(Lower(field), keys)) if keys else Q(pk__in=[])


def has_phone(model: type[Model], keys: Collection[str], hotel_country: str) -> Q:
    """For the rows with one of these `phone_key`s, in a table that has `phone` and `country`."""
    keys = set(keys) - {""}
    if not keys:
        return Q(pk__in=[])
    ids = []
    for pk, phone, country in _rows_with_last_digits(model, keys):
        stored_key = phone_key(phone, country or hotel_country)
        if any(_are_keys_of_one_phone(stored_key, key) for key in keys):
            ids.append(pk)
    return Q(pk__in=ids)


def has_phone_ending(model: type[Model], endings: set[str], hotel_country: str) -> Q:
    """As `has_phone`, for the rows that share one of these `phone_endings`."""
    if not endings:
        return Q(pk__in=[])
    rows = _rows_with_last_digits(model, endings)
    ids = [pk for pk, phone, country in rows if endings & phone_endings(phone, country or hotel_country)]
    return Q(pk__in=ids)


def _rows_with_last_digits(model: type[Model], keys: Iterable[str]) -> Iterable[tuple[int, str, str]]:
    """Parsing is slow, so the database first finds the numbers that can match."""
    patterns = sorted("[^0-9]*".join(key[-_FEWEST_DIGITS:]) for key in keys)
    rows = model._default_manager.exclude(phone="").filter(phone__regex="|".join(patterns))
    return rows.values_list("pk", "phone", "country")


def may_have_name(names: Iterable[str]) -> Q:
    """For the profiles with one of these names, surname first or last. It is answered from an index."""
    spellings = set()
    for name in names:
        spellings.add(fold(name))
        words = fold(name).replace(",", " ").split()
        for turn in range(len(words)):
            spellings.add(" ".join(words[turn:] + words[:turn]))
    # A word processor curls the apostrophe in D'Angelo.
    straight = {spelling.replace("’", "'") for spelling in spellings}
    curled = {spelling.replace("'", "’") for spelling in spellings}
    return Q(search_name__in=(spellings | straight | curled) - {""})


def guests_with_email(*emails: str) -> QuerySet[Guest]:
    """The oldest first."""
    return Guest.objects.filter(has_email(emails)).order_by("id")


def guest_with_email_and_name(email: str, name: str) -> Guest | None:
    """The oldest such profile. Enough proof for somebody who has read mail to that address."""
    return next((guest for guest in guests_with_email(email) if is_same_name(guest.name, name)), None)


def likely_duplicates(profile: _Profile, hotel_country: str) -> QuerySet[_Profile]:
    """Others with its name, address or number. Only a person can tell whether they are the same."""
    model = type(profile)
    alike = may_have_name([profile.name]) | has_email([profile.email])
    if profile.phone:
        key = phone_key(profile.phone, profile.country or hotel_country)
        alike |= Q(phone__iexact=profile.phone) | has_phone(model, [key], hotel_country)
    return model.objects.filter(alike).exclude(pk=profile.pk).order_by("id")
