"""Uploading a file, and saying how to read it."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django import forms
from django.forms import BoundField

from reservations.models import RoomType
from resort.workflows.imports import IMPORTERS
from resort_core.forms.fields import optional
from resort_core.imports.preview import OpenQuestion, Preview
from resort_core.models import Import
from resort_core.tables.layout import Column
from resort_core.tables.options import (
    DATE_ORDERS,
    DECIMAL_MARKS,
    ENCODINGS,
    LOOK_ALIKES,
    PLAIN_OPTIONS,
    REPEATS,
    Options,
)
from resort_core.tables.size_limits import MAX_FILE_BYTES

_AUTOMATIC = "Work it out"
_EMPTY = "-"
# Shown only for a file that raises them.
_QUESTIONS = {
    "repeats": ("Rows with the same reference", REPEATS),
    "look_alikes": ("Rows with the guest and the dates of another reservation", LOOK_ALIKES),
}


class UploadForm(forms.Form):
    kind = forms.ChoiceField(label="The file holds", choices=Import.Kind.choices)
    file = forms.FileField(
        help_text=f"CSV, XLSX or XLS, up to {MAX_FILE_BYTES // 10**6} MB. You will see a preview first.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls", "data-max-bytes": MAX_FILE_BYTES}),
    )


@dataclass(frozen=True)
class ValueGroup:
    label: str
    fields: list[BoundField]
    has_unknown: bool


class ReviewForm(forms.Form):
    date_order = forms.ChoiceField(label="Dates", choices=optional(DATE_ORDERS, _AUTOMATIC), required=False)
    decimal_mark = forms.ChoiceField(choices=optional(DECIMAL_MARKS, _AUTOMATIC), required=False)
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    source = forms.CharField(
        max_length=100, required=False, help_text="Name the old system only if you import from more than one."
    )
    skip_bad_rows = forms.BooleanField(label="Leave these rows out and import the rest", required=False)

    def __init__(self, data: Any, upload: Import) -> None:
        self._before = msgspec.convert(upload.options, Options)
        self._preview = msgspec.convert(upload.preview, Preview)
        super().__init__(data, initial=upload.options | {"encoding": self._before.encoding or "utf-8"})
        question = self._preview.question or OpenQuestion()
        self.asked = question.option
        self._asked_columns = question.choices if self.asked == "columns" else ()
        self._suggested = question.suggested
        for name, (label, answers) in _QUESTIONS.items():
            if self.asked == name or getattr(self._before, name):
                self.fields[name] = forms.ChoiceField(
                    label=label, choices=optional(answers, "Choose…"), required=False
                )
        for name in ("sheet", "hotel"):
            choices = question.choices if self.asked == name else (getattr(self._before, name),)
            if any(choices):
                pairs = [(choice, choice) for choice in choices]
                self.fields[name] = forms.ChoiceField(choices=pairs, required=False)
        layout = IMPORTERS[upload.kind].layouts[self._preview.layout]
        self._columns = layout.columns if self._preview.headings else ()
        # Field name -> our column and the file's value.
        self._values: dict[str, tuple[str, str]] = {}
        self.value_groups: list[ValueGroup] = []
        for column in self._columns:
            self._add_column(column)
            self._add_values(column)

    @property
    def is_asking(self) -> bool:
        return bool(self.asked_fields)

    @property
    def asked_fields(self) -> list[BoundField]:
        """Those that answer the question, to be shown beside it."""
        if self.asked in self.fields and self.asked != "skip_bad_rows":
            return [self[self.asked]]
        return [self[f"column_{column.name}"] for column in self._columns if self._is_asked(column)]

    @property
    def reading_fields(self) -> list[BoundField]:
        names = ("sheet", "hotel", "date_order", "decimal_mark", "encoding", "source")
        return [self[name] for name in (*names, *_QUESTIONS) if name in self.fields and name != self.asked]

    @property
    def column_fields(self) -> list[BoundField]:
        return [self[f"column_{column.name}"] for column in self._columns if not self._is_asked(column)]

    @property
    def changes_the_reading(self) -> bool:
        return self.is_asking or not set(self.changed_data) <= {"skip_bad_rows"}

    def options(self) -> Options:
        data = self.cleaned_data
        changed = self.changed_data
        chosen = {column.name: data[f"column_{column.name}"] for column in self._columns}
        # What is shown is pinned, which also settles which of two equal headings is meant.
        columns = {
            name: heading
            for name, heading in chosen.items()
            if heading or f"column_{name}" in changed or name in self._asked_columns
        }
        values = {column: dict(pairs) for column, pairs in self._before.values.items()}
        for name, (column, value) in self._values.items():
            if name in changed:
                values.setdefault(column, {})[value] = data[name]
        switched_off = {name: "" for name, heading in self._before.columns.items() if not heading}
        columns = switched_off | columns
        if "encoding" in changed:
            # The headings that were shown may have been misread.
            columns = {}
        return Options(columns, values, **{name: data[name] for name in PLAIN_OPTIONS if name in data})

    def _is_asked(self, column: Column) -> bool:
        is_missing = column.required and column.name not in self._preview.positions
        return self.asked == "columns" and (is_missing or column.name in self._asked_columns)

    def _add_column(self, column: Column) -> None:
        headings = self._preview.headings
        position = self._preview.positions.get(column.name)
        self.fields[f"column_{column.name}"] = forms.ChoiceField(
            label=column.label + (" (required)" if column.required else ""),
            choices=optional({heading: heading for heading in headings if heading}, "–"),
            initial=self._suggested.get(column.name, "") if position is None else headings[position],
            required=False,
        )

    def _add_values(self, column: Column) -> None:
        pairs = self._preview.values.get(column.name, [])
        labels = dict(column.choices().labels) if column.choices else {}
        if column.choices and column.choices().lenient:
            # A file may have a hundred countries, so only those are shown that need or have an answer.
            answered = self._before.values.get(column.name, {})
            pairs = [(value, read) for value, read in pairs if read is None or value in answered]
        if column.name.startswith("room_type"):
            labels = {read: f"{read} (as in the file)" for _, read in pairs if read}
            labels |= {kind.code: f"{kind.code} – {kind.name}" for kind in RoomType.objects.all()}
        fields = []
        for index, (value, read) in enumerate(pairs):
            name = f"value_{column.name}_{index}"
            initial = _EMPTY if read == "" else read
            options: dict[str, Any] = {"label": value, "initial": initial, "required": False}
            if labels:
                unknown = [("", "Choose…")] if read is None else []
                self.fields[name] = forms.ChoiceField(
                    choices=[*unknown, *labels.items(), (_EMPTY, "(empty)")], **options
                )
            else:
                self.fields[name] = forms.CharField(max_length=column.limit, **options)
            self._values[name] = (column.name, value)
            fields.append(self[name])
        if fields:
            self.value_groups.append(ValueGroup(column.label, fields, any(read is None for _, read in pairs)))
