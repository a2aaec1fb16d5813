"""The answer for a changed block's pending pickups: they follow, or stay as they were booked.

Hundreds of rooms would hold the lock too long, so each has a transaction of its own. What is left after
an interruption shows on the block's page, where it can be finished.
"""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from reservations.groups.block_changes import pending_pickups, period_to_take
from reservations.lock_turns import in_turns
from reservations.models import Block, PendingPickup, Stay
from reservations.pricing.quote import ZERO
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import locked_for_sales, refuse_if_stale
from reservations.room_assignment.free_rooms import free_rooms
from reservations.room_assignment.move_confirmation import OthersMove, only_accepted_moves
from reservations.sales.frozen_prices import StayAsBooked
from resort.workflows.audit_events import PickupsLeftAsBooked
from resort.workflows.planned_change import plan_change
from resort.workflows.stay_change import change_stay
from resort_core import audit
from resort_core.dates import Span
from resort_core.models import Property, User
from resort_core.phrases import Phrase, Sentences
from resort_core.refusals import Refusal


@dataclass(frozen=True)
class PickupChangePreview:
    stay: Stay
    old_total: Decimal
    dates: Span | None = None
    new_total: Decimal = ZERO
    # About fees, which can be waived.
    warnings: list[Phrase] = field(default_factory=list)
    # The refusal or the broken rules that keep it from following.
    obstacle: Sentences | None = None


@dataclass
class PickupChanges:
    count: int = 0
    refused: dict[Stay, Refusal] = field(default_factory=dict)


def preview_pickup_changes(block: Block, hotel: Property, user: User | None) -> list[PickupChangePreview]:
    """Most of a group's rooms are booked alike, and those are priced once."""
    previews = []
    priced: dict[object, PickupChangePreview] = {}
    for pending in pending_pickups(block):
        stay = pending.stay
        before = StayAsBooked.of(stay, hotel.currency)
        stay_request = _request_to_follow(pending, stay, block)
        alike = (
            replace(stay_request, guest_name="", room_id=None),
            tuple(before.quote.nights),
            repr((stay.status, stay.plan_id, stay.terms, stay.extras, stay.conditions)),
        )
        if alike not in priced:
            priced[alike] = _preview(before, stay_request, hotel, user)
        previews.append(replace(priced[alike], stay=stay))
    return previews


def follow_block(
    *, block: Block, user: User | None, seen: int | None = None, waive: str = ""
) -> PickupChanges:
    """A pickup that cannot follow stays pending, and does not hold up the others."""
    block.refresh_from_db()
    refuse_if_stale(block, seen)
    followed = PickupChanges()
    for pending in in_turns(list(pending_pickups(block))):
        try:
            if _follow(pending, block, user, waive):
                followed.count += 1
        except OthersMove:
            followed.refused[pending.stay] = Refusal(
                "pickup_room_locked", "Its room is locked, and other guests would have to move."
            )
        except Refusal as refusal:
            followed.refused[pending.stay] = refusal
    return followed


def leave_pickups(*, block: Block, user: User | None, seen: int | None = None) -> None:
    with locked_for_sales():
        block.refresh_from_db()
        refuse_if_stale(block, seen)
        block.pending_pickups.all().delete()
        block.version = audit.record(block, PickupsLeftAsBooked(), user=user).pk
        block.save(update_fields=["version"])


def _request_to_follow(pending: PendingPickup, stay: Stay, block: Block) -> StayRequest:
    arrival, departure = period_to_take(pending, stay)
    plan_id = block.plan_id if pending.takes_plan else stay.plan_id
    return replace(
        StayRequest.of(stay), arrival=arrival, departure=departure, plan_id=plan_id, follows_block=True
    )


def _preview(
    before: StayAsBooked, stay_request: StayRequest, hotel: Property, user: User | None
) -> PickupChangePreview:
    preview = PickupChangePreview(before.stay, before.quote.total)
    try:
        planned = plan_change(hotel, before.stay, stay_request, user)
    except Refusal as refusal:
        return replace(preview, obstacle=Sentences([refusal]))
    return replace(
        preview,
        dates=Span(stay_request.arrival, stay_request.departure),
        new_total=planned.proposal.quote.total,
        warnings=planned.costs.warnings,
        obstacle=Sentences(planned.proposal.broken_rules),
    )


def _follow(pending: PendingPickup, block: Block, user: User | None, waive: str) -> bool:
    """False if somebody else has seen to it, or changed the block again."""
    with locked_for_sales() as hotel, only_accepted_moves(""):
        was_pending, _ = PendingPickup.objects.filter(pk=pending.pk).delete()
        if not was_pending:
            return False
        stay = Stay.objects.get(pk=pending.stay_id)
        stay_request = _request_to_follow(pending, stay, block)
        is_moved = (stay_request.arrival, stay_request.departure) != (stay.arrival, stay.departure)
        if is_moved and stay.room_id and stay.status in Stay.EXPECTED and not stay.is_locked:
            free = free_rooms(
                hotel, stay.taken_type_id, stay_request.arrival, stay_request.departure, stay.pk
            )
            # It gives up its room, rather than make other guests move.
            if stay.room_id not in {room.pk for room in free}:
                stay_request = replace(stay_request, room_id=None)
        change_stay(stay=stay, stay_request=stay_request, user=user, waive=waive)
    return True
