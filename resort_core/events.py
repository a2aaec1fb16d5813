"""What happened, as data: a kind and fields. Each app declares its kinds in its `audit_events` module.

A class's name and its fields' names are stored, and must stay readable in every later release. So a
further field needs a default, and a renamed class keeps its old name: `class New(AuditEvent, tag="Old")`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec

from resort_core.personal_data import Holds, PersonalJSONField
from resort_core.wording import Fact, Phrase

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class AuditEvent(Fact, tag_field="kind", kw_only=True):
    """An event names no guest, so that it can stay when a guest is erased."""

    # Why, in a clerk's own words. These may say anything, so erasing the guest removes them.
    reason: str = ""

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def __str__(self) -> str:
        if not self.reason:
            return str(self.phrase())
        what = str(self.phrase()).removesuffix(".")
        return str(Phrase("{what}. Reason: {reason}", what=what, reason=self.reason))


class Written(AuditEvent):
    """What release 0.1.0 stored: a finished English sentence."""

    text: str
    wording = "{text}"


def stored(event: AuditEvent) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(event)
    return data


def event_in(data: dict[str, Any]) -> AuditEvent:
    return msgspec.convert(data, event_class(data["kind"]))


@cache
def event_class(kind: str) -> type[AuditEvent]:
    [found] = [each for each in event_classes() if each.kind() == kind]
    return found


def event_classes(parent: type[AuditEvent] = AuditEvent) -> Iterator[type[AuditEvent]]:
    for child in parent.__subclasses__():
        yield child
        yield from event_classes(child)


class EventField(PersonalJSONField[_Set, _Get]):
    """Holds what `stored` returns. Query it by kind: `filter(data__kind=CheckedIn.kind())`."""

    def __init__(self, *args: Any, holds: Holds = Holds.LABEL, **options: Any) -> None:
        super().__init__(*args, holds=holds, **options)

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def with_texts_changed(self, value: Any, change: Callable[[str], str]) -> Any:
        """Only in fields of free text. A kind, a code, a date or an amount would no longer be readable."""
        if not isinstance(value, dict):
            return value
        return stored(_with_texts_changed(event_in(value), change))

    @property
    def exported_as(self) -> str:
        return "text" if self.name == "data" else self.name

    def for_a_person(self, value: Any) -> Any:
        return value and str(event_in(value))


def _with_texts_changed(value: Any, change: Callable[[str], str]) -> Any:
    if type(value) is str:
        return change(value)
    if isinstance(value, list | tuple):
        return [_with_texts_changed(item, change) for item in value]
    if isinstance(value, Fact):
        fields = msgspec.structs.asdict(value)
        return type(value)(**{name: _with_texts_changed(item, change) for name, item in fields.items()})
    return value
