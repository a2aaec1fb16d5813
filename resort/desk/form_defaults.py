"""What a selling form starts with, and adding or removing a room on it."""

import re
from datetime import timedelta
from typing import Any

from django.forms import BaseForm
from django.http import QueryDict

from inquiries.models import Inquiry
from inquiries.offers.dispatch import guest_for, reservation_for
from reservations.catalogue import catalogue_of
from reservations.groups.blocks import reservation_in
from reservations.inventory.availability import Availability
from reservations.models import Block, Guest
from reservations.pricing.stay_request import ANY_ROOM
from reservations.sales.new_reservation import MAX_ROOMS
from resort_core.access import StaffRequest
from resort_core.request_values import day_in, id_in

_ROOM_FIELDS = (
    "arrival",
    "departure",
    "adults",
    "child_ages",
    "room_type",
    "plan",
    "board",
    "room",
    "promotion",
)


def first_room(request: StaffRequest, block: Block | None, *, walk_in: bool) -> dict[str, Any]:
    """From the link that led here. Otherwise tonight, in the first type that is free."""
    catalogue = catalogue_of(request.hotel)
    arrival = day_in(request, "arrival")
    availability = Availability(request.hotel, arrival, arrival + timedelta(1))
    room = catalogue.rooms.get(id_in(request, "room"))
    types = sorted(
        catalogue.sellable_types, key=lambda k: (availability.free(k.pk, arrival) < 1, k.max_adults < 2)
    )
    kind = catalogue.types.get(room.room_type_id if room else id_in(request, "room_type")) or types[0]
    plans = [pk for pk, plan in catalogue.plans.items() if plan.is_active and not plan.company_id]
    initial: dict[str, Any] = {
        "arrival": arrival,
        "departure": arrival + timedelta(1),
        "adults": min(kind.max_adults, 2),
        "room_type": kind.pk,
        "plan": block.plan_id if block else next(iter(plans), ""),
        "room": ANY_ROOM if walk_in else "",
    }
    if block and (line := block.lines.filter(pk=id_in(request, "line")).first() or block.lines.first()):
        initial |= {"arrival": max(line.arrival, request.hotel.business_date), "departure": line.departure}
        initial |= {
            "room_type": line.room_type_id,
            "adults": min(catalogue.types[line.room_type_id].max_adults, 2),
        }
    return initial | {name: request.GET[name] for name in _ROOM_FIELDS if name in request.GET}


def first_guest(request: StaffRequest, block: Block | None, *, walk_in: bool) -> dict[str, Any]:
    initial: dict[str, Any] = {
        name: id_in(request, name) for name in ("company", "agent") if id_in(request, name)
    }
    if block:
        group = reservation_in(block)
        initial |= {"company": group.company_id, "agent": group.agent_id, "segment": group.segment}
    if guest := Guest.objects.filter(pk=id_in(request, "guest")).first():
        initial |= {"guest": guest.pk, "name": str(guest)}
        initial |= {name: getattr(guest, name) for name in ("email", "phone", "country", "language")}
    if (
        inquiry := Inquiry.objects.filter(pk=id_in(request, "inquiry")).first()
        if "inquiry" in request.GET
        else None
    ):
        initial |= {
            "guest": guest_for(inquiry).pk,
            "name": inquiry.guest,
            "channel": reservation_for(inquiry).channel,
        }
        initial |= {name: getattr(inquiry, name) for name in ("email", "phone", "country", "language")}
    return initial | ({"channel": "Walk-in"} if walk_in else {})


def as_posted(*forms: BaseForm) -> dict[str, Any]:
    """What the browser would send for unbound forms."""
    return {field.html_name: field.value() for form in forms for field in form if field.value() is not None}


def with_rooms_changed(posted: QueryDict) -> QueryDict:
    """A new room starts as a copy of the last, without that one's room number and guest."""
    count = posted.get("rooms-TOTAL_FORMS", "")
    if (
        not count.isdecimal()
        or not 1 <= int(count[:3]) <= MAX_ROOMS
        or not {"add_room", "remove_room"} & set(posted)
    ):
        return posted
    kept = [
        str(index) for index in range(int(count)) if str(index) != posted.get("remove_room") or count == "1"
    ]
    sources = [*kept, kept[-1]][:MAX_ROOMS] if "add_room" in posted else kept
    data = QueryDict(mutable=True)
    for name, values in posted.lists():
        if not (match := re.fullmatch(r"rooms-(\d+)-(\w+)", name)):
            data.setlist(name, values)
            continue
        for index, source in enumerate(sources):
            is_own = match[2] in ("guest_name", "is_locked") or (
                match[2] == "room" and values != [str(ANY_ROOM)]
            )
            if source == match[1] and not (index >= len(kept) and is_own):
                data.setlist(f"rooms-{index}-{match[2]}", values)
    data["rooms-TOTAL_FORMS"] = str(len(sources))
    return data
