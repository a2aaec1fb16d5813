"""Writing many rows without a model instance for each."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection, models, transaction

from resort_core.models import Importable

_Item = TypeVar("_Item")
# Older versions of SQLite take at most 999 values in one statement.
IDS_AT_ONCE = 900


def batches(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    fields, values = prepared(model, names, rows)
    copy_rows(quoted(model._meta.db_table), [quoted(field.column) for field in fields], values)


def copy_rows(table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """The names are quoted, and the values `prepared`."""
    target = f"{table} ({', '.join(columns)})"
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def insert_records(model: type[Importable], records: Sequence[dict[str, Any]]) -> list[int]:
    """Stages records of one import, filling in defaults, and returns their ids in the same order."""
    given = records[0]
    left_out = [field for field in model._meta.fields if field.attname not in given and not field.primary_key]
    defaults = {field.attname: field.get_default() for field in left_out}
    rows = [(*record.values(), *defaults.values()) for record in records]
    insert_rows(model, [*given, *defaults], rows)
    # Nothing else writes rows of this import, so its newest are these.
    staged = model.with_staged.filter(batch=given["batch_id"]).order_by("-pk")
    return list(staged.values_list("pk", flat=True)[: len(records)])[::-1]


def update_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the named fields' new values and then its id. Unlike `bulk_update`, linear."""
    fields, values = prepared(model, [*names, "id"], rows)
    settings = ", ".join(f"{quoted(field.column)} = %s" for field in fields[:-1])
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quoted(model._meta.db_table)} SET {settings} WHERE id = %s", values)


def quoted(name: str | None) -> str:
    return connection.ops.quote_name(str(name))


def prepared(
    model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]
) -> tuple[list[models.Field[Any, Any]], list[tuple[Any, ...]]]:
    """The named fields, and the rows with their values as the database takes them."""
    by_name = {field.name: field for field in model._meta.fields}
    by_name |= {field.attname: field for field in model._meta.fields}
    fields = [by_name[name] for name in names]
    columns = []
    for field, column in zip(fields, zip(*rows, strict=True), strict=False):
        if isinstance(field, models.JSONField):
            columns.append([field.get_db_prep_save(value, connection) for value in column])
        else:
            # Dates, prices and keys repeat, so each is converted once.
            converted = {value: field.get_db_prep_save(value, connection) for value in set(column)}
            columns.append([converted[value] for value in column])
    return fields, list(zip(*columns, strict=True))
