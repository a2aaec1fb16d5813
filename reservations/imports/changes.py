"""Brings reservations that were imported before into line with the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from reservations.imports.hotel_matches import Inventory
from reservations.imports.night_changes import StoredNight, night_changes, stored_nights
from reservations.imports.room_assignment import Rehousing
from reservations.imports.rows import StayRow
from reservations.imports.stored_rows import COMPARED, RESERVATION_FIELDS, STAY_FIELDS, Stored, model_values
from reservations.models import Night, Reservation, Stay
from resort_core.imports import revisions
from resort_core.imports.revisions import Overwrite, as_json
from resort_core.imports.staged_edits import Edits
from resort_core.models import Import, Property

_ROOM_DEPENDS_ON = {"room", "room_type", "room_type_given"}
_ROOM_NIGHTS_DEPEND_ON = {"arrival", "departure", "status", *_ROOM_DEPENDS_ON}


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
        if self.stored.is_unhoused:
            return True
        # A coming stay may be given one by the desk at any time.
        may_have_one = (
            self.room or self.stored.room_id or {self.stored.row.status, self.row.status} & set(Stay.LIVE)
        )
        return bool(may_have_one) and not _ROOM_NIGHTS_DEPEND_ON.isdisjoint(self.differences)

    @property
    def room(self) -> str:
        """The one that the desk gave it, if the file has no say in that."""
        has_say = self.row.room or not _ROOM_DEPENDS_ON.isdisjoint(self.differences)
        return self.row.room if has_say else self.stored.room_number or ""

    @property
    def summary(self) -> str:
        """Names the fields, not their values: a guest's details do not belong in lists and trails."""
        return ", ".join(name.replace("_", " ") for name in self.differences)


@dataclass
class Changer:
    """Lays out the edits for changed rows, and records what they overwrite. It takes no lock."""

    edits: Edits
    rehousing: Rehousing
    inventory: Inventory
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
        overwrite = Overwrite(stored.reservation_id, notes=stay_notes(stored.stay_id, row, None))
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
            self.rehousing.add(self.inventory.claim(row, stored.reservation_id, stored.stay_id, change.room))
            overwrite.notes |= {"room": stored.room_id, "unhoused_because": stored.unhoused_because}
        self.edits.log(stored.reservation_id, f"Changed by import: {change.summary}")
        return overwrite

    def _stay_values(self, row: StayRow) -> dict[str, Any]:
        return model_values(row, STAY_FIELDS) | self.inventory.type_ids(row)

    def _stage_nights(self, change: Change, nights: list[StoredNight], overwrite: Overwrite) -> None:
        type_id = self.inventory.night_type_id(change.row)
        altered, added = night_changes(change.row, change.stored.row, nights, type_id, self.hotel)
        for night, values in altered:
            overwrite.change(self.edits, Night, night.id, night._asdict(), values)
        keys = {"batch_id": self.batch.pk, "stay_id": change.stored.stay_id, "room_type_id": type_id}
        for new in added:
            self.edits.insert(overwrite.owner, Night, keys | new._asdict())


def stay_notes(stay_id: int, stay: StayRow | Stay, staff_changed_at: object) -> dict[str, Any]:
    """How the import leaves a stay. One that is otherwise later on has moved on, and is not restored."""
    left = [as_json(value) for value in (stay.status, stay.arrival, stay.departure, staff_changed_at)]
    return {"stay": stay_id, "left": left}


def is_history(stay: StayRow | Stay, today: date) -> bool:
    return stay.departure < today and stay.status not in Stay.HOLDING
