"""Entering, correcting, marking and assigning an inquiry."""

import uuid
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from inquiries.audit_events import (
    InquiryAssigned,
    InquiryBooked,
    InquiryEntered,
    InquiryMarked,
    InquiryUnassigned,
)
from inquiries.date_rules import check_inquiry_dates
from inquiries.models import Inquiry, Quotation
from inquiries.models.inquiry import Mark
from inquiries.offers.options import end_quotations
from inquiries.queue import open_inquiries
from inquiries.repeats import first_asked
from inquiries.status import mark_answered, mark_lost, mark_won, reopen, set_fields, settle_messages
from reservations import lock
from reservations.guest_matching import contact_key
from reservations.models import Reservation, Stay
from resort_core import audit
from resort_core.audit_events import FieldsChanged
from resort_core.broker import wake_worker
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def enter_inquiry(
    *, guest: str, user: User | None = None, allows_day_use: bool = True, **values: Any
) -> Inquiry:
    """For the desk, the booking site and the API, which can be asked to put a mistake right."""
    if not (guest or values.get("email") or values.get("phone")):
        raise Refusal("inquiry_without_contact", "Give a name, an e-mail address or a phone number.")
    today = Property.current().business_date
    check_inquiry_dates(
        values.get("arrival"), values.get("departure"), today=today, allows_day_use=allows_day_use
    )
    return record_inquiry(guest=guest, user=user, **values)


def correct_request(
    inquiry: Inquiry, values: Mapping[str, Any], *, user: User, seen: int | None = None
) -> None:
    """For the desk and the API. One date that is given must fit the other that is stored."""
    with lock.locked_hotel() as hotel:
        inquiry.refresh_from_db()
        arrival = values.get("arrival", inquiry.arrival)
        departure = values.get("departure", inquiry.departure)
        check_inquiry_dates(arrival, departure, today=hotel.business_date, stored_arrival=inquiry.arrival)
        update_request(inquiry, values, user=user, seen=seen)


@transaction.atomic
def record_inquiry(*, guest: str, user: User | None = None, **values: Any) -> Inquiry:
    """Unchecked, as a mail or a portal brought it. `values` are its other fields."""
    # The reference is made from the id, and until then must only be unique.
    inquiry = Inquiry(guest=guest, **values | {"reference": uuid.uuid4().hex, "received_at": timezone.now()})
    inquiry.guest_key = _guest_key(inquiry, Property.current())
    inquiry.save()
    inquiry.reference = f"Q-{inquiry.pk}"
    inquiry.repeats = first_asked(inquiry) if inquiry.is_for_sale else None
    inquiry.save(update_fields=["reference", "repeats"])
    audit.record(inquiry, InquiryEntered(), user=user)
    wake_worker("score_new_inquiries")
    return inquiry


def update_request(
    inquiry: Inquiry, values: Mapping[str, Any], *, user: User | None = None, seen: int | None = None
) -> None:
    """Takes any dates, as a mail or a portal brings them.

    Details that staff have looked at count as confirmed.
    """
    with lock.locked_hotel() as hotel:
        inquiry.refresh_from_db()
        changed = [name for name, value in values.items() if getattr(inquiry, name) != value]
        if changed:
            audit.refuse_if_changed(inquiry, seen=seen)
            vars(inquiry).update(values, scored_at=None, staff_changed_at=timezone.now())
            inquiry.guest_key = _guest_key(inquiry, hotel)
            inquiry.repeats = first_asked(inquiry)
            if "email" in changed:
                # Their link is in the wrong hands.
                end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)
            audit.record(inquiry, FieldsChanged(changed), user=user)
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
            mark_lost(inquiry, because or Inquiry.Loss.OTHER)
            settle_messages(inquiry, read_up_to)
        elif mark is Mark.OPEN:
            set_fields(inquiry, booked_at=None, lost_at=None, lost_because="")
            if not open_inquiries(hotel).filter(pk=inquiry.pk).exists():
                reopen(inquiry)
        else:
            mark_answered(inquiry, user, read_up_to)
            if mark is Mark.BOOKED and inquiry.kind != Inquiry.Kind.STAY:
                mark_won(inquiry, inquiry.reservation)
        audit.record(inquiry, InquiryMarked(mark), user=user)


def note_booking(*, inquiry_id: int, reservation: Reservation, user: User, read_up_to: int) -> None:
    """A clerk has made this reservation from the request's page, which answers it."""
    with lock.locked_hotel():
        inquiry = Inquiry.objects.filter(pk=inquiry_id).first()
        if inquiry and inquiry.is_for_sale and reservation.stays.filter(status__in=Stay.SOLD).exists():
            mark_answered(inquiry, user, read_up_to)
            mark_won(inquiry, reservation)
            audit.record(inquiry, InquiryBooked(reservation.reference), user=user)


def assign(inquiry: Inquiry, to: User | None, *, user: User) -> None:
    with lock.locked_hotel():
        set_fields(inquiry, assigned_to=to)
        audit.record(inquiry, InquiryAssigned(str(to)) if to else InquiryUnassigned(), user=user)


def _guest_key(inquiry: Inquiry, hotel: Property) -> str:
    country = inquiry.country or hotel.country
    return contact_key(name=inquiry.guest, email=inquiry.email, phone=inquiry.phone, country=country)
