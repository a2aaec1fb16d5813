"""The column in which an import's report is stored."""

from collections.abc import Callable
from typing import Any, TypeVar

from resort_core.personal_data import PersonalJSONField

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)
# The fields of findings that hold a code. A guest called "No Show" must not be struck from them.
_CODES = ("kind", "status")


class ReportField(PersonalJSONField[_Set, _Get]):
    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def with_texts_changed(self, value: Any, change: Callable[[str], str]) -> Any:
        """Neither a key nor a code changes, or the report could no longer be read."""
        if isinstance(value, dict):
            return {
                key: item if key in _CODES else self.with_texts_changed(item, change)
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return [self.with_texts_changed(item, change) for item in value]
        return change(value) if isinstance(value, str) else value
