"""The booking site's pictures, and translations of what staff typed."""

from collections.abc import Mapping
from hashlib import sha256
from typing import IO

from online.models import Picture, SiteSettings
from reservations import catalogue, lock
from reservations.models import Board, Extra, RatePlan, Translation
from reservations.setup.photos import as_jpeg
from resort_core import audit
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import printable

MAX_TEXT = 30_000
# Stands for all of them in the audit trail.
TRANSLATIONS = Translation(pk=0)


def set_picture(*, role: str, file: IO[bytes] | None, user: User | None) -> None:
    jpeg = file and as_jpeg(file)
    with lock.locked_hotel():
        Picture.objects.filter(role=role).delete()
        if jpeg:
            Picture.objects.create(role=role, jpeg=jpeg)
        audit.record(Picture(pk=0), f"{Picture.Role(role).label} {'set' if jpeg else 'removed'}", user=user)


def own_texts(hotel: Property) -> dict[str, str]:
    """Whatever of the set-up guests read, each under a key that fits a form."""
    found = catalogue.catalogue_of(hotel)
    site = SiteSettings.current()
    named: list[RatePlan | Board | Extra] = [
        *found.plans.values(),
        *found.boards.values(),
        *found.extras.values(),
    ]
    texts = [
        site.welcome,
        *(text for kind in found.types.values() for text in (kind.name, kind.description)),
        *(item.name for item in named if item.is_active),
        site.terms,
        site.privacy,
    ]
    return {sha256(text.encode()).hexdigest()[:16]: text for text in texts if text}


def save_translations(
    *, language: str, texts: Mapping[str, str], user: User | None, seen: int | None = None
) -> None:
    """By the original. An empty translation leaves the original to be shown."""
    if any(len(text) > MAX_TEXT for text in texts.values()):
        raise Refusal(f"A translation has at most {MAX_TEXT:,} characters.")
    with lock.locked_hotel():
        audit.refuse_if_changed(TRANSLATIONS, seen=seen)
        Translation.objects.filter(language=language, original__in=texts).delete()
        Translation.objects.bulk_create(
            Translation(language=language, original=original, text=printable(text))
            for original, text in texts.items()
            if printable(text) not in ("", original)
        )
        audit.record(TRANSLATIONS, f"Translations changed: {language}", user=user)
        catalogue.changed()
