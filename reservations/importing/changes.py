"""Brings reservations that were imported before into line with the file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from reservations.importing.house import Inventory
from reservations.importing.rows import NightRow, StayRow, nights_of
from reservations.importing.stored import COMPARED, RESERVATION_FIELDS, STAY_FIELDS, Stored, model_values
from reservations.models import Assignment, Night, Reservation, Stay
from resort.core import audit
from resort.core.bulk import insert_rows, update_rows
from resort.core.models import AuditEntry, Import, Property

NIGHT_COLUMNS = ("batch_id", "stay_id", "room_type_id", *NightRow._fields)


class Release(NamedTuple):
    released_on: date
    release_reason: str
    night_id: int


@dataclass
class Change:
    row: StayRow
    stored: Stored
    guest_id: int | None

    @property
    def differences(self) -> list[str]:
        return [name for name in COMPARED if getattr(self.row, name) != getattr(self.stored.row, name)]

    @property
    def wanting_room(self) -> StayRow:
        """The row, with the room that the desk gave it if the file has no say in that."""
        has_say = self.row.room or {"room", "room_type", "room_type_given"} & set(self.differences)
        return self.row if has_say else replace(self.row, room=self.stored.room_number or "")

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
    Stay.objects.filter(pk__in=stay_ids).update(room=None, unhoused_because="")
    current = defaultdict(list)
    for night in Night.objects.filter(stay__in=stay_ids):
        current[night.stay_id].append(night)
    released: list[Release] = []
    added: list[tuple[Any, ...]] = []
    for change in changes:
        type_id = inventory.night_type_id(change.row)
        releases, additions = _night_changes(change, current[change.stored.stay_id], type_id, house)
        released += releases
        added += [(batch.pk, change.stored.stay_id, type_id, *night) for night in additions]
    update_rows(Night, ["released_on", "release_reason"], released)
    insert_rows(Night, NIGHT_COLUMNS, added)
    entries = AuditEntry.objects.bulk_create(
        audit.entry(
            Reservation(pk=c.stored.reservation_id), f"Changed by import: {c.summary}", user=batch.user
        )
        for c in changes
    )
    update_rows(Reservation, ["version"], [(entry.pk, entry.subject_id) for entry in entries])


def _night_changes(
    change: Change, stored: list[Night], type_id: int, house: Property
) -> tuple[list[Release], list[NightRow]]:
    """Which nights to release, and which to add."""
    row, before, today = change.row, change.stored.row, house.business_date
    wanted = {night.date: night for night in nights_of(row, today, house.currency)}
    keeps_type = (before.room_type, before.room_type_given) == (row.room_type, row.room_type_given)
    # A stay that merely ends or is cancelled keeps the type that its nights had.
    kept = {
        night.date: night
        for night in stored
        if night.release_reason != Night.Release.CHANGED
        and night.date in wanted
        and night.price == wanted[night.date].price
        and (night.room_type_id == type_id or (keeps_type and row.status not in Stay.LIVE))
    }
    if before.status in Stay.LIVE and before.booked_on == row.booked_on:
        return _as_news(row, [night for night in stored if not night.released_on], kept, wanted, today)
    return _as_correction(stored, kept, wanted)


def _as_news(
    row: StayRow, live: list[Night], kept: dict[date, Night], wanted: dict[date, NightRow], today: date
) -> tuple[list[Release], list[NightRow]]:
    """A live stay has really changed, so the books of earlier days stay as they stood."""
    ended_on = min(row.cancelled_on or row.arrival, today)
    is_over = row.status not in Stay.SOLD

    def changed_on(night: date) -> date:
        return ended_on if is_over else min(night, today)

    releases = []
    for night in live:
        if night.date not in kept or is_over:
            reason = wanted[night.date].release_reason if night.date in kept else Night.Release.CHANGED
            day = max(changed_on(night.date), night.booked_on or date.min)
            releases.append(Release(day, reason, night.pk))
    return releases, [
        night._replace(booked_on=changed_on(day), released_on=ended_on if is_over else None)
        for day, night in wanted.items()
        if day not in kept
    ]


def _as_correction(
    stored: list[Night], kept: dict[date, Night], wanted: dict[date, NightRow]
) -> tuple[list[Release], list[NightRow]]:
    """History was wrong: its nights count as never having been booked, and the file's take their place."""
    right = {
        day: night.pk
        for day, night in kept.items()
        if wanted[day] == (day, night.price, night.booked_on, night.released_on, night.release_reason)
    }
    wrong = [night for night in stored if right.get(night.date) != night.pk]
    releases = [Release(night.booked_on or night.date, Night.Release.CHANGED, night.pk) for night in wrong]
    return releases, [night for day, night in wanted.items() if day not in right]
