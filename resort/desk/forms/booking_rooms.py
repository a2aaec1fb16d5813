"""The rooms on the booking form, and adding or removing one."""

import re

from django import forms
from django.http import QueryDict

from reservations.forms.stay import StayRequestForm
from reservations.pricing.stay_request import ANY_ROOM
from reservations.sales.new_reservation import MAX_ROOMS

RoomsFormSet = forms.formset_factory(
    StayRequestForm,
    extra=0,
    min_num=1,
    max_num=MAX_ROOMS,
    absolute_max=MAX_ROOMS + 1,
    validate_max=True,
)


def changes_rooms(posted: QueryDict) -> bool:
    return "add_room" in posted or "remove_room" in posted


def with_rooms_changed(posted: QueryDict) -> QueryDict:
    """A new room starts as a copy of the last, without that one's room number and guest."""
    count = posted.get("rooms-TOTAL_FORMS", "")
    is_plausible = count.isdecimal() and 1 <= int(count[:3]) <= MAX_ROOMS
    if not (is_plausible and changes_rooms(posted)):
        return posted
    kept = [str(index) for index in range(int(count))]
    if len(kept) > 1:
        kept = [index for index in kept if index != posted.get("remove_room")]
    # For each room of the new form, the index that its values were sent under.
    sources = [*kept, kept[-1]][:MAX_ROOMS] if "add_room" in posted else kept
    data = QueryDict(mutable=True)
    for name, values in posted.lists():
        match = re.fullmatch(r"rooms-(\d+)-(\w+)", name)
        if not match:
            data.setlist(name, values)
            continue
        sent_index, field = match.groups()
        for index, source in enumerate(sources):
            is_new_room = index >= len(kept)
            if source == sent_index and not (is_new_room and _is_for_one_room(field, values)):
                data.setlist(f"rooms-{index}-{field}", values)
    data["rooms-TOTAL_FORMS"] = str(len(sources))
    return data


def _is_for_one_room(field: str, values: list[str]) -> bool:
    if field == "room":
        return values != [str(ANY_ROOM)]
    return field in ("guest_name", "is_locked")
