"""What staff do with a request."""

import uuid
from datetime import date
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from inquiries.guests import guest_key
from inquiries.models import Inquiry
from resort.core import audit
from resort.core.broker import wake_worker
from resort.core.models import User


class Mark(StrEnum):
    ANSWERED = "answered"
    BOOKED = "booked"
    LOST = "lost"
    OPEN = "open"


@transaction.atomic
def record_inquiry(
    *,
    guest: str,
    email: str = "",
    phone: str = "",
    arrival: date | None = None,
    departure: date | None = None,
    adults: int | None = None,
    children_ages: list[int] | None = None,
    country: str = "",
    language: str = "",
    source: str = "",
    message: str = "",
    form_key: uuid.UUID | None = None,
    user: User | None = None,
) -> Inquiry:
    """Sending the same `form_key` again returns the first inquiry."""
    key = form_key or uuid.uuid4()
    inquiry, is_new = Inquiry.objects.get_or_create(
        form_key=key,
        defaults={
            "reference": key.hex,
            "received_at": timezone.now(),
            "guest": guest,
            "email": email,
            "phone": phone,
            "guest_key": guest_key(guest=guest, email=email, phone=phone),
            "arrival": arrival,
            "departure": departure,
            "adults": adults,
            "children_ages": children_ages or [],
            "country": country,
            "language": language,
            "source": source,
            "message": message,
        },
    )
    if is_new:
        inquiry.reference = f"Q-{inquiry.pk}"
        inquiry.save(update_fields=["reference"])
        audit.record(inquiry, "Entered", user=user)
        wake_worker("score_new_inquiries")
    return inquiry


@transaction.atomic
def mark_inquiry(inquiry: Inquiry, mark: Mark, *, user: User) -> None:
    inquiry.refresh_from_db(from_queryset=Inquiry.objects.select_for_update())
    now = inquiry.staff_changed_at = timezone.now()
    if mark in (Mark.ANSWERED, Mark.BOOKED):
        inquiry.answered_at = inquiry.answered_at or now
    if mark is not Mark.ANSWERED:
        inquiry.booked_at = (inquiry.booked_at or now) if mark is Mark.BOOKED else None
        inquiry.lost_at = (inquiry.lost_at or now) if mark is Mark.LOST else None
    inquiry.save(update_fields=["answered_at", "booked_at", "lost_at", "staff_changed_at"])
    audit.record(inquiry, f"Marked as {mark}", user=user)
