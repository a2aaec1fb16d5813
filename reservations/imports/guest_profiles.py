"""Which imported rows share one guest's profile."""

from collections.abc import Sequence

from reservations.guest_matching import verbatim_key
from reservations.imports.stay_row import StayRow
from reservations.imports.stored_reservations import GUEST_FIELDS, model_values
from reservations.models import Guest
from resort_core.models import Import
from resort_core.text import fold


class GuestProfiles:
    """A name alone identifies nobody; with the same contact details, it is the same guest."""

    def __init__(self, batch: Import) -> None:
        self._batch = batch
        known = Guest.objects.exclude(email="", phone="").values_list("id", *GUEST_FIELDS.values())
        self._ids = {verbatim_key(*details): pk for pk, *details in known}

    def stage(self, rows: Sequence[StayRow]) -> list[int | None]:
        """Adds the profiles that are new, and returns each row's. None for a row without a guest."""
        keys = [_key(row) for row in rows]
        new = {
            key: self._profile(row)
            for key, row in zip(keys, rows, strict=True)
            if key and key not in self._ids
        }
        Guest.objects.bulk_create(new.values())
        self._ids |= {key: guest.pk for key, guest in new.items()}
        return [self._ids[key] if key else None for key in keys]

    def _profile(self, row: StayRow) -> Guest:
        details = model_values(row, GUEST_FIELDS)
        return Guest(batch=self._batch, search_name=fold(row.guest_name), country=row.country, **details)


def _key(row: StayRow) -> tuple[str, ...]:
    if key := verbatim_key(row.guest_name, row.email, row.phone, row.language):
        return key
    # Without contact details, each reservation has a profile of its own.
    return (row.reference,) if row.guest_name or row.language else ()
