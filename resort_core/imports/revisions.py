"""The record of what an import overwrites, and putting that back."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from django.apps import apps
from django.db import models

from resort_core.bulk_writes import IDS_AT_ONCE, batches, insert_rows
from resort_core.imports.staged_edits import StagedEdits
from resort_core.models import Import, Revision


@dataclass
class Overwrite:
    """The changes to one record and the rows below it."""

    owner: int
    # Each is a model's label, a row's id, and its earlier values.
    rows: list[tuple[str, int, dict[str, Any]]] = field(default_factory=list)
    # Whatever else the undoing needs to know: anything that msgspec can store. It comes back as JSON.
    notes: Any = field(default_factory=dict)

    def change(
        self, edits: StagedEdits, model: type[models.Model], pk: int, old: dict[str, Any], new: dict[str, Any]
    ) -> None:
        """Writes only the values that differ."""
        names = [name for name in new if new[name] != old[name]]
        if names:
            edits.update(self.owner, model, pk, {name: new[name] for name in names})
            self.rows.append((model._meta.label_lower, pk, {name: old[name] for name in names}))

    def restore(self, edits: StagedEdits) -> None:
        for label, pk, values in self.rows:
            edits.update(self.owner, apps.get_model(label), pk, _from_json(label, values))

    def restore_on(self, row: models.Model) -> None:
        """In memory only."""
        for label, pk, values in self.rows:
            if (label, pk) == (row._meta.label_lower, row.pk):
                vars(row).update(_from_json(label, values))

    def keys_to(self, model: type[models.Model]) -> set[int]:
        """The rows of that model that the earlier values point at."""
        keys = set()
        for label, _, values in self.rows:
            for name, value in values.items():
                if value is not None and _field(label, name).related_model is model:
                    keys.add(value)
        return keys


def record(batch: Import, owners: type[models.Model], overwrites: Sequence[Overwrite]) -> None:
    label = owners._meta.label_lower
    rows = []
    for overwrite in overwrites:
        before = msgspec.to_builtins(overwrite)
        # The owner has a column of its own.
        rows.append((batch.pk, label, before.pop("owner"), before))
    insert_rows(Revision, ("batch_id", "subject_type", "subject_id", "before"), rows)


def forget(batch: Import, owners: Collection[int]) -> None:
    for part in batches(sorted(owners), IDS_AT_ONCE):
        Revision.with_staged.filter(batch=batch, subject_id__in=part).delete()


def recorded(batch: Import) -> Iterator[tuple[list[Overwrite], float]]:
    """In parts, each with the share that has been read."""
    revisions = Revision.objects.filter(batch=batch).order_by("pk")
    ids = list(revisions.values_list("pk", flat=True))
    for index, part in enumerate(batches(ids, IDS_AT_ONCE)):
        stored = revisions.filter(pk__range=(part[0], part[-1])).values_list("subject_id", "before")
        overwrites = [msgspec.convert(before | {"owner": owner}, Overwrite) for owner, before in stored]
        yield overwrites, index * IDS_AT_ONCE / len(ids)


def _from_json(label: str, values: dict[str, Any]) -> dict[str, Any]:
    """Dates and amounts were stored as text, which their fields read back."""
    return {name: _field(label, name).to_python(value) for name, value in values.items()}


@cache
def _field(label: str, name: str) -> models.Field[Any, Any]:
    model: type[models.Model] = apps.get_model(label)
    return next(each for each in model._meta.fields if each.attname == name)
