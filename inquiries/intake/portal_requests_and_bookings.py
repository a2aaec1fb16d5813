"""Stores what a portal hands over, once however often it comes."""

import uuid
from datetime import date
from typing import Any

from inquiries.audit_events import PortalMessageNotRead, PortalMessageReceived
from inquiries.inquiry_edits import record_inquiry, update_inquiry
from inquiries.models import Inquiry, Message, Portal
from inquiries.models.inquiry import MAX_MESSAGE
from inquiries.status_and_assignment import mark_lost, reopen
from inquiries.thread import add_message
from reservations import lock
from resort_channels.alpinebits import protocol
from resort_channels.alpinebits.guest_requests import Customer, GuestRequest, RequestedStay, Status


def store_request(portal: Portal, item: GuestRequest) -> None:
    """Each separate stay is an inquiry, as each needs its own offer or booking."""
    key = _key(portal, item.text)
    thread_id = f"{portal.pk}:{item.id}"[:300] if item.id else ""
    stays = [_inquiry_values(item.customer, stay) for stay in item.stays]
    with lock.locked_hotel() as hotel:
        if Message.objects.filter(key=key).exists():
            return
        thread = Message.objects.filter(thread_id=thread_id).exclude(thread_id="")
        inquiries = list(Inquiry.objects.filter(pk__in=thread.values("inquiry")).order_by("id"))
        for inquiry, stay in _paired(inquiries, stays):
            if inquiry:
                _follow(inquiry, item, stay)
            elif not (inquiries and item.status is Status.CANCELLED):
                inquiries.append(_record(portal, item, stay, hotel.business_date))
        for inquiry in inquiries:
            add_message(
                inquiry,
                Message.Way.IN,
                item.text,
                key=key if inquiry is inquiries[0] else None,
                thread_id=thread_id,
                sender=portal.name,
                event=PortalMessageReceived(item.status, item.has_stay),
            )


def keep_unread(portal: Portal, message: bytes) -> None:
    text = protocol.readable(message)
    key = _key(portal, text)
    with lock.locked_hotel():
        if text and not Message.objects.filter(key=key).exists():
            inquiry = record_inquiry(
                guest="", source=portal.name, kind=Inquiry.Kind.OTHER, is_unconfirmed=True
            )
            add_message(
                inquiry, Message.Way.IN, text, key=key, sender=portal.name, event=PortalMessageNotRead()
            )


def _inquiry_values(customer: Customer, stay: RequestedStay) -> dict[str, Any]:
    """Only those that are given, so that a later message wipes nothing out."""
    values = {
        "guest": customer.name,
        "email": customer.email,
        "phone": customer.phone,
        "country": customer.country,
        "language": customer.language,
        "arrival": stay.arrival,
        "departure": stay.departure,
        "adults": stay.adults,
        "children_ages": list(stay.child_ages),
        "board": stay.board,
        "message": stay.message[:MAX_MESSAGE],
    }
    return {name: value for name, value in values.items() if value}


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
        same = [stay for stay in left if stay.get("arrival") == inquiry.arrival]
        if same:
            left.remove(same[0])
            pairs.append((inquiry, same[0]))
        else:
            unpaired.append(inquiry)
    pairs += [(inquiry, left.pop(0) if left else {}) for inquiry in unpaired]
    return pairs + [(None, stay) for stay in left]


def _record(portal: Portal, item: GuestRequest, stay: dict[str, Any], today: date) -> Inquiry:
    if item.status is Status.REQUESTED and item.has_stay:
        kind = Inquiry.Kind.REQUEST
    elif item.status in (Status.RESERVED, Status.MODIFIED):
        kind = Inquiry.Kind.BOOKING
    else:
        kind = Inquiry.Kind.OTHER
    is_clear = stay.get("arrival", date.min) >= today and "departure" in stay and not item.is_flexible
    values: dict[str, Any] = {"guest": ""} | stay
    return record_inquiry(**values, source=portal.name, kind=kind, is_unconfirmed=not is_clear)


def _follow(inquiry: Inquiry, item: GuestRequest, stay: dict[str, Any]) -> None:
    """No room is booked or released here: whatever touches a reservation goes to staff."""
    if item.status is Status.CANCELLED and not inquiry.booked_at:
        # The guest has taken the request back. Only new words, or a booking that staff took on, need a look.
        is_taken_on = inquiry.kind == Inquiry.Kind.BOOKING and inquiry.answered_at
        if is_taken_on or item.comment not in inquiry.message:
            reopen(inquiry)
        mark_lost(inquiry, Inquiry.Loss.WITHDRAWN)
        return
    if item.status is not Status.CANCELLED and item.has_stay and not inquiry.booked_at:
        details = {name: value for name, value in stay.items() if name != "message"}
        if "adults" in details:
            details.setdefault("children_ages", [])
        update_inquiry(inquiry, details)
        # A stay that was asked for, and that the booking leaves out, is still only a request.
        if item.status is Status.RESERVED and stay:
            Inquiry.objects.filter(pk=inquiry.pk).update(kind=Inquiry.Kind.BOOKING, scored_at=None)
    reopen(inquiry)
