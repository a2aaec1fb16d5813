"""Importing again: what a known row keeps, when it is a conflict, and how its reservation changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

import msgspec

from reservations.audit_events.imports import ChangedByImport
from reservations.imports import findings
from reservations.imports.columns import FIELDS_OF_COLUMN
from reservations.imports.reimport_nights import StoredNight, night_changes, stored_nights
from reservations.imports.room_assignment import Rehousing
from reservations.imports.room_types import RoomTypeMatcher
from reservations.imports.stay_row import StayRow
from reservations.imports.stored_reservations import (
    COMPARED,
    RESERVATION_FIELDS,
    STAY_FIELDS,
    Stored,
    model_values,
)
from reservations.models import Night, Reservation, Stay
from resort_core.imports import revisions
from resort_core.imports.revisions import Overwrite
from resort_core.imports.staged_edits import StagedEdits
from resort_core.models import Import, Property
from resort_core.tables.findings import Finding
from resort_core.tables.header_row import Header

_ROOM_DEPENDS_ON = {"room", "room_type", "room_type_given"}
_ROOM_NIGHTS_DEPEND_ON = {"arrival", "departure", "status", *_ROOM_DEPENDS_ON}


# A stay's status, arrival and departure, and when staff last changed its reservation.
LeftAs = tuple[str, date, date, datetime | None]


class StayNotes(msgspec.Struct):
    """What undoing needs to know about a stay that an import changed."""

    stay: int
    # How the import left it. One that is otherwise later on has moved on, and is not restored.
    left: LeftAs
    # Its earlier room, if the import had it claim one anew.
    room: int | msgspec.UnsetType | None = msgspec.UNSET
    needs_room_because: dict[str, Any] | None = None


def left_as(stay: StayRow | Stay, staff_changed_at: datetime | None) -> LeftAs:
    return stay.status, stay.arrival, stay.departure, staff_changed_at


def fields_without_column(header: Header[StayRow]) -> list[str]:
    """They keep their stored values."""
    given = {"reference", "arrival", "departure"}
    for column in header.positions:
        given.update(FIELDS_OF_COLUMN.get(column, [column]))
    return [name for name in COMPARED if name not in given]


def with_kept_fields(row: StayRow, stored: StayRow, kept_fields: list[str], today: date) -> StayRow:
    """With the stored values of those fields, unless the rest of the row has made them wrong."""
    values = {name: getattr(stored, name) for name in kept_fields}
    is_outdated = (
        row.arrival != stored.arrival
        or row.departure < today
        or (stored.status == Stay.Status.STAYED and row.departure > today)
    )
    if row.status or (stored.status in Stay.SOLD and is_outdated):
        values.pop("status", None)
    if "room" not in values and row.room != stored.room:
        values.pop("room_type_given", None)
    if values.get("children_ages"):
        children = values.get("children", row.children)
        babies = values.get("babies", row.babies)
        # The ages stand while the file counts as many children. It may count the babies among them.
        if len(values["children_ages"]) == children + row.babies:
            values |= {"children": stored.children, "babies": stored.babies}
        elif (children, babies) != (stored.children, stored.babies):
            del values["children_ages"]
    row = replace(row, **values)
    return row if row.status == Stay.Status.CANCELLED else replace(row, cancelled_on=None)


@dataclass
class Change:
    row: StayRow
    stored: Stored
    guest_id: int | None

    @cached_property
    def differences(self) -> list[str]:
        return [name for name in COMPARED if getattr(self.row, name) != getattr(self.stored.row, name)]

    @property
    def needs_its_room_anew(self) -> bool:
        if self.stored.needs_room:
            return True
        # A coming stay may be given one by the desk at any time.
        is_live = self.stored.row.status in Stay.LIVE or self.row.status in Stay.LIVE
        may_have_one = self.room or self.stored.room_id or is_live
        return bool(may_have_one) and not _ROOM_NIGHTS_DEPEND_ON.isdisjoint(self.differences)

    @property
    def room(self) -> str:
        """The one that the desk gave it, if the file has no say in that."""
        has_say = self.row.room or not _ROOM_DEPENDS_ON.isdisjoint(self.differences)
        return self.row.room if has_say else self.stored.room_number or ""

    @property
    def conflict(self) -> Finding | None:
        """Why the reservation must be left untouched."""
        row = self.row
        if self.stored.is_staff_changed:
            return findings.ChangedByStaff(row.number, row.reference, self.differences)
        if self.stored.row.guest_name and {"guest_name", "arrival", "departure"} <= set(self.differences):
            return findings.AnotherGuestOnOtherDates(row.number, row.reference)
        return None

    @property
    def is_another_booking(self) -> bool:
        """A value that was missing before contradicts nothing."""
        contradicted = {name for name in self.differences if getattr(self.stored.row, name) not in ("", None)}
        return len(contradicted) > 2 and bool(contradicted & {"booked_on", "guest_name"})


@dataclass
class Changer:
    """Lays out the edits for changed rows, and records what they overwrite. It takes no lock."""

    edits: StagedEdits
    rehousing: Rehousing
    room_types: RoomTypeMatcher
    hotel: Property
    batch: Import

    def stage(self, changes: Sequence[Change]) -> None:
        nights = stored_nights([change.stored.stay_id for change in changes])
        overwrites = [self._stage(change, nights[change.stored.stay_id]) for change in changes]
        revisions.record(self.batch, Reservation, overwrites)

    def _stage(self, change: Change, nights: list[StoredNight]) -> Overwrite:
        row = change.row
        stored = change.stored
        if all(is_history(each, self.hotel.business_date) for each in (row, stored.row)):
            self.edits.dormant.add(stored.reservation_id)
        notes = StayNotes(stored.stay_id, left_as(row, None))
        overwrite = Overwrite(stored.reservation_id, notes=notes)
        overwrite.change(
            self.edits,
            Reservation,
            stored.reservation_id,
            model_values(stored.row, RESERVATION_FIELDS) | {"guest_id": stored.guest_id},
            model_values(row, RESERVATION_FIELDS) | {"guest_id": change.guest_id},
        )
        overwrite.change(
            self.edits, Stay, stored.stay_id, self._stay_values(stored.row), self._stay_values(row)
        )
        self._stage_nights(change, nights, overwrite)
        if change.needs_its_room_anew:
            self.rehousing.add(self.room_types.claim(row, stored.reservation_id, stored.stay_id, change.room))
            notes.room = stored.room_id
            notes.needs_room_because = stored.needs_room_because
        self.edits.log(stored.reservation_id, ChangedByImport(change.differences))
        return overwrite

    def _stay_values(self, row: StayRow) -> dict[str, Any]:
        return model_values(row, STAY_FIELDS) | self.room_types.type_ids(row)

    def _stage_nights(self, change: Change, nights: list[StoredNight], overwrite: Overwrite) -> None:
        type_id = self.room_types.night_type_id(change.row)
        altered, added = night_changes(change.row, change.stored.row, nights, type_id, self.hotel)
        for night, values in altered:
            overwrite.change(self.edits, Night, night.id, night._asdict(), values)
        keys = {"batch_id": self.batch.pk, "stay_id": change.stored.stay_id, "room_type_id": type_id}
        for new in added:
            self.edits.insert(overwrite.owner, Night, keys | new._asdict())


def is_history(stay: StayRow | Stay, today: date) -> bool:
    return stay.departure < today and stay.status not in Stay.HOLDING
