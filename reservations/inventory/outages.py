"""Taking a room out of order, and putting it back."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import F, Q

from reservations.audit_events.rooms import (
    MovedForOutage,
    OutageBegun,
    OutageEnded,
    RoomLostToOutage,
    RoomWentOutOfOrder,
)
from reservations.housekeeping.room_status import mark_dirty
from reservations.inventory.supply_changes import changing_supply
from reservations.models import Assignment, Outage, Room, Stay
from reservations.reservation_edits import locked_for_sales, log_for_stay
from reservations.room_assignment.assigned_nights import remaining_nights, write_room
from reservations.room_assignment.automatic_assignment import AutomaticAssignment
from resort_core import audit
from resort_core.dates import Span, nights_between
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.stored_facts import stored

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
    """Returns the stays that got another room, and those that are listed as without one.

    Guests in house and locked stays are not moved behind anybody's back, so they are listed.
    `accepted` is the answer to the `Question` about what it does to stays and blocks.
    """
    with locked_for_sales() as hotel, changing_supply(accepted=accepted):
        outage = Outage(room=room, first_night=first_night, last_night=last_night, reason=reason)
        _check(outage, hotel.business_date)
        outage.save()
        audit.record(room, OutageBegun(Span(first_night, last_night), reason), user=user)
        stays = _stays_in(outage, Stay.HOLDING)
        # Guests who left on their first day still have that night, in case their check-out is undone.
        departed = [stay for stay in _stays_in(outage, [Stay.Status.STAYED]) if stay.length]
        # Taking a stay out of its room unlocks it, so this comes first.
        movable = [
            stay for stay in stays if stay.status in Stay.EXPECTED and not stay.is_locked and stay.length
        ]
        for stay in (*stays, *departed):
            _take_room_from(stay, outage, hotel.business_date)
        AutomaticAssignment(hotel, room.room_type_id, user).assign(movable)
        moved = []
        without_room = []
        for stay in stays:
            if stay.needs_room_because:
                without_room.append(stay)
                log_for_stay(stay, RoomLostToOutage(room.number), user=user)
            else:
                moved.append(stay)
                log_for_stay(stay, MovedForOutage(room.number, str(stay.room)), user=user)
    return moved, without_room


def _check(outage: Outage, today: date) -> None:
    if not today <= outage.first_night <= today + timedelta(MAX_OUTAGE_DAYS):
        raise Refusal(
            "outage_start_out_of_range",
            "The first night is from the business date to two years after it.",
            field="first_night",
        )
    if not 0 <= (outage.last_night - outage.first_night).days <= MAX_OUTAGE_DAYS:
        raise Refusal(
            "outage_end_out_of_range",
            "The last night must follow the first, by two years at most.",
            field="last_night",
        )
    overlapping = outage.room.outages.filter(
        first_night__lte=outage.last_night, last_night__gte=outage.first_night
    )
    if other := overlapping.first():
        raise Refusal(
            "outage_overlaps",
            "Room {room} is out of order already, {nights}.",
            room=outage.room,
            nights=Span(other.first_night, other.last_night),
            field="room",
        )


def _stays_in(outage: Outage, statuses: Sequence[Stay.Status]) -> list[Stay]:
    nights = (outage.first_night, outage.last_night)
    assigned = Assignment.objects.filter(room=outage.room, date__range=nights)
    is_day_use = Q(room=outage.room, arrival=F("departure"), arrival__range=nights)
    stays = Stay.objects.filter(Q(pk__in=assigned.values("stay")) | is_day_use, status__in=statuses)
    return list(stays.select_related("reservation").order_by("arrival"))


def _take_room_from(stay: Stay, outage: Outage, today: date) -> None:
    """Guests in house lose only the outage's nights, and stay where they are until somebody moves them."""
    because = stored(RoomWentOutOfOrder(outage.room.number))
    if stay.status in Stay.EXPECTED:
        write_room(stay, None, remaining_nights(stay, today), because=because)
    else:
        nights = (outage.first_night, outage.last_night)
        stay.assignments.filter(room=outage.room, date__range=nights).delete()
        write_room(stay, stay.room_id, [], because=because)


def end_outage(*, outage: Outage, user: User | None) -> bool:
    """The room is back from tonight, and wants cleaning. Guests who never left it have it again.

    False if the outage is over already.
    """
    with locked_for_sales() as hotel:
        today = hotel.business_date
        current = Outage.objects.filter(pk=outage.pk, last_night__gte=today).first()
        if current is None:
            return False
        if current.first_night <= today:
            mark_dirty(current.room_id, hotel)
        freed = nights_between(max(current.first_night, today), current.last_night + timedelta(1))
        has_arrived = Q(status=Stay.Status.IN_HOUSE) | Q(status=Stay.Status.STAYED, departure__gt=today)
        for stay in Stay.objects.filter(has_arrived, room=current.room).filter(
            needs_room_because__isnull=False
        ):
            nights = remaining_nights(stay, today)
            regained = [night for night in nights if night in freed]
            write_room(stay, stay.room_id, regained, because=stay.needs_room_because)
            if stay.assignments.filter(date__gte=today).count() == len(nights):
                write_room(stay, stay.room_id, [])
        audit.record(current.room, OutageEnded(), user=user)
        if current.first_night < today:
            Outage.objects.filter(pk=current.pk).update(last_night=today - timedelta(1))
        else:
            current.delete()
    return True
