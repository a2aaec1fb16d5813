"""Puts what a portal hands over into the queue, once however often it comes."""

import uuid
from datetime import date
from typing import Any

from django.db.models import QuerySet

from inquiries.audit_events import PortalMessageNotRead, PortalMessageReceived
from inquiries.inquiry_edits import record_inquiry, update_inquiry
from inquiries.models import Inquiry, Message
from inquiries.models.inquiry import MAX_MESSAGE
from inquiries.status_and_assignment import mark_lost, reopen
from inquiries.thread import MAX_TEXT, add_message, shortened
from reservations import lock
from resort_channels.alpinebits import protocol
from resort_channels.alpinebits.guest_requests import GuestRequest, RequestedStay, Status
from resort_channels.bookings.revision import Booker
from resort_channels.models import Channel
from resort_core.stored_facts import stored


def store_request(portal: Channel, item: GuestRequest, *, is_superseded: bool) -> None:
    """Each separate stay is an inquiry, as each needs its own offer or booking."""
    with lock.locked_hotel() as hotel:
        if is_stored(portal, item) and (is_superseded or not _has_returned(portal, item)):
            return
        inquiries = inquiries_of(portal, item)
        for inquiry, stay in paired(inquiries, item):
            if inquiry:
                _follow(inquiry, item, stay)
            elif not (inquiries and item.status is Status.CANCELLED):
                inquiries.append(_record(portal, item, stay, hotel.business_date))
        add_to_thread(portal, item, inquiries)


def is_stored(portal: Channel, item: GuestRequest) -> bool:
    return Message.objects.filter(key=_key(portal, item.text)).exists()


def inquiries_of(portal: Channel, item: GuestRequest) -> list[Inquiry]:
    return list(inquiries_under(portal, item.id))


def inquiries_under(portal: Channel, item_id: str) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(pk__in=_thread(portal, item_id).values("inquiry")).order_by("id")


def add_to_thread(portal: Channel, item: GuestRequest, inquiries: list[Inquiry]) -> None:
    key = None if is_stored(portal, item) else _key(portal, item.text)
    for inquiry in inquiries:
        add_message(
            inquiry,
            Message.Way.IN,
            item.text,
            key=key if inquiry is inquiries[0] else None,
            thread_id=_thread_id(portal, item.id),
            sender=portal.name,
            event=PortalMessageReceived(item.status, item.has_stay),
        )


def _thread_id(portal: Channel, item_id: str) -> str:
    return f"{portal.pk}:{item_id}"[:300] if item_id else ""


def _thread(portal: Channel, item_id: str) -> QuerySet[Message]:
    return Message.objects.filter(thread_id=_thread_id(portal, item_id)).exclude(thread_id="")


def _has_returned(portal: Channel, item: GuestRequest) -> bool:
    """A change without a time that has come before, with another one since, undoes that other."""
    if item.status is not Status.MODIFIED or item.changed_at:
        return False
    last = _thread(portal, item.id).last()
    change = stored(PortalMessageReceived(item.status, item.has_stay))
    return last is not None and last.event == change and last.text != shortened(item.text, MAX_TEXT)


def keep_unread(portal: Channel, message: bytes) -> None:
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


def _inquiry_values(customer: Booker, stay: RequestedStay) -> dict[str, Any]:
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


def _key(portal: Channel, text: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{portal.pk}:{text}")


def paired(inquiries: list[Inquiry], item: GuestRequest) -> list[tuple[Inquiry | None, dict[str, Any]]]:
    """Stays have no ids, so they go by their arrival, and the rest by their order."""
    pairs: list[tuple[Inquiry | None, dict[str, Any]]] = []
    left = [_inquiry_values(item.booking.booker, stay) for stay in item.stays]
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


def _record(portal: Channel, item: GuestRequest, stay: dict[str, Any], today: date) -> Inquiry:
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
