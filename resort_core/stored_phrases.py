"""Storing any refusal or phrase as its code, its wording and its values, without a class for each.

The wording comes along as the key of its translations, so a row stays readable when the refusal has gone
from the program. Its gaps are filled when it is shown. Only the values can hold free text.
"""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from numbers import Integral
from typing import Any, Literal, Protocol, runtime_checkable

import msgspec
from django.db import models

from resort_core.dates import Span
from resort_core.money import Money
from resort_core.personal_data_in_json import Code
from resort_core.phrases import Fact, Lines, Plural, Sentences, Wording, filled_in
from resort_core.stored_facts import AnyFact, StoredFact, stored

# Another system's message may be of any length.
_LONGEST_TEXT = 1000
_SEQUENCES: dict[str, Any] = {"list": list, "sentences": Sentences, "lines": Lines}


@runtime_checkable
class Worded(Protocol):
    """A `Refusal`, a `Phrase`, or their like in a package that cannot import these."""

    @property
    def wording(self) -> Wording: ...

    @property
    def values(self) -> Mapping[str, object]: ...


class _Typed(msgspec.Struct, tag_field="type"):
    """A value that plain JSON would not give back as it was."""


class _Day(_Typed, tag="day"):
    value: date


class _Moment(_Typed, tag="moment"):
    value: datetime


class _Number(_Typed, tag="number"):
    value: Decimal


class _Amount(_Typed, tag="amount"):
    value: Money


class _Dates(_Typed, tag="dates"):
    value: Span


class _Part(_Typed, tag="fact"):
    value: AnyFact


class _Several(_Typed, tag="several"):
    items: list["_Value"]
    joined_as: Literal["list", "sentences", "lines"]


_Value = str | int | float | _Day | _Moment | _Number | _Amount | _Dates | _Part | _Several


class StoredPhrase(StoredFact):
    code: Code
    text: Code
    plural_text: Code = ""
    values: dict[Code, _Value] = {}

    @classmethod
    def of(cls, said: Worded, code: str = "") -> "StoredPhrase":
        """A refusal has a code of its own."""
        code = code or getattr(said, "code", "")
        values = {name: _typed(value) for name, value in said.values.items()}
        if isinstance(said.wording, Plural):
            return cls(code, said.wording.one, said.wording.many, values)
        return cls(code, said.wording, values=values)

    def __str__(self) -> str:
        wording = Plural(self.text, self.plural_text) if self.plural_text else self.text
        return filled_in(wording, {name: _raw(value) for name, value in self.values.items()})


def stored_phrase(said: Worded, code: str = "") -> dict[str, Any]:
    """For a `FactField`. `in_words` makes the sentence again."""
    data: dict[str, Any] = stored(StoredPhrase.of(said, code))
    return data


def _typed(value: object) -> _Value:
    match value:
        case models.Choices():
            label = str(value.label).replace("{", "{{").replace("}", "}}")
            return _Part(StoredPhrase(str(value.value), label))
        case Integral() if not isinstance(value, bool):
            return int(value)
        case float():
            return float(value)
        case datetime():
            return _Moment(value)
        case date():
            return _Day(value)
        case Decimal():
            return _Number(value)
        case Money():
            return _Amount(value)
        case Span():
            return _Dates(value)
        case StoredFact():
            return _Part(value)
        case Fact():
            return _Part(StoredPhrase.of(value.phrase()))
        case Worded():
            return _Part(StoredPhrase.of(value))
        case Sentences():
            return _Several([_typed(item) for item in value], "sentences")
        case Lines():
            return _Several([_typed(item) for item in value], "lines")
        case list() | tuple() if type(value) in (list, tuple):
            return _Several([_typed(item) for item in value], "list")
    # PostgreSQL stores no NUL.
    return str(value).replace("\0", "")[:_LONGEST_TEXT]


def _raw(value: _Value) -> object:
    if isinstance(value, _Several):
        return _SEQUENCES[value.joined_as](map(_raw, value.items))
    return value if isinstance(value, str | int | float) else value.value
