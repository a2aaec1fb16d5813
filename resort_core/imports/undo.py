"""Taking an import back.

One short transaction restores what it overwrote and hides what it added. The hidden rows are then deleted
in batches. Whatever staff have worked on since is kept as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from resort_core import audit
from resort_core.audit_events import ImportChangesUndone, ImportUndone
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.imports import revisions
from resort_core.imports.findings import KeptForLaterImport, RecordCount, Undone
from resort_core.imports.report import Report
from resort_core.imports.revisions import Overwrite
from resort_core.imports.staged_edits import StagedEdits
from resort_core.imports.staging import discard_unpublished, one_at_a_time
from resort_core.models import Import, Importable, Revision, User
from resort_core.models.imports import REMAINDER
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.stored_facts import Verbatim
from resort_core.workers.progress import Progress, no_progress


class Undo(ABC):
    # What the import's rows became: a model with `reference` and `staff_changed_at`.
    model: Any
    # What several of them are called, and how a report counts them.
    plural_name: Phrase
    counted: type[RecordCount]

    def __init__(self, batch: Import, user: User | None, progress: Progress = no_progress) -> None:
        self.batch = batch
        self.user = user
        self.progress = progress
        self.report = Report()

    def check(self) -> None:
        if self.batch.undone_at:
            raise Refusal("import_undone_already", "This import is undone already.")
        if not self.batch.published_at:
            raise Refusal("import_not_published", "This file has not been imported.")
        if not self.batch.has_revisions:
            raise Refusal(
                "import_without_revisions",
                "An earlier release of Resort changed these records by import and kept no record of their "
                "earlier values, so this import cannot be undone.",
            )
        if later := self._later_import():
            raise Refusal(
                "later_import_first",
                "Import {number}, “{later}”, has changed some of the same {records} since. "
                "Undo that one first.",
                number=later.pk,
                later=later,
                records=self.plural_name,
            )

    def preview(self) -> Report:
        """What `run` would do, as far as can be told quickly. Writes nothing."""
        self.check()
        revised = self.model.objects.filter(pk__in=self._revisions().values("subject_id"))
        worked_on = set(
            revised.filter(staff_changed_at__gte=self.batch.published_at).values_list("pk", flat=True)
        )
        in_use = self.in_use()
        self._list_kept(worked_on | in_use)
        self.report.added = self.own(self.model).count() - len(in_use | self._note_twins())
        self.report.changed = revised.count() - len(worked_on)
        return self.report

    def run(self) -> Report:
        with one_at_a_time():
            self.batch.refresh_from_db()
            self.check()
            self.edits = StagedEdits(self.model)
            with self.edits.staged():
                self._restore_and_hide()
            self.progress("Deleting what was imported", 0)
            discard_unpublished()
        return self.report

    @abstractmethod
    def lock(self) -> Any:
        """The context in which nobody else changes such records."""

    @abstractmethod
    def plan(self, overwrites: list[Overwrite]) -> list[Overwrite]:
        """Makes the edits that restore these records, and returns those that it can restore."""

    @abstractmethod
    def in_use(self) -> set[int]:
        """The records that the import added and that must stay."""

    @abstractmethod
    def let_go(self, in_use: set[int]) -> None:
        """Under the lock. Moves out of the import what must stay, and frees the rest of its ties."""

    def hand_over(self, ids: set[int], heir: Import) -> None:
        self.keep(self.model, ids, heir)

    def before_the_lock(self) -> None:  # noqa: B027
        """For further edits, once all are planned."""

    def after_hiding(self, restored: set[int]) -> None:  # noqa: B027
        """Still under the lock."""

    def own(self, model: type[Importable]) -> QuerySet[Any]:
        return model.with_staged.filter(batch=self.batch)

    @cached_property
    def remainder(self) -> Import:
        """What is kept belongs to this, and so still shows which file it came from."""
        batch = self.batch
        return Import.objects.create(
            kind=REMAINDER, file_name=batch.file_name, user=batch.user, published_at=batch.published_at
        )

    @cached_property
    def heirs(self) -> dict[Import, set[int]]:
        """Later imports that left rows out because this one had them, with the ids of those records."""
        later = Import.objects.filter(kind=self.batch.kind, published_at__gte=self.batch.published_at)
        with_twins = [each for each in later.order_by("pk") if each.report.get("twin_ids")]
        if not with_twins:
            return {}
        own = set(self.own(self.model).values_list("pk", flat=True))
        inherited = {each: own.intersection(each.report["twin_ids"]) for each in with_twins}
        return {heir: ids for heir, ids in inherited.items() if ids}

    def keep(self, model: type[Importable], ids: Collection[int], heir: Import | None = None) -> None:
        for part in batches(sorted(ids), IDS_AT_ONCE):
            self.own(model).filter(pk__in=part).update(batch=heir or self.remainder)

    def pointed_at(self, model: type[Importable], *, ignoring: Collection[str] = ()) -> set[int]:
        """The import's rows that others' rows need. `ignoring` are labels of models."""
        needed: set[int] = set()
        for key, rows in self._pointing_at(model):
            can_do_without = key.remote_field.on_delete is models.SET_NULL
            if not can_do_without and key.model._meta.label_lower not in ignoring:
                needed.update(rows.values_list(key.attname, flat=True).distinct())
        return needed

    def untie(self, model: type[Importable]) -> None:
        """What Django would do to others' rows on deleting the import's."""
        for key, rows in self._pointing_at(model):
            if key.remote_field.on_delete is models.SET_NULL:
                rows.update(**{key.name: None})
            elif key.remote_field.on_delete is models.CASCADE:
                rows.delete()

    def _restore_and_hide(self) -> None:
        restored: set[int] = set()
        revised: set[int] = set()
        for overwrites, share in revisions.recorded(self.batch):
            self.progress("Finding the earlier values", share)
            revised |= {overwrite.owner for overwrite in overwrites}
            for overwrite in self.plan(overwrites):
                overwrite.restore(self.edits)
                self.edits.log(overwrite.owner, ImportChangesUndone())
                restored.add(overwrite.owner)
        self.before_the_lock()
        self.edits.seal()
        self.progress("Undoing", 0)
        with self.edits.applied(self.lock(), self.user) as overtaken:
            restored -= overtaken
            self._note_twins()
            for heir, ids in self.heirs.items():
                self.hand_over(ids, heir)
            in_use = self.in_use()
            self._list_kept(in_use | (revised - restored))
            removed = self.own(self.model).count() - len(in_use)
            self.let_go(in_use)
            self.batch.published_at = None
            self.batch.undone_at = timezone.now()
            self.batch.has_staged_rows = True
            self.batch.save()
            self.after_hiding(restored)
            audit.record(self.batch, ImportUndone(), user=self.user)
            self.report.summary.insert(0, Undone(self.counted(removed), len(restored)))
            self.batch.report = self.report.as_json()
            self.batch.save(update_fields=["report"])

    def _note_twins(self) -> set[int]:
        for heir, ids in self.heirs.items():
            self.report.summary.append(KeptForLaterImport(heir.file_name, self.counted(len(ids))))
        return set().union(*self.heirs.values())

    def _revisions(self) -> QuerySet[Revision]:
        return Revision.objects.filter(batch=self.batch)

    def _later_import(self) -> Import | None:
        last = self._revisions().aggregate(last=Max("pk", default=0))["last"]
        is_added = Q(subject_id__in=self.own(self.model).values("pk"))
        is_revised = Q(subject_id__in=self._revisions().values("subject_id"), pk__gt=last)
        later = Revision.objects.filter(is_added | is_revised, subject_type=self.model._meta.label_lower)
        return Import.objects.filter(pk__in=later.values("batch")).order_by("published_at", "pk").last()

    def _list_kept(self, ids: set[int]) -> None:
        for part in batches(sorted(ids), IDS_AT_ONCE):
            for reference in self.model.with_staged.filter(pk__in=part).values_list("reference", flat=True):
                self.report.kept.add(Verbatim(reference))

    def _pointing_at(self, model: type[Importable]) -> Iterator[tuple[Any, QuerySet[Any]]]:
        """Each foreign key to the model, with the rows outside the import that point at a row inside."""
        if not self.own(model).exists():
            return
        for relation in model._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel):
                key = relation.field
                rows = key.model._base_manager.filter(**{f"{key.name}__batch": self.batch})
                yield key, rows.exclude(batch=self.batch) if issubclass(key.model, Importable) else rows
