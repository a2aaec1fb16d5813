"""Changes to stored rows, worked out beforehand so that publishing them holds the lock only briefly.

They wait in temporary tables, which only this connection sees and which die with it. Publishing is then
one statement for each table and set of columns, however many rows there are.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import DatabaseError, connection, models, transaction
from django.db.models import Max
from django.utils import timezone

from resort_core.audit_event_base import AuditEvent
from resort_core.bulk_writes import IDS_AT_ONCE, batches, copy_rows, prepared, quoted
from resort_core.models import AuditEntry, User
from resort_core.stored_facts import stored

_ROWS_AT_ONCE = 10_000
_IN_ORDER = ("delete", "update", "insert", "log")


class _Shape(NamedTuple):
    action: str
    model: type[models.Model]
    # For a deletion or an update, the first is the key.
    names: tuple[str, ...]
    is_dormant: bool = False


class StagedEdits:
    """Each edit has an owner: the reservation or inquiry that it belongs to, and stands or falls with."""

    def __init__(self, owners: type[models.Model]) -> None:
        """Make it before reading what the edits rest on, so that it can tell what has changed since."""
        self._owners = owners
        self._label = owners._meta.label_lower
        self._owners_table = quoted(owners._meta.db_table)
        # Owners that the day's work does not touch, such as past stays. Add one before its first edit.
        self.dormant: set[int] = set()
        self._logged: set[int] = set()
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

    def log(self, owner: int, event: AuditEvent) -> None:
        """Every owner needs one entry in its trail."""
        self._logged.add(owner)
        self._add(_Shape("log", AuditEntry, ("data",)), (owner, stored(event)))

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

    @contextmanager
    def applied(self, lock: AbstractContextManager[Any], user: User | None) -> Iterator[set[int]]:
        """One transaction, which holds the lock by the time the block runs.

        Yields the owners that were left out, because somebody else has changed them in the meantime.

        The dormant owners are written before the lock is taken. On PostgreSQL that is most of the time,
        and sales go on. The risk: if a clerk changes one of them in those very seconds, the database
        refuses one of the two transactions whole.
        """
        with transaction.atomic():
            overtaken = self._apply(user, are_dormant=True)
            with lock:
                yield overtaken | self._apply(user, are_dormant=False)

    def _apply(self, user: User | None, *, are_dormant: bool) -> set[int]:
        shapes = [shape for shape in self._tables if shape.is_dormant == are_dormant]
        shapes.sort(key=lambda shape: _IN_ORDER.index(shape.action))
        if not shapes:
            return set()
        claims_rows = are_dormant and connection.vendor == "postgresql"
        with connection.cursor() as cursor:
            if claims_rows:
                owned = f"SELECT owner FROM {self._tables[shapes[-1]]}"
                cursor.execute(f"SELECT id FROM {self._owners_table} WHERE id IN ({owned}) FOR NO KEY UPDATE")
            overtaken = {pk for pk in self._changed_by_others() if (pk in self.dormant) == are_dormant}
            for owners in batches(sorted(overtaken), IDS_AT_ONCE):
                marks = ", ".join(["%s"] * len(owners))
                for shape in shapes:
                    cursor.execute(f"DELETE FROM {self._tables[shape]} WHERE owner IN ({marks})", owners)
            for shape in shapes:
                if shape.action == "log":
                    self._log(self._tables[shape], user)
                else:
                    cursor.execute(_statement(shape, self._tables[shape]))
        if claims_rows:
            # Or the foreign keys would be checked at the commit, under the lock.
            connection.check_constraints()
        return overtaken

    def _changed_by_others(self) -> set[int]:
        entries = AuditEntry.objects.filter(pk__gt=self._last_entry)
        subjects = entries.values_list("subject_type", "subject_id")
        logged = {pk for label, pk in subjects if label == self._label}
        return (logged | (self._touched() - self._touched_before)) & self._logged

    def _touched(self) -> set[int]:
        return set(self._owners._base_manager.exclude(staff_changed_at=None).values_list("pk", flat=True))

    def _add(self, shape: _Shape, row: tuple[Any, ...]) -> None:
        if row[0] in self.dormant:
            shape = shape._replace(is_dormant=True)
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

    def _log(self, table: str, user: User | None) -> None:
        """The entries have the time of publishing, by which the API's clients find what has changed."""
        trail = AuditEntry._meta.db_table
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {trail} (at, user_id, subject_type, subject_id, data) "
                f"SELECT %s, CAST(%s AS bigint), %s, owner, data FROM {table}",
                [now, user.pk if user else None, self._label],
            )
            if hasattr(self._owners, "version"):
                # A form that was opened before is then stale.
                last = f"SELECT MAX(id) FROM {trail} WHERE subject_type = %s AND subject_id = record.id"
                cursor.execute(
                    f"UPDATE {self._owners_table} AS record SET version = ({last}) "
                    f"WHERE id IN (SELECT owner FROM {table})",
                    [self._label],
                )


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
