from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Count, QuerySet

from reservations.catalogue import catalogue_of
from reservations.edits import at_the_desk, refuse_if_stale
from reservations.groups.pending_pickups import note_pending_pickups
from reservations.inventory.availability import Availability, taken_nights
from reservations.models import Block, BlockLine, Reservation, RoomType, Stay
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales.day_use import Daytime
from reservations.sales.restrictions import enforce, lack_of_rooms, restrictions
from reservations.sales.seller import Seller, about_part
from reservations.sales.stay_checks import check_dates
from resort_core import audit
from resort_core.dates import nights_between, short
from resort_core.models import Property, User
from resort_core.money import format_money
from resort_core.refusals import Refusal
from resort_core.text import fold

GROUP_SEGMENT = "Groups"


def save_block(
    *,
    block: Block,
    lines: Sequence[BlockLine],
    user: User | None,
    seen: int | None = None,
    override: str = "",
) -> Block:
    """A new block or a changed one; `lines` replace its lines. Only what it holds anew must be free."""
    with at_the_desk() as hotel:
        stored = Block.objects.get(pk=block.pk) if block.pk else None
        if stored:
            refuse_if_stale(stored, seen)
        old_lines = list(stored.lines.all()) if stored else []
        broken = _check(block, lines, stored, hotel, user)
        start = max(min(line.arrival for line in lines), hotel.business_date)
        end = max(line.departure for line in lines)
        before = Availability(hotel, start, end)
        block.search_name = fold(block.name)
        block.made_on = block.made_on or hotel.business_date
        if block.release_on > hotel.business_date:
            block.cancelled_on = None
        block.save()
        block.lines.all().delete()
        for line in lines:
            line.block = block
        BlockLine.objects.bulk_create(lines)
        after = Availability(hotel, start, end)
        lacking: list[str] = []
        daytime = Daytime(hotel, start, end)
        for kind in dict.fromkeys(line.room_type for line in lines):
            for night in nights_between(start, end):
                if (more := after.held(kind.pk, night, block.pk) - before.held(kind.pk, night, block.pk)) > 0:
                    lacking += lack_of_rooms(before, kind, [night], None, more)
                    lacking += daytime.overdrawn(kind, [night, night + timedelta(1)])
        overridden = enforce([*broken, *lacking[:3]], override=override, user=user)
        if stored:
            note_pending_pickups(stored, old_lines, block, lines)
        _log(block, _in_words(block, lines, hotel.currency) + overridden, user)
    return block


def _in_words(block: Block, lines: Sequence[BlockLine], currency: str) -> str:
    unit = "per person" if block.per_person else "a night"
    held = []
    for line in lines:
        price = line.nightly_price
        held.append(str(line) if price is None else f"{line} at {format_money(price, currency)} {unit}")
    text = f"Holds {'; '.join(held)} until {short(block.release_on)}."
    if block.single_supplement:
        text += f" The single supplement is {format_money(block.single_supplement, currency)}."
    return text


def release_block(*, block: Block, user: User | None) -> bool:
    """Its reservations stay; what it still holds goes on sale. False if it was released already."""
    with at_the_desk() as hotel:
        block.refresh_from_db()
        if block.release_on <= hotel.business_date:
            return False
        block.release_on = hotel.business_date
        _log(block, "Released", user)
    return True


def cancel_block(*, block: Block, reason: str, user: User | None) -> None:
    """Ends the agreement: it holds no room and gives no price any more. Its pickups are the caller's."""
    with at_the_desk() as hotel:
        block.refresh_from_db()
        if not block.cancelled_on:
            block.cancelled_on = hotel.business_date
            block.release_on = min(block.release_on, hotel.business_date)
            block.pending_pickups.all().delete()
            _log(block, f"Cancelled. Reason: {reason}" if reason else "Cancelled", user)


def pickups_of(block: Block) -> QuerySet[Stay]:
    return Stay.objects.filter(reservation__block=block)


def reservation_in(block: Block) -> Reservation:
    """Unsaved, and ready to be booked."""
    partner = {block.company.role: block.company} if block.company else {}
    return Reservation(block=block, segment=GROUP_SEGMENT, **partner)


@dataclass(frozen=True)
class Pickup:
    nights: list[date]
    # For each room type and night: rooms picked up, and rooms blocked.
    rows: dict[RoomType, list[tuple[int, int]]]


def pickup_of(block: Block, hotel: Property) -> Pickup:
    blocked: Counter[tuple[int, date]] = Counter()
    for line in block.lines.all():
        blocked.update(
            {(line.room_type_id, night): line.rooms for night in nights_between(line.arrival, line.departure)}
        )
    nights = taken_nights().filter(stay__reservation__block=block).values_list("stay__room_type", "date")
    picked = {(type_id, night): count for type_id, night, count in nights.annotate(count=Count("*"))}
    keys = {*blocked, *picked}
    days = sorted({night for _, night in keys})
    kinds = [kind for pk, kind in catalogue_of(hotel).types.items() if any(pk == key[0] for key in keys)]
    return Pickup(
        days, {kind: [(picked.get((kind.pk, d), 0), blocked[kind.pk, d]) for d in days] for kind in kinds}
    )


def _check(
    block: Block, lines: Sequence[BlockLine], stored: Block | None, hotel: Property, user: User | None
) -> list[str]:
    """Judges the lines that hold more than before, or at a new price. Returns the restrictions they break."""
    today = hotel.business_date
    if not lines:
        raise Refusal("A block needs at least one line of rooms.")
    if block.release_on <= today and not (stored and stored.release_on == block.release_on):
        raise Refusal("The release date must be after the business date.", field="release_on")
    if block.single_supplement < 0:
        raise Refusal("A supplement cannot be negative.", field="single_supplement")
    if block.plan.company_id not in (None, block.company_id):
        raise Refusal(f"{block.plan} is contracted with {block.plan.company}.", field="plan")
    old = list(stored.lines.all()) if stored else []
    for part, line in enumerate(lines):
        with about_part(part):
            if line.departure <= line.arrival:
                raise Refusal("The departure must be after the arrival.", field="departure")
            same_start = next(
                (_stay_request(block, other) for other in old if other.arrival == line.arrival), None
            )
            check_dates(line.arrival, line.departure, today, same_start)
    # A released block that holds again is judged like a new one.
    was_holding = stored and (stored.release_on > today or stored.release_on == block.release_on)
    # So is one whose prices are no longer per person.
    is_cheaper = stored and stored.per_person and not block.per_person
    more = _rooms_held(lines) - _rooms_held(old if was_holding and not is_cheaper else [])
    broken: list[str] = []
    for part, line in enumerate(lines):
        if any(key in more and key[1] >= today for key in _rooms_held([line])):
            stay_request = replace(_stay_request(block, line), arrival=max(line.arrival, today))
            calendar = RateCalendar(stay_request.arrival, stay_request.departure, hotel.currency)
            has_begun = line.arrival < today
            broken += restrictions(
                stay_request,
                block.plan,
                calendar,
                replace(stay_request, departure=today) if has_begun else None,
                has_arrived=has_begun,
            )
            if line.nightly_price is not None:
                with about_part(part):
                    # For the discount limit, which holds for a group's price too.
                    Seller(
                        hotel,
                        Reservation(company=block.company),
                        stay_request.arrival,
                        stay_request.departure,
                        user,
                    ).propose(stay_request)
    return broken


def _stay_request(block: Block, line: BlockLine) -> StayRequest:
    adults = min(line.room_type.max_adults, 2)
    price = line.nightly_price
    return StayRequest(
        room_type_id=line.room_type_id,
        arrival=line.arrival,
        departure=line.departure,
        plan_id=block.plan_id,
        adults=adults,
        nightly_price=price * adults if price and block.per_person else price,
    )


def _rooms_held(lines: Sequence[BlockLine]) -> Counter[tuple[int, date, Decimal | None]]:
    rooms: Counter[tuple[int, date, Decimal | None]] = Counter()
    for line in lines:
        nights = nights_between(line.arrival, line.departure)
        rooms.update({(line.room_type_id, night, line.nightly_price): line.rooms for night in nights})
    return rooms


def _log(block: Block, text: str, user: User | None) -> None:
    block.version = audit.record(block, text, user=user).pk
    block.save()
