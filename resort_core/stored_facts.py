"""Facts that are stored as a kind and fields: events, an import's findings, failures, a score's reasons.

A class's name and its fields' names are stored, and must stay readable in every later release. So a
further field needs a default, and a renamed class keeps its old name: `class New(AuditEvent, tag="Old")`.
A field of the type `str` is free text, from which erasing a guest strikes the name.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec

from resort_core.card_numbers import without_card_numbers
from resort_core.personal_data import Holds, PersonalJSONField
from resort_core.personal_data_in_json import Change, SelfDescribed, with_texts_changed
from resort_core.phrases import Fact

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)
_Read = TypeVar("_Read")


class AnyFact(SelfDescribed):
    """The type of a field that holds a stored fact of any kind."""

    __slots__ = ()

    @classmethod
    def with_texts_changed(cls, value: Any, change: Change) -> Any:
        return with_texts_changed(value, _fact_class(value["kind"]), change)


class StoredFact(Fact, AnyFact, tag_field="kind"):
    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class Verbatim(StoredFact):
    """Shown as it stands: a reference, or a sentence that release 0.1.0 stored."""

    text: str
    wording = "{text}"


def stored(value: object) -> Any:
    """A fact, or anything that holds facts, as JSON."""
    return msgspec.to_builtins(value)


def read_stored(data: Any, as_type: type[_Read]) -> _Read:
    return msgspec.convert(data, as_type, dec_hook=lambda _any_fact, part: fact_in(part))


def fact_in(data: dict[str, Any]) -> StoredFact:
    return read_stored(data, _fact_class(data["kind"]))


def in_words(data: dict[str, Any] | None) -> str:
    """The sentence of a stored fact, if there is one."""
    return str(fact_in(data)) if data else ""


def fact_classes(parent: type[StoredFact] = StoredFact) -> Iterator[type[StoredFact]]:
    """Those whose modules are loaded, which `CoreConfig.ready` sees to."""
    for child in parent.__subclasses__():
        yield child
        yield from fact_classes(child)


@cache
def _fact_class(kind: str) -> type[StoredFact]:
    [found] = [each for each in fact_classes() if each.kind() == kind]
    return found


class FactField(PersonalJSONField[_Set, _Get]):
    """Holds one fact as `stored` returns it. Query it by kind: `filter(data__kind=CheckedIn.kind())`."""

    def __init__(self, *args: Any, holds: Holds = Holds.LABEL, **options: Any) -> None:
        super().__init__(*args, holds=holds, free_text=AnyFact, **options)

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    @property
    def exported_as(self) -> str:
        return {"data": "text", "failure": "error"}.get(self.name, self.name)

    def for_a_person(self, value: Any) -> Any:
        return value and in_words(value)

    def _masked(self, value: Any) -> Any:
        """Only free text: the digits of an amount may pass for a card."""
        return self.with_texts_changed(value, without_card_numbers)
