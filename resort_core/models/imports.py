"""The tables behind `resort_core.imports`."""

from functools import cache
from typing import Any, ClassVar, Self, TypedDict, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import models
from django.utils import timezone

from resort_core.imports.report import Report
from resort_core.models.job import Job
from resort_core.personal_data import (
    Holds,
    PersonalBinaryField,
    PersonalCharField,
    PersonalJSONField,
    personal_fields,
)
from resort_core.personal_data_in_json import Change, SelfDescribed
from resort_core.stored_facts import AnyFact
from resort_core.tables.options import Options

_Row = TypeVar("_Row", bound="Importable")

# A rooming list is staged like an import, but is not one of the kinds on the Import page.
ROOMING_LIST = "rooming_list"
# Nor is this: the rows that were kept when their import was undone.
REMAINDER = "remainder"


class Import(models.Model):
    """One file on its way in. Its rows stay hidden until `published_at` is set."""

    class Kind(models.TextChoices):
        RESERVATIONS = "reservations"
        INQUIRIES = "inquiries"

    kind = models.CharField(max_length=20, choices=Kind)
    file_name = PersonalCharField(max_length=255, holds=Holds.LABEL)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    options = PersonalJSONField(default=dict, holds=Holds.LABEL, free_text=Options)
    # The headings, first rows and values that the review page shows.
    preview = PersonalJSONField(default=dict, holds=Holds.LABEL)
    report = PersonalJSONField(default=dict, holds=Holds.LABEL, free_text=Report)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    has_staged_rows = models.BooleanField(default=False)
    published_at = models.DateTimeField(null=True)
    # Whether what it overwrote is on record as revisions, so that it can be undone.
    has_revisions = models.BooleanField(default=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_waiting(self) -> bool:
        return not (self.published_at or self.undone_at)

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.is_finished


class UploadChunk(models.Model):
    """An upload waits in the database, where a worker on any host can read it."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    data = PersonalBinaryField()

    def __str__(self) -> str:
        return f"Part of import {self.upload_id}"


class PublishedManager(models.Manager[_Row]):
    def get_queryset(self) -> models.QuerySet[_Row]:
        return _published(self.model).all()


@cache
def _published(model: type[models.Model]) -> models.QuerySet[Any]:
    """Built once, because nearly every query starts from it."""
    return models.QuerySet(model).exclude(batch__in=Import.objects.filter(published_at=None))


class Importable(models.Model):
    """A row that an import may stage.

    A join bypasses `objects`. So staged rows only ever hang below staged rows, and their keys to
    anything shared have no reverse accessor (`related_name="+"`).
    """

    batch = models.ForeignKey(Import, models.PROTECT, null=True, db_index=False, related_name="+")

    objects: ClassVar[PublishedManager[Self]] = PublishedManager()
    with_staged: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


class _EarlierRow(SelfDescribed):
    """A model's label, a row's id, and earlier values. These are free text where their own fields are."""

    @classmethod
    def with_texts_changed(cls, value: Any, change: Change) -> Any:
        label, pk, values = value
        changed = dict(values)
        model = apps.get_model(label)
        for name in personal_fields(model).keys() & values.keys():
            field = model._meta.get_field(name)
            changed[name] = field.fitted(field.with_texts_changed(values[name], change))
        return [label, pk, changed]


class _NoteTexts(TypedDict):
    needs_room_because: AnyFact | None


class _RevisionTexts(TypedDict):
    rows: list[_EarlierRow]
    notes: _NoteTexts


class Revision(Importable):
    """What an import overwrote in one record, so that it can be undone."""

    subject_type = models.CharField(max_length=60)
    subject_id = models.BigIntegerField()
    before = PersonalJSONField(holds=Holds.LABEL, free_text=_RevisionTexts)

    class Meta:
        indexes = [models.Index(fields=["subject_id", "subject_type"], name="revisions_by_subject")]

    def __str__(self) -> str:
        return f"{self.subject_type} {self.subject_id} before import {self.batch_id}"
