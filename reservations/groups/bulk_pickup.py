"""Books many of a block's rooms at once, all or none, while others go on selling.

They are written as an import's hidden rows, in short transactions. The lock is taken only to count the
rooms again and to show the rows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from reservations.audit_events.groups import BookedFromRoomingList
from reservations.catalogue import catalogue_of
from reservations.groups.blocks import reservation_in
from reservations.inventory.availability import Availability, TypeAndNight
from reservations.lock_turns import in_turns
from reservations.models import Block, Guest, Night, Reservation, Stay
from reservations.reservation_edits import locked_for_sales
from reservations.sales.closures_and_overbooking import lack_of_rooms
from reservations.sales.day_use import DaytimeAvailability
from reservations.sales.manager_overrides import Override, RulesBroken
from reservations.sales.nights import fill_stay, night_for
from reservations.sales.proposal import Proposal
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.bulk_writes import batches, insert_rows, update_rows
from resort_core.dates import Span, nights_between
from resort_core.imports.staging import BATCH_ROWS, publishing, refresh_statistics, staging
from resort_core.models import AuditEntry, Import, Property, User
from resort_core.models.imports import ROOMING_LIST
from resort_core.money import Money

BATCH_STAYS = 25
_NIGHT_FIELDS = [field.attname for field in Night._meta.fields if not field.primary_key]


@dataclass(frozen=True)
class NewPickup:
    # Known, or not saved yet.
    guest: Guest
    proposal: Proposal
    notes: str
    overridden: Override


@contextmanager
def booking_pickups(
    pickups: Sequence[NewPickup], block: Block, hotel: Property, counted: Availability, user: User | None
) -> Iterator[Property]:
    """Yields the property under the lock, just before the rooms show. A refusal there undoes everything.

    `counted` is the availability that they were judged by, with their own rooms taken.
    """
    events = [_booked_event(pickup, hotel) for pickup in pickups]
    needed: Counter[TypeAndNight] = Counter()
    for pickup in pickups:
        stay_request = pickup.proposal.stay_request
        needed.update((stay_request.room_type_id, night) for night in stay_request.nights)
    batch = Import(kind=ROOMING_LIST, file_name="A rooming list", user=user)
    with staging(batch):
        reservations = _stage_reservations(pickups, block, hotel, batch)
        _stage_stays(pickups, reservations, hotel, batch)
        if needed.total() > BATCH_ROWS:
            refresh_statistics()
        with locked_for_sales() as locked:
            yield locked
            _count_again(needed, block, locked, counted)
            with publishing(batch):
                if not any(pickup.overridden for pickup in pickups):
                    _check_day_use(needed, locked)
                _record(reservations, events, user)


def _stage_reservations(
    pickups: Sequence[NewPickup], block: Block, hotel: Property, batch: Import
) -> list[Reservation]:
    known = [pickup.guest.pk for pickup in pickups if pickup.guest.pk]
    stayed = Stay.objects.filter(reservation__guest__in=known, status=Stay.Status.STAYED)
    returning = set(stayed.values_list("reservation__guest", flat=True))
    # Unsaved guests cannot be told apart by their ids, and one may have two rooms.
    new_guests = {id(pickup.guest): pickup.guest for pickup in pickups if not pickup.guest.pk}
    for guest in new_guests.values():
        guest.batch = batch
    Guest.with_staged.bulk_create(new_guests.values())
    reservations = []
    for pickup in pickups:
        reservation = reservation_in(block)
        reservation.batch = batch
        # Its reference is made from its id, when it is published.
        reservation.reference = uuid4().hex
        reservation.guest = pickup.guest
        reservation.country = pickup.guest.country
        reservation.repeat_guest = pickup.guest.pk in returning
        reservation.notes = pickup.notes
        reservation.booked_on = hotel.business_date
        reservation.commission = catalogue_of(hotel).commission(reservation)
        reservation.staff_changed_at = timezone.now() if batch.user else None
        reservations.append(reservation)
    return Reservation.with_staged.bulk_create(reservations)


def _stage_stays(
    pickups: Sequence[NewPickup], reservations: Sequence[Reservation], hotel: Property, batch: Import
) -> None:
    pairs = list(zip(pickups, reservations, strict=True))
    for part in in_turns(batches(pairs, BATCH_STAYS)):
        stays = []
        for pickup, reservation in part:
            stay = Stay(batch=batch, reservation=reservation, status=Stay.Status.CONFIRMED)
            fill_stay(stay, pickup.proposal)
            stays.append(stay)
        Stay.with_staged.bulk_create(stays)
        rows = []
        for stay, (pickup, _) in zip(stays, part, strict=True):
            for priced in pickup.proposal.quote.nights:
                night = night_for(stay, priced, stay.taken_type_id, hotel.business_date)
                night.batch_id = batch.pk
                rows.append([getattr(night, name) for name in _NIGHT_FIELDS])
        for some in batches(rows, BATCH_ROWS):
            insert_rows(Night, _NIGHT_FIELDS, some)


def _count_again(needed: Counter[TypeAndNight], block: Block, hotel: Property, counted: Availability) -> None:
    nights = [night for _, night in needed]
    availability = Availability(hotel, min(nights), max(nights) + timedelta(1))
    for (type_id, night), rooms in sorted(needed.items()):
        kind = availability.catalogue.types[type_id]
        # An oversale that a manager has overridden may stand, but not grow.
        overridden = max(-counted.sellable(type_id, night, block.pk), 0)
        if lacks := list(lack_of_rooms(availability, kind, [night], block.pk, rooms - overridden)):
            raise RulesBroken(lacks)


def _check_day_use(needed: Counter[TypeAndNight], hotel: Property) -> None:
    first = min(night for _, night in needed)
    end = max(night for _, night in needed) + timedelta(1)
    daytime = DaytimeAvailability(hotel, first, end)
    for type_id in {type_id for type_id, _ in needed}:
        days = [day for day in nights_between(first, end) if needed[type_id, day]]
        if lacks := list(daytime.overdrawn(catalogue_of(hotel).types[type_id], days)):
            raise RulesBroken(lacks)


def _record(reservations: Sequence[Reservation], events: Sequence[AuditEvent], user: User | None) -> None:
    entries = []
    for reservation, event in zip(reservations, events, strict=True):
        entry = audit.entry(reservation, event, user=user)
        entry.at = timezone.now()
        entries.append(entry)
    AuditEntry.objects.bulk_create(entries)
    rows = [(Reservation.reference_for(entry.subject_id), entry.pk, entry.subject_id) for entry in entries]
    update_rows(Reservation, ["reference", "version"], rows)


def _booked_event(pickup: NewPickup, hotel: Property) -> BookedFromRoomingList:
    stay_request = pickup.proposal.stay_request
    return BookedFromRoomingList(
        room_type=catalogue_of(hotel).types[stay_request.room_type_id].name,
        dates=Span(stay_request.arrival, stay_request.departure),
        total=Money(pickup.proposal.quote.total, hotel.currency),
        overridden=pickup.overridden.rules,
        reason=pickup.overridden.reason,
    )
