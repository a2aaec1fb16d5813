"""Taking a room out of order, and putting it back."""

from datetime import date, timedelta

from django.db.models import F, Q

from reservations.edits import at_the_desk, log
from reservations.housekeeping.room_status import mark_dirty
from reservations.inventory.supply_changes import changing_supply
from reservations.models import Assignment, Outage, Room, Stay
from reservations.room_assignment.room_plan import Floor, remaining_nights, write_room
from resort_core import audit
from resort_core.dates import nights_between, span
from resort_core.models import User
from resort_core.refusals import Refusal

MAX_OUTAGE_DAYS = 730


def take_out_of_order(
    *,
    room: Room,
    first_night: date,
    last_night: date,
    reason: str,
    user: User | None,
    accepted: str | None = None,
) -> tuple[list[Stay], list[Stay]]:
    """Returns the stays that were rehoused, and those now listed as without a room.

    Guests in the house and locked stays are not moved behind anybody's back, so they are listed.
    `accepted` is the answer to the `Question` about what it does to stays and blocks.
    """
    with at_the_desk() as hotel, changing_supply(accepted=accepted):
        today = hotel.business_date
        if not today <= first_night <= today + timedelta(MAX_OUTAGE_DAYS):
            raise Refusal(
                "The first night is from the business date to two years after it.", field="first_night"
            )
        if not 0 <= (last_night - first_night).days <= MAX_OUTAGE_DAYS:
            raise Refusal("The last night must follow the first, by two years at most.", field="last_night")
        if other := room.outages.filter(first_night__lte=last_night, last_night__gte=first_night).first():
            raise Refusal(
                f"Room {room} is out of order already, {span(other.first_night, other.last_night)}.",
                field="room",
            )
        Outage.objects.create(room=room, first_night=first_night, last_night=last_night, reason=reason)
        audit.record(room, f"Out of order {span(first_night, last_night)}: {reason}", user=user)
        lost = Assignment.objects.filter(room=room, date__range=(first_night, last_night))
        by_day = Q(room=room, arrival=F("departure"), arrival__range=(first_night, last_night))
        affected = Stay.objects.filter(Q(pk__in=lost.values("stay")) | by_day, status__in=Stay.HOLDING)
        stays = list(affected.select_related("reservation").order_by("arrival"))
        movable = [
            stay for stay in stays if stay.status in Stay.EXPECTED and not stay.is_locked and stay.length
        ]
        because = f"Room {room} is out of order"
        for stay in stays:
            if stay.status in Stay.EXPECTED:
                write_room(stay, None, remaining_nights(stay, today), because=because)
            else:
                stay.assignments.filter(room=room, date__range=(first_night, last_night)).delete()
                write_room(stay, stay.room_id, [], because=because)
        Floor(hotel, room.room_type_id, user).hotel(movable)
        for stay in stays:
            outcome = "it needs another" if stay.unhoused_because else f"moved to room {stay.room}"
            log(stay.reservation, f"{because}; {outcome}", user=user)
    return [stay for stay in stays if not stay.unhoused_because], [
        stay for stay in stays if stay.unhoused_because
    ]


def end_outage(*, outage: Outage, user: User | None) -> bool:
    """The room is back from tonight, and wants cleaning. Guests who never left it have it again.

    False if the outage is over already.
    """
    with at_the_desk() as hotel:
        today = hotel.business_date
        current = Outage.objects.filter(pk=outage.pk, last_night__gte=today).first()
        if current is None:
            return False
        if current.first_night <= today:
            mark_dirty(current.room_id, hotel)
        freed = nights_between(max(current.first_night, today), current.last_night + timedelta(1))
        inside = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room=current.room)
        for stay in inside.exclude(unhoused_because=""):
            nights = remaining_nights(stay, today)
            regained = [night for night in nights if night in freed]
            write_room(stay, stay.room_id, regained, because=stay.unhoused_because)
            if stay.assignments.filter(date__gte=today).count() == len(nights):
                write_room(stay, stay.room_id, [])
        audit.record(current.room, "Back in order", user=user)
        if current.first_night < today:
            Outage.objects.filter(pk=current.pk).update(last_night=today - timedelta(1))
        else:
            current.delete()
    return True
