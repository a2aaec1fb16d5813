"""The contact details that are typed with a booking, and what they do to the guest's profile."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import models

from reservations.guest_matching import guest_with_email_and_name, is_same_email, is_same_phone
from reservations.models import Guest
from reservations.profiles import update_profile
from resort_core.countries import country_names, language_names
from resort_core.models import Property, User
from resort_core.refusals import Refusal

DETAILS = {"email": "e-mail", "phone": "phone", "country": "country", "language": "language"}


class ContactChoice(models.TextChoices):
    KEEP = "keep", "Keep the profile as it is, and note what I entered on the reservation"
    UPDATE = "update", "Change the profile"
    OTHER_PERSON = "other_person", "This is somebody else: make a new profile"


@dataclass(frozen=True)
class Difference:
    label: str
    stored: str
    typed: str


class ContactDiffers(Refusal):
    def __init__(self, guest: Guest) -> None:
        super().__init__(
            "contact_differs", "{guest}'s profile has other details. Say which are right.", guest=guest
        )


@dataclass(frozen=True)
class Contact:
    guest: Guest
    # The details of a known guest's profile that were filled in or changed.
    saved: tuple[str, ...] = ()
    # For the reservation: what was typed, and is not in the profile.
    note: str = ""


def differences(guest: Guest, typed: Mapping[str, str]) -> list[Difference]:
    """Where the profile says something else. A detail that either side lacks is no difference."""
    found = []
    for name, value in typed.items():
        stored = getattr(guest, name)
        if stored and value and not _has_already(guest, name, value):
            found.append(Difference(DETAILS[name], _in_words(name, stored), _in_words(name, value)))
    return found


def settle_contact(*, guest: Guest, typed: Mapping[str, str], choice: str, user: User | None) -> Contact:
    """Call it in the booking's transaction. A new guest comes back unsaved.

    A typed name is a known guest's if their e-mail address is typed too, and no detail differs.
    What a known guest's profile lacks is filled in. What it has is replaced only by the clerk's `choice`.
    """
    typed = {name: value for name, value in typed.items() if value}
    if guest.pk is None and "email" in typed:
        known = guest_with_email_and_name(typed["email"], guest.name)
        guest = known if known and not differences(known, typed) else guest
    is_different = bool(differences(guest, typed))
    if guest.pk is None or (is_different and choice == ContactChoice.OTHER_PERSON):
        return Contact(Guest(name=guest.name, **typed))
    new = {name: value for name, value in typed.items() if not _has_already(guest, name, value)}
    if is_different and choice == ContactChoice.KEEP:
        given = ", ".join(f"{DETAILS[name]} {_in_words(name, value)}" for name, value in new.items())
        return Contact(guest, note=f"Given with this booking: {given}")
    if is_different and choice != ContactChoice.UPDATE:
        raise ContactDiffers(guest)
    if new:
        update_profile(guest, new, user=user)
    return Contact(guest, saved=tuple(DETAILS[name] for name in new))


def _has_already(guest: Guest, name: str, typed: str) -> bool:
    stored: str = getattr(guest, name)
    if not stored or stored == typed:
        return bool(stored)
    if name == "phone":
        return is_same_phone(stored, typed, guest.country or Property.current().country)
    return name == "email" and is_same_email(stored, typed)


def _in_words(name: str, value: str) -> str:
    names = {"country": country_names(), "language": language_names()}.get(name, {})
    return names.get(value, value)
