"""What all lists share: pages by id, `limit` and `changed_since`."""

from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from resort.api.fields import MAX_ID, Moment, Shape
from resort_core.models import AuditEntry


class Pages(CursorPagination):
    ordering = "id"
    page_size = 100
    max_page_size = 500
    page_size_query_param = "limit"

    def decode_cursor(self, request: Request) -> Any:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position and not _is_id(str(cursor.position)):
            raise NotFound(self.invalid_cursor_message)
        return cursor


def _is_id(text: str) -> bool:
    # Cut short, because Python refuses to read a very long number.
    return text.isascii() and text.isdecimal() and int(text[:30]) <= MAX_ID


class Filters(Shape):
    """Each field's source is the look-up that it stands for."""

    changed_since = Moment(required=False, help_text="Only what was added or changed since then.")


def audited_since(model: type[Model], moment: datetime, **more: str) -> QuerySet[AuditEntry, Any]:
    """The ids of the records that have an audit entry since then."""
    entries = AuditEntry.objects.filter(subject_type=model._meta.label_lower, at__gte=moment, **more)
    return entries.values("subject_id")
