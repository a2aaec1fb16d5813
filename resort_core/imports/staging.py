"""New rows are written hidden, in short transactions, and then shown all at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from resort_core import audit
from resort_core.audit_events import ImportPublished
from resort_core.bulk_writes import batches, quoted
from resort_core.models import Import, Importable
from resort_core.refusals import Refusal
from resort_core.workers.job_locks import try_lock

BATCH_ROWS = 2500
# SQLite has no queue: a waiting writer tries every tenth of a second, and needs a gap that long.
PAUSE_SECONDS = 0.12


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """It begins by clearing away what an interrupted import has left."""
    with try_lock("import") as held:
        if not held:
            raise Refusal("import_running", "Another import is running. Try again when it has finished.")
        discard_unpublished()
        yield


@contextmanager
def staging(batch: Import) -> Iterator[None]:
    """Rows that the block stages and does not publish are removed."""
    with one_at_a_time():
        batch.has_staged_rows = True
        batch.save()
        try:
            yield
        except BaseException:
            # They stay hidden if this fails too, and the next import removes them.
            with suppress(DatabaseError):
                discard_unpublished()
            raise


@contextmanager
def publishing(batch: Import) -> Iterator[None]:
    """The one transaction that shows the staged rows and changes existing ones."""
    with transaction.atomic():
        Import.objects.filter(pk=batch.pk).update(published_at=timezone.now())
        yield
        audit.record(batch, ImportPublished(), user=batch.user)
    batch.refresh_from_db(fields=["published_at"])


def refresh_statistics() -> None:
    """PostgreSQL plans for tables as it last measured them: after a large import, ruinously."""
    if connection.vendor == "postgresql":
        tables = ", ".join(quoted(model._meta.db_table) for model in _children_first())
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {tables}")


def discard_unpublished() -> None:
    """Deletes the rows of imports that failed or were undone. Only inside `one_at_a_time`."""
    for batch in Import.objects.filter(has_staged_rows=True, published_at=None):
        for model in _children_first():
            table = quoted(model._meta.db_table)
            ids = list(model.with_staged.filter(batch=batch).order_by("pk").values_list("pk", flat=True))
            for index, part in enumerate(batches(ids, 5 * BATCH_ROWS)):
                if index:
                    time.sleep(PAUSE_SECONDS)
                with connection.cursor() as cursor:
                    cursor.execute(
                        f"DELETE FROM {table} WHERE batch_id = %s AND id BETWEEN %s AND %s",
                        [batch.pk, part[0], part[-1]],
                    )
        Import.objects.filter(pk=batch.pk).update(has_staged_rows=False)


def _children_first() -> list[type[Importable]]:
    models = [model for model in apps.get_models() if issubclass(model, Importable)]
    order = TopologicalSorter[type[Importable]]()
    for model in models:
        related = {field.related_model for field in model._meta.fields} - {model}
        order.add(model, *(other for other in models if other in related))
    return list(order.static_order())[::-1]
