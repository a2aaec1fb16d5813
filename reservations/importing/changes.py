"""Brings reservations that were imported before into line with the file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from reservations.importing.house import Inventory
from reservations.importing.rows import NightRow, StayRow, nights_of
from reservations.importing.stored import COMPARED, RESERVATION_FIELDS, STAY_FIELDS, Stored, model_values
from reservations.models import Assignment, Night, Reservation, Stay
from resort.core import audit
from resort.core.bulk import insert_rows, update_rows
from resort.core.models import AuditEntry, Import, Property

NIGHT_COLUMNS = ("batch_id", "stay_id", "room_type_id", *NightRow._fields)


@dataclass
class Change:
    row: StayRow
    stored: Stored
    guest_id: int | None

    @property
    def differences(self) -> list[str]:
        return [name for name in COMPARED if getattr(self.row, name) != getattr(self.stored.row, name)]

    @property
    def summary(self) -> str:
        """Names the fields, not their values: a guest's details do not belong in lists and trails."""
        return ", ".join(name.replace("_", " ") for name in self.differences)


def apply_changes(changes: Sequence[Change], inventory: Inventory, house: Property, batch: Import) -> None:
    """Inside the publishing transaction. The stays lose their rooms, for the caller to give anew."""
    update_rows(
        Reservation,
        [*RESERVATION_FIELDS.values(), "guest_id"],
        [
            (*model_values(c.row, RESERVATION_FIELDS).values(), c.guest_id, c.stored.reservation_id)
            for c in changes
        ],
    )
    update_rows(
        Stay,
        [*STAY_FIELDS.values(), "room_type_id", "room_type_given_id"],
        [
            (
                *model_values(c.row, STAY_FIELDS).values(),
                *inventory.type_ids(c.row).values(),
                c.stored.stay_id,
            )
            for c in changes
        ],
    )
    stay_ids = [change.stored.stay_id for change in changes]
    Assignment.objects.filter(stay__in=stay_ids).delete()
    current = defaultdict(list)
    for night in Night.objects.filter(stay__in=stay_ids).exclude(release_reason=Night.Release.CHANGED):
        current[night.stay_id].append(night)
    released: list[tuple[Any, ...]] = []
    added: list[tuple[Any, ...]] = []
    for change in changes:
        type_id = inventory.night_type_id(change.row)
        releases, additions = _night_changes(change, current[change.stored.stay_id], type_id, house)
        released += releases
        added += [(batch.pk, change.stored.stay_id, type_id, *night) for night in additions]
    update_rows(Night, ["released_on", "release_reason"], released)
    insert_rows(Night, NIGHT_COLUMNS, added)
    AuditEntry.objects.bulk_create(
        audit.entry(
            Reservation(pk=c.stored.reservation_id), f"Changed by import: {c.summary}", user=batch.user
        )
        for c in changes
    )


def _night_changes(
    change: Change, current: list[Night], type_id: int, house: Property
) -> tuple[list[tuple[date, str, int]], list[NightRow]]:
    """Which nights to release (when, why, id), and which to add.

    A live stay has really changed, as of today. Anything else is a correction of history: the
    wrong night counts as never having been on the books, and the right one as the file dates it.
    """
    row, before, today = change.row, change.stored.row, house.business_date
    is_news = before.status in Stay.LIVE and before.booked_on == row.booked_on
    # A stay that merely ends or is cancelled keeps the type that its nights had.
    keeps_type = (before.room_type, before.room_type_given) == (row.room_type, row.room_type_given)
    wanted = {night.date: night for night in nights_of(row, today, house.currency)}
    releases = []
    for night in current:
        new = wanted.get(night.date)
        if new and new.price == night.price and (keeps_type or night.room_type_id == type_id):
            if is_news and new.released_on:
                is_dated = row.cancelled_on or row.status == Stay.Status.NO_SHOW
                when = new.released_on if is_dated else min(today, row.arrival)
                releases.append((max(when, night.booked_on), new.release_reason, night.pk))
            if is_news or new[2:] == (night.booked_on, night.released_on, night.release_reason):
                del wanted[night.date]
                continue
        when = max(_changed_on(row, night.date, today), night.booked_on) if is_news else night.booked_on
        releases.append((when, Night.Release.CHANGED, night.pk))
    if is_news:
        return releases, [
            night._replace(booked_on=min(_changed_on(row, day, today), night.released_on or today))
            for day, night in wanted.items()
        ]
    return releases, list(wanted.values())


def _changed_on(row: StayRow, night: date, today: date) -> date:
    return min(night, row.cancelled_on or today, today)
