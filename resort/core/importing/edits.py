"""Changes to stored rows, worked out beforehand so that publishing them holds the lock only briefly.

They wait in temporary tables, which only this connection sees and which die with it. Publishing is then
one statement for each table and set of columns, however many rows there are.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import DatabaseError, connection, models
from django.db.models import Max
from django.utils import timezone

from resort.core.bulk import batches, copy_rows, prepared, quoted
from resort.core.models import AuditEntry, User

_ROWS_AT_ONCE = 10_000
_IN_ORDER = ("delete", "update", "insert", "log")


class _Shape(NamedTuple):
    action: str
    model: type[models.Model]
    # For a deletion or an update, the first is the key.
    names: tuple[str, ...]


class Edits:
    """Each edit has an owner: the reservation or inquiry that it belongs to, and stands or falls with."""

    def __init__(self, owners: type[models.Model]) -> None:
        """Make it before reading what the edits rest on, so that it can tell what has changed since."""
        self._owners = owners
        self._label = owners._meta.label_lower
        self._touched_before = self._touched()
        self._last_entry: int = AuditEntry.objects.aggregate(last=Max("pk", default=0))["last"]
        self._waiting: dict[_Shape, list[tuple[Any, ...]]] = defaultdict(list)
        self._tables: dict[_Shape, str] = {}

    def update(self, owner: int, model: type[models.Model], pk: int, values: dict[str, Any]) -> None:
        if values:
            self._add(_Shape("update", model, ("id", *values)), (owner, pk, *values.values()))

    def insert(self, owner: int, model: type[models.Model], values: dict[str, Any]) -> None:
        self._add(_Shape("insert", model, tuple(values)), (owner, *values.values()))

    def delete(self, owner: int, model: type[models.Model], key: str, value: int) -> None:
        self._add(_Shape("delete", model, (key,)), (owner, value))

    def log(self, owner: int, text: str) -> None:
        self._add(_Shape("log", AuditEntry, ("text",)), (owner, text))

    @contextmanager
    def staged(self) -> Iterator[None]:
        """Around making the edits and publishing them."""
        try:
            yield
        finally:
            with suppress(DatabaseError), connection.cursor() as cursor:
                for table in self._tables.values():
                    cursor.execute(f"DROP TABLE IF EXISTS {table}")

    def seal(self) -> None:
        """The last step before the lock is taken."""
        for shape in list(self._waiting):
            self._write(shape)
        if connection.vendor == "postgresql" and self._tables:
            with connection.cursor() as cursor:
                cursor.execute(f"ANALYZE {', '.join(self._tables.values())}")

    def overtaken(self) -> set[int]:
        """Under the lock. The records that somebody else has changed in the meantime."""
        logged = AuditEntry.objects.filter(pk__gt=self._last_entry).values_list("subject_type", "subject_id")
        return (self._touched() - self._touched_before) | {pk for label, pk in logged if label == self._label}

    def apply(self, *, leaving_out: Collection[int], user: User | None) -> None:
        """Under the lock."""
        with connection.cursor() as cursor:
            for owners in batches(sorted(leaving_out), 900):
                marks = ", ".join(["%s"] * len(owners))
                for table in self._tables.values():
                    cursor.execute(f"DELETE FROM {table} WHERE owner IN ({marks})", owners)
            for shape in sorted(self._tables, key=lambda shape: _IN_ORDER.index(shape.action)):
                if shape.action == "log":
                    cursor.execute(*self._log_statement(self._tables[shape], user))
                else:
                    cursor.execute(_statement(shape, self._tables[shape]))

    def _touched(self) -> set[int]:
        return set(self._owners._base_manager.exclude(staff_changed_at=None).values_list("pk", flat=True))

    def _add(self, shape: _Shape, row: tuple[Any, ...]) -> None:
        self._waiting[shape].append(row)
        if len(self._waiting[shape]) >= _ROWS_AT_ONCE:
            self._write(shape)

    def _write(self, shape: _Shape) -> None:
        columns = _columns(shape)
        if shape not in self._tables:
            self._tables[shape] = f"edits_{uuid4().hex}"
            # An empty copy has the columns' types, on either database.
            original = quoted(shape.model._meta.db_table)
            empty = f"SELECT id AS owner, {', '.join(columns)} FROM {original} LIMIT 0"
            with connection.cursor() as cursor:
                cursor.execute(f"CREATE TEMPORARY TABLE {self._tables[shape]} AS {empty}")
        _, rows = prepared(shape.model, ["id", *shape.names], self._waiting.pop(shape))
        copy_rows(self._tables[shape], ["owner", *columns], rows)

    def _log_statement(self, table: str, user: User | None) -> tuple[str, list[Any]]:
        """The entries have the time of publishing, by which the API's clients find what has changed."""
        statement = (
            f"INSERT INTO {AuditEntry._meta.db_table} (at, user_id, subject_type, subject_id, text) "
            f"SELECT %s, CAST(%s AS bigint), %s, owner, text FROM {table}"
        )
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        return statement, [now, user.pk if user else None, self._label]


def _columns(shape: _Shape) -> list[str]:
    by_name = {field.attname: field.column for field in shape.model._meta.fields}
    return [quoted(by_name[name]) for name in shape.names]


def _statement(shape: _Shape, table: str) -> str:
    target = quoted(shape.model._meta.db_table)
    columns = _columns(shape)
    key, *others = columns
    if shape.action == "delete":
        return f"DELETE FROM {target} WHERE {key} IN (SELECT {key} FROM {table})"
    if shape.action == "update":
        settings = ", ".join(f"{column} = edit.{column}" for column in others)
        return f"UPDATE {target} SET {settings} FROM {table} AS edit WHERE {target}.{key} = edit.{key}"
    return f"INSERT INTO {target} ({', '.join(columns)}) SELECT {', '.join(columns)} FROM {table}"
