"""Each letter's standard wording, and what staff have put in its place."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext_noop

from online.models import LetterWording
from resort_core import audit
from resort_core.models import User
from resort_core.refusals import Refusal

PLACEHOLDERS = {
    "name": "The guest's name",
    "house": "The property's name",
    "reference": "The reservation's reference",
    "details": "Rooms, dates, prices and cancellation terms",
    "payment": "What is paid, what is due and how to pay",
    "link": "The guest's link to the booking",
    "contact": "The property's address, phone and e-mail",
}
MAX_SUBJECT = 200
MAX_BODY = 10_000
_PLACEHOLDER = re.compile(r"\{([^{}\s]*)\}")


class Letter(NamedTuple):
    title: str
    subject: str
    body: str


_FRAME = gettext_noop("Dear {name},\n\n%(text)s\n\nKind regards\n{house}\n{contact}")
LETTERS = {
    "offer": Letter(
        "Offer",
        gettext_noop("Your offer from {house}"),
        gettext_noop(
            "Thank you for your request. We are glad to offer you:\n\n{details}\n\nYou can book "
            "here, or tell us if it does not suit:\n{link}"
        ),
    ),
    "offer_reminder": Letter(
        "Offer reminder",
        gettext_noop("Your offer from {house} ends soon"),
        gettext_noop("Our offer is still open, in case you would like to come:\n\n{details}\n\n{link}"),
    ),
    "confirmation": Letter(
        "Confirmation",
        gettext_noop("Your booking {reference} at {house}"),
        gettext_noop(
            "Thank you for your booking. We look forward to your "
            "stay.\n\n{details}\n\n{payment}\n\nView or change your booking here, and keep this "
            "link to yourself:\n{link}"
        ),
    ),
    "change": Letter(
        "Change",
        gettext_noop("Your booking {reference} has changed"),
        gettext_noop(
            "Your booking has changed. This is how it stands now:\n\n{details}\n\n{payment}\n\n{link}"
        ),
    ),
    "cancellation": Letter(
        "Cancellation",
        gettext_noop("Your booking {reference} is cancelled"),
        gettext_noop(
            "Your booking is cancelled. We hope to welcome you another time.\n\n{payment}\n\n{link}"
        ),
    ),
    "deposit": Letter(
        "Deposit reminder",
        gettext_noop("The deposit for your booking {reference}"),
        gettext_noop(
            "We have not received your deposit yet. If it is on its way, please ignore this "
            "mail.\n\n{payment}\n\n{link}"
        ),
    ),
    "arrival": Letter(
        "Pre-arrival note",
        gettext_noop("See you soon at {house}"),
        gettext_noop(
            "Your stay begins soon.\n\n{details}\n\nTo save time at the desk, you can fill in your "
            "registration details here:\n{link}"
        ),
    ),
    "payment": Letter(
        "Payment link",
        gettext_noop("Payment for your booking {reference}"),
        gettext_noop("{payment}\n\nYou can see your booking and pay here:\n{link}"),
    ),
    "receipt": Letter(
        "Card payment received",
        gettext_noop("We have received your payment for {reference}"),
        gettext_noop("Thank you for your payment.\n\n{payment}\n\n{link}"),
    ),
    "too_late": Letter(
        "Paid after the room was gone",
        gettext_noop("We could not book your room at {house}"),
        gettext_noop(
            "We are sorry: your payment reached us when we were no longer holding the room, and we "
            "could not book it with this payment. We are refunding the whole amount to your card. "
            "That can take some days."
        ),
    ),
}


def standard_wording(kind: str, language: str) -> LetterWording:
    with translation.override(language):
        subject, text, frame = map(translation.gettext, (*LETTERS[kind][1:], _FRAME))
    return LetterWording(kind=kind, language=language, subject=subject, body=frame % {"text": text})


def wording_of(kind: str, language: str) -> LetterWording:
    return LetterWording.objects.filter(kind=kind, language=language).first() or standard_wording(
        kind, language
    )


def save_wording(*, kind: str, language: str, subject: str, body: str, user: User) -> None:
    """The standard wording is not stored, so that it follows later releases."""
    body = body.replace("\r\n", "\n")
    standard = standard_wording(kind, language)
    for field, text in (("subject", subject), ("body", body)):
        if unknown := [name for name in _PLACEHOLDER.findall(text) if name not in PLACEHOLDERS]:
            raise Refusal(f"{{{unknown[0]}}} is no placeholder that Resort knows.", field=field)
    if (subject, body) == (standard.subject, standard.body):
        LetterWording.objects.filter(kind=kind, language=language).delete()
    else:
        LetterWording.objects.update_or_create(
            kind=kind, language=language, defaults={"subject": subject, "body": body}
        )
    audit.record(LetterWording(pk=0), f"Wording changed: {LETTERS[kind].title}, {language}", user=user)


def filled(text: str, values: Mapping[str, str]) -> str:
    """In one pass, so that braces in a guest's name stay braces."""
    return re.sub(
        r"\n{3,}", "\n\n", _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)
    ).strip()


def edited_letters() -> set[tuple[str, str]]:
    """The kind and language of each letter that staff have reworded."""
    return set(LetterWording.objects.values_list("kind", "language"))
