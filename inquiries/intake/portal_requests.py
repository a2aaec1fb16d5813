"""Stores what a portal hands over, once however often it comes."""

import uuid
from datetime import date
from typing import Any

from inquiries.actions import add_message, lost, record_inquiry, reopen, update_request
from inquiries.import_layout import MAX_MESSAGE
from inquiries.models import Inquiry, Message, Portal
from reservations import lock
from resort_channels import alpinebits

_SUBJECTS = {
    "Requested": "Request",
    "Reserved": "Booked on the portal",
    "Modify": "Changed on the portal",
    "Cancelled": "Cancelled on the portal",
}


def store_request(portal: Portal, item: alpinebits.GuestRequest) -> None:
    """Each separate stay is an inquiry, as each needs its own offer or booking."""
    key = _key(portal, item.text)
    thread_id = f"{portal.pk}:{item.id}"[:300] if item.id else ""
    subject = _SUBJECTS.get(item.status, "Message") if item.has_stay else "Contact, without a stay"
    with lock.locked_hotel() as hotel:
        if Message.objects.filter(key=key).exists():
            return
        thread = Message.objects.filter(thread_id=thread_id).exclude(thread_id="")
        inquiries = list(Inquiry.objects.filter(pk__in=thread.values("inquiry")).order_by("id"))
        for inquiry, stay in _paired(inquiries, item.stays):
            if inquiry:
                _follow(inquiry, item, stay)
            elif not (inquiries and item.status == "Cancelled"):
                inquiries.append(_record(portal, item, stay, hotel.business_date))
        for inquiry in inquiries:
            add_message(
                inquiry,
                Message.Way.IN,
                item.text,
                key=key if inquiry is inquiries[0] else None,
                thread_id=thread_id,
                sender=portal.name,
                subject=subject,
            )


def keep_unread(portal: Portal, message: bytes) -> None:
    text = alpinebits.readable(message)
    key = _key(portal, text)
    with lock.locked_hotel():
        if text and not Message.objects.filter(key=key).exists():
            inquiry = record_inquiry(
                guest="", source=portal.name, kind=Inquiry.Kind.OTHER, is_unconfirmed=True
            )
            subject = "A message that could not be read"
            add_message(inquiry, Message.Way.IN, text, key=key, sender=portal.name, subject=subject)


def _key(portal: Portal, text: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{portal.pk}:{text}")


def _paired(
    inquiries: list[Inquiry], stays: list[dict[str, Any]]
) -> list[tuple[Inquiry | None, dict[str, Any]]]:
    """Stays have no ids, so they go by their arrival, and the rest by their order."""
    pairs: list[tuple[Inquiry | None, dict[str, Any]]] = []
    left = list(stays)
    unpaired = []
    for inquiry in inquiries:
        if same := [stay for stay in left if stay.get("arrival") == inquiry.arrival]:
            left.remove(same[0])
            pairs.append((inquiry, same[0]))
        else:
            unpaired.append(inquiry)
    pairs += [(inquiry, left.pop(0) if left else {}) for inquiry in unpaired]
    return pairs + [(None, stay) for stay in left]


def _record(portal: Portal, item: alpinebits.GuestRequest, stay: dict[str, Any], today: date) -> Inquiry:
    if item.status == "Requested" and item.has_stay:
        kind = Inquiry.Kind.REQUEST
    elif item.status in ("Reserved", "Modify"):
        kind = Inquiry.Kind.BOOKING
    else:
        kind = Inquiry.Kind.OTHER
    is_clear = stay.get("arrival", date.min) >= today and "departure" in stay and not item.is_flexible
    values: dict[str, Any] = {"guest": ""} | stay | {"message": stay.get("message", "")[:MAX_MESSAGE]}
    return record_inquiry(**values, source=portal.name, kind=kind, is_unconfirmed=not is_clear)


def _follow(inquiry: Inquiry, item: alpinebits.GuestRequest, stay: dict[str, Any]) -> None:
    """No room is booked or released here: whatever touches a reservation goes to staff."""
    if item.status == "Cancelled" and not inquiry.booked_at:
        # The guest has taken the request back. Only new words, or a booking that staff took on, need a look.
        is_taken_on = inquiry.kind == Inquiry.Kind.BOOKING and inquiry.answered_at
        if is_taken_on or item.comment not in inquiry.message:
            reopen(inquiry)
        lost(inquiry, Inquiry.Loss.WITHDRAWN)
        return
    if item.status != "Cancelled" and item.has_stay and not inquiry.booked_at:
        details = {name: value for name, value in stay.items() if name != "message"}
        if "adults" in details:
            details.setdefault("children_ages", [])
        update_request(inquiry, details)
        # A stay that was asked for, and that the booking leaves out, is still only a request.
        if item.status == "Reserved" and stay:
            Inquiry.objects.filter(pk=inquiry.pk).update(kind=Inquiry.Kind.BOOKING, scored_at=None)
    reopen(inquiry)
