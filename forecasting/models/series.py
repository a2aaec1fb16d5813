"""Uploaded series, events, and the studies that use them."""

from datetime import date
from typing import Any, TypedDict

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone

from resort_core.models import Job, User
from resort_core.personal_data import Holds, PersonalBinaryField, PersonalCharField, PersonalJSONField
from resort_core.personal_data_in_json import Change, Code, SelfDescribed
from resort_core.stored_facts import AnyFact


class Series(models.Model):
    """An uploaded series, to be forecast or to explain another."""

    class Kind(models.TextChoices):
        HISTORY = "history", "History: past demand"
        ECONOMIC = "economic", "Economic: exchange rates, prices"
        EXTRINSIC = "extrinsic", "Extrinsic: weather, review scores"
        SEARCH = "search", "Search intensity"
        GEOGRAPHIC = "geographic", "Geographic: demand by market"

    name = PersonalCharField(max_length=210, unique=True, holds=Holds.LABEL)
    kind = models.CharField(max_length=12, choices=Kind)
    is_known_ahead = models.BooleanField(default=False)
    frequency = models.CharField(max_length=10)
    first = models.DateField()
    last = models.DateField()
    # The first day of each period, in ISO format, and its value.
    values = models.JSONField()

    def __str__(self) -> str:
        return self.name


class SeriesUpload(models.Model):
    """A file that waits, without card numbers, while its user answers a question about it."""

    file_name = PersonalCharField(max_length=255, holds=Holds.LABEL)
    content = PersonalBinaryField()
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name


class Event(models.Model):
    """Events of one name are one variable, so the effect of past ones carries over to the next."""

    name = PersonalCharField(
        max_length=100, help_text="Give a recurring event the same name each time.", holds=Holds.LABEL
    )
    first = models.DateField("first day")
    last = models.DateField("last day", null=True, blank=True, help_text="Empty while it lasts.")
    is_known_ahead = models.BooleanField("known ahead, unlike a crisis", default=True)

    def __str__(self) -> str:
        return self.name

    def covers(self, day: date) -> bool:
        return self.first <= day <= (self.last or day)


class _VariableKey(SelfDescribed):
    """An event's key holds its name, and so changes with it. Other keys hold a code or an id."""

    @classmethod
    def with_texts_changed(cls, value: Any, change: Change) -> Any:
        kind, _, which = value.partition(":")
        return f"event:{change(which)}" if kind == "event" else value


class _ChangeTexts(TypedDict):
    variable: _VariableKey
    words: AnyFact


class _QuestionTexts(TypedDict):
    name: str
    variables: list[_VariableKey]
    changes: list[_ChangeTexts]


class _ResultTexts(TypedDict):
    importance: list[tuple[str, float]]


class _OutcomeTexts(TypedDict):
    name: str
    results: list[_ResultTexts]
    unlearnt: list[str]
    unclear: list[str]


class _FindingsTexts(_OutcomeTexts):
    """A scenario has an outcome for each series. Any other study is one outcome."""

    outcomes: list[_OutcomeTexts]
    failures: list[tuple[Code, AnyFact]]


class Study(models.Model):
    """A comparison, forecast or scenario that a worker runs once."""

    class Kind(models.TextChoices):
        COMPARISON = "comparison"
        FORECAST = "forecast"
        SCENARIO = "scenario"

    kind = models.CharField(max_length=12, choices=Kind)
    title = PersonalCharField(max_length=300, holds=Holds.LABEL)
    question = PersonalJSONField(encoder=DjangoJSONEncoder, holds=Holds.LABEL, free_text=_QuestionTexts)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    findings = PersonalJSONField(
        null=True, encoder=DjangoJSONEncoder, holds=Holds.LABEL, free_text=_FindingsTexts
    )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])
