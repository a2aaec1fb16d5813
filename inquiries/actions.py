"""What happens to a request."""

import uuid
from collections.abc import Mapping
from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from inquiries.guests import guest_key
from inquiries.models import Inquiry, Message, Quotation
from inquiries.offers.options import end_quotations
from inquiries.queue import open_inquiries
from reservations import lock
from reservations.models import Reservation, Stay
from resort_core import audit, outbox
from resort_core.broker import wake_worker
from resort_core.models import Mail, User
from resort_core.refusals import Refusal

MAX_TEXT = 500_000
_REPEATS_WITHIN = timedelta(days=30)


class Mark(StrEnum):
    ANSWERED = "answered"
    BOOKED = "booked"
    LOST = "lost"
    OPEN = "open"


@transaction.atomic
def record_inquiry(
    *, guest: str, form_key: uuid.UUID | None = None, user: User | None = None, **values: Any
) -> Inquiry:
    """`values` are its other fields. Sending the same `form_key` again returns the first inquiry."""
    key = form_key or uuid.uuid4()
    values |= {
        "guest": guest,
        "guest_key": guest_key(guest=guest, email=values.get("email", ""), phone=values.get("phone", "")),
    }
    inquiry, is_new = Inquiry.objects.get_or_create(
        form_key=key, defaults=values | {"reference": key.hex, "received_at": timezone.now()}
    )
    if is_new:
        inquiry.reference = f"Q-{inquiry.pk}"
        inquiry.repeats = _first_asked(inquiry) if inquiry.is_for_sale else None
        inquiry.save(update_fields=["reference", "repeats"])
        audit.record(inquiry, "Entered", user=user)
        wake_worker("score_new_inquiries")
    return inquiry


def update_request(
    inquiry: Inquiry, values: Mapping[str, Any], *, user: User | None = None, seen: int | None = None
) -> None:
    """Details that staff have looked at count as confirmed."""
    with lock.locked_hotel():
        inquiry.refresh_from_db()
        changed = [name for name, value in values.items() if getattr(inquiry, name) != value]
        if changed:
            audit.refuse_if_changed(inquiry, seen=seen)
            vars(inquiry).update(values, scored_at=None, staff_changed_at=timezone.now())
            inquiry.guest_key = guest_key(guest=inquiry.guest, email=inquiry.email, phone=inquiry.phone)
            inquiry.repeats = _first_asked(inquiry)
            if "email" in changed:
                # Their link is in the wrong hands.
                end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)
            audit.record(inquiry, f"Changed: {', '.join(changed).replace('_', ' ')}", user=user)
            wake_worker("score_new_inquiries")
        inquiry.is_unconfirmed = inquiry.is_unconfirmed and user is None
        inquiry.save()


def mark_inquiry(
    inquiry: Inquiry, mark: Mark, *, user: User | None, because: str = "", read_up_to: int | None = None
) -> None:
    """`read_up_to` is the last message that the clerk was shown. A later one keeps it in the queue."""
    with lock.locked_hotel() as hotel:
        inquiry.refresh_from_db()
        if mark is Mark.LOST:
            lost(inquiry, because or Inquiry.Loss.OTHER)
            _settle(inquiry, read_up_to)
        elif mark is Mark.OPEN:
            set_fields(inquiry, booked_at=None, lost_at=None, lost_because="")
            if not open_inquiries(hotel).filter(pk=inquiry.pk).exists():
                reopen(inquiry)
        else:
            answered(inquiry, user, read_up_to)
            if mark is Mark.BOOKED and inquiry.kind != Inquiry.Kind.STAY:
                won(inquiry, inquiry.reservation)
        audit.record(inquiry, f"Marked as {mark}", user=user)


def note_booking(*, inquiry_id: int, reservation: Reservation, user: User, read_up_to: int) -> None:
    """A clerk has made this reservation from the request's page, which answers it."""
    with lock.locked_hotel():
        inquiry = Inquiry.objects.filter(pk=inquiry_id).first()
        if inquiry and inquiry.is_for_sale and reservation.stays.filter(status__in=Stay.SOLD).exists():
            answered(inquiry, user, read_up_to)
            won(inquiry, reservation)
            audit.record(inquiry, f"Booked as {reservation}", user=user)


def assign(inquiry: Inquiry, to: User | None, *, user: User) -> None:
    with lock.locked_hotel():
        set_fields(inquiry, assigned_to=to)
        audit.record(inquiry, f"Assigned to {to or 'nobody'}", user=user)


def reply(
    *, inquiry: Inquiry, subject: str, text: str, user: User, to: str = "", read_up_to: int | None = None
) -> Mail:
    with lock.locked_hotel():
        inquiry.refresh_from_db()
        mail = write_to_guest(inquiry, subject, text, user=user, to=to)
        answered(inquiry, user, read_up_to)
    return mail


def write_to_guest(
    inquiry: Inquiry, subject: str, text: str, *, user: User | None, to: str = "", kind: str = ""
) -> Mail:
    if "@" not in (to := to or inquiry.email):
        raise Refusal("This request has no e-mail address.")
    last = inquiry.messages.filter(way=Message.Way.IN, thread_id__startswith="<").last()
    mail = outbox.queue(
        to=to,
        subject=subject,
        body=text,
        about=inquiry,
        user=user,
        answers=last.thread_id if last else "",
        kind=kind,
    )
    add_message(
        inquiry,
        Message.Way.OUT,
        text,
        subject=mail.subject,
        sender=str(user or ""),
        thread_id=mail.message_id,
        mail=mail,
    )
    return mail


def add_message(inquiry: Inquiry, way: Message.Way, text: str, **values: Any) -> None:
    inquiry.messages.create(way=way, text=cut(text, MAX_TEXT), at=timezone.now(), **values)


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}\n[Cut after {length:,} characters.]"


def answered(inquiry: Inquiry, user: User | None, read_up_to: int | None = None) -> None:
    """Whoever answers first takes it on."""
    set_fields(
        inquiry, answered_at=inquiry.answered_at or timezone.now(), assigned_to=inquiry.assigned_to or user
    )
    _settle(inquiry, read_up_to)


def _settle(inquiry: Inquiry, read_up_to: int | None) -> None:
    """Staff have dealt with what they were shown. Nothing else takes a message out of the queue."""
    news = inquiry.messages.exclude(way=Message.Way.OUT)
    if inquiry.reopened_at and read_up_to is not None and news.filter(pk__gt=read_up_to).exists():
        return
    set_fields(inquiry, reopened_at=None, is_undelivered=False)
    outbox.dismiss(outbox.mail_about(inquiry))


def reopen(inquiry: Inquiry) -> None:
    """Back among those to answer, whatever its outcome. No reminder goes out over a guest who is waiting."""
    # A guest who writes again does not put off the reply that is due.
    is_waiting = inquiry.needs_answer and not inquiry.batch_id
    since = inquiry.reopened_at or (inquiry.received_at if is_waiting else timezone.now())
    set_fields(inquiry, reopened_at=since, is_undelivered=False)
    inquiry.quotations.update(remind_at=None)


def won(inquiry: Inquiry, reservation: Reservation | None) -> None:
    set_fields(
        inquiry,
        booked_at=inquiry.booked_at or timezone.now(),
        lost_at=None,
        lost_because="",
        reservation=inquiry.reservation if _has_its_stay(inquiry) else reservation,
    )
    end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)


def _has_its_stay(inquiry: Inquiry) -> bool:
    """It was won before, beyond doubt, and that booking stands. A second stay does not take its place."""
    if not inquiry.reservation_id:
        return False
    stays = Stay.objects.filter(reservation=inquiry.reservation_id, status__in=Stay.SOLD)
    if inquiry.quotations.filter(booking__reservation=inquiry.reservation_id).exists():
        return stays.exists()
    return (inquiry.arrival, inquiry.departure) in stays.values_list("arrival", "departure")


def lost(inquiry: Inquiry, because: str) -> None:
    """A later message that waits for its answer keeps waiting."""
    set_fields(inquiry, lost_at=inquiry.lost_at or timezone.now(), lost_because=because, booked_at=None)
    end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)


def set_fields(inquiry: Inquiry, **values: Any) -> None:
    values["staff_changed_at"] = timezone.now()
    for name, value in values.items():
        setattr(inquiry, name, value)
    inquiry.save(update_fields=values)


def _first_asked(inquiry: Inquiry) -> Inquiry | None:
    """The same guest's first recent request whose dates overlap, or are not known."""
    earlier = Inquiry.objects.filter(
        guest_key=inquiry.guest_key, received_at__gte=inquiry.received_at - _REPEATS_WITHIN, pk__lt=inquiry.pk
    )
    # An agent asks for many guests from one address.
    earlier = earlier.filter(guest__iexact=inquiry.guest)
    if inquiry.arrival and inquiry.departure:
        earlier = earlier.filter(
            Q(arrival=None) | Q(arrival__lt=inquiry.departure, departure__gt=inquiry.arrival)
        )
    else:
        # Whoever has booked and asks again without dates means another stay.
        earlier = earlier.filter(booked_at=None)
    return earlier.filter(kind=Inquiry.Kind.REQUEST).order_by("id").first() if inquiry.guest_key else None
