"""The rows that have been committed to a table since it was last read.

PostgreSQL hands out ids before the commit, so row 8 can appear while row 7 is still on its way. The
bookmark therefore keeps the ids that it has passed over, and looks for them again. Most belong to
transactions that were rolled back, so it stops looking after a time that no transaction lasts.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone

from resort.api.webhooks.models import Bookmark

LONGEST_TRANSACTION = timedelta(hours=1)
# SQLite refuses a condition of a thousand parts. Past this, the oldest gaps go.
_MOST_GAPS = 400


class Gap(NamedTuple):
    first: int
    last: int
    # In seconds since 1970.
    until: float


def bookmark_at_end(model: type[Model]) -> Bookmark:
    last_id = model._base_manager.aggregate(last=Max("pk", default=0))["last"]
    return Bookmark(model._meta.label_lower, last_id)


def unread(bookmark: Bookmark) -> QuerySet[Any]:
    is_unread = Q(pk__gt=bookmark.last_id)
    for first, last, _ in bookmark.gaps:
        is_unread |= Q(pk__range=(first, last))
    model: type[Model] = apps.get_model(bookmark.table)
    return model._base_manager.filter(is_unread).order_by("pk")


def mark_read(bookmark: Bookmark, ids: list[int]) -> None:
    """`ids` are those of the first rows of `unread`, in their order. It does not save."""
    if not ids:
        return
    now = timezone.now()
    gaps = [Gap(*gap) for gap in bookmark.gaps]
    # One that has not been read to its end stays, however old it is.
    gaps = [gap for gap in gaps if gap.until > now.timestamp() or gap.last > ids[-1]]
    if ids[-1] > bookmark.last_id:
        gaps.append(Gap(bookmark.last_id + 1, ids[-1], (now + LONGEST_TRANSACTION).timestamp()))
        bookmark.last_id = ids[-1]
    bookmark.gaps = [part for gap in gaps for part in _without(gap, ids)][-_MOST_GAPS:]


def _without(gap: Gap, ids: list[int]) -> Iterator[Gap]:
    first = gap.first
    found = [pk for pk in ids if gap.first <= pk <= gap.last]
    for pk in [*found, gap.last + 1]:
        if first < pk:
            yield Gap(first, pk - 1, gap.until)
        first = pk + 1
