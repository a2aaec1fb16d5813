"""Which day a line counts on in the reports: its own, or today if its own day is closed.

A closed day never changes. Only what happened in the old system counts on a day that is past.
"""

from collections.abc import Sequence
from datetime import date

from billing.models import Item, Line
from reservations.models import Night
from resort_core.bulk_writes import batches


def set_counted_on(lines: Sequence[Line], today: date, *, corrects_history: bool) -> None:
    imported = _imported_nights(lines, today)
    for line in lines:
        is_imported = _is_booked_price(line) and (line.stay_id, line.date) in imported
        is_history = corrects_history or is_imported
        line.counted_on = line.date if is_history else max(line.date, today)


def _imported_nights(lines: Sequence[Line], today: date) -> set[tuple[int, date]]:
    """Of guests who checked in in the old system. The reports had these before they were billed."""
    past_lines = [line for line in lines if _is_booked_price(line) and line.date < today]
    stay_ids = sorted({line.stay_id or 0 for line in past_lines})
    nights = Night.objects.filter(batch__isnull=False, released_on=None, stay__checked_in_at=None)
    imported: set[tuple[int, date]] = set()
    for batch in batches(stay_ids, 900):
        imported.update(nights.filter(stay__in=batch).values_list("stay", "date"))
    return imported


def _is_booked_price(line: Line) -> bool:
    """Part of a stay's booked price, and no correction."""
    is_correction = line.reverses_id or line.reduces_id or line.source_id
    return not (is_correction or line.is_fee or line.item == Item.BY_HAND)
