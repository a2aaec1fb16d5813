"""Which thread a guest's reply joins, and what it adds to the request."""

import re
from datetime import timedelta

from django.utils import timezone

from inquiries.inquiry_edits import update_inquiry
from inquiries.intake.body_and_attachments import IncomingMail
from inquiries.intake.party_board_and_phone import suggest, unquoted
from inquiries.models import Inquiry, Message
from reservations.guest_matching import email_key
from resort_core.models import Property

_REPLY = re.compile(r"\s*(?:re|aw|r|antw)\s*:", re.IGNORECASE)
_FOLLOWED_FOR = timedelta(days=60)


def fill_gaps(inquiry: Inquiry, text: str, hotel: Property) -> None:
    """A reply may give the dates or the party that the first mail left out."""
    if not inquiry.is_for_sale:
        return
    found = vars(suggest(unquoted(text), hotel.business_date, hotel.country))
    gaps = [
        name
        for name in ("arrival", "departure", "adults", "children_ages")
        if found[name] and not getattr(inquiry, name)
    ]
    if inquiry.arrival and inquiry.arrival != found["arrival"]:
        gaps = [name for name in gaps if name != "departure"]
    if gaps:
        update_inquiry(inquiry, {name: found[name] for name in gaps})
        Inquiry.objects.filter(pk=inquiry.pk).update(is_unconfirmed=True)


def thread_of(letter: IncomingMail) -> Inquiry | None:
    # An erased guest's request has no key.
    answered = Message.objects.filter(thread_id__in=letter.answers).exclude(inquiry__guest_key="")
    message = answered.select_related("inquiry").last()
    return message.inquiry if message else None


def thread_by_subject(letter: IncomingMail) -> Inquiry | None:
    """Some mail programs name nothing that they answer."""
    if not (letter.address and _REPLY.match(letter.subject)):
        return None
    since = timezone.now() - _FOLLOWED_FOR
    recent = Inquiry.objects.filter(guest_key=email_key(letter.address), received_at__gte=since)
    return recent.exclude(kind=Inquiry.Kind.OTHER).order_by("id").last()
