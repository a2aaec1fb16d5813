"""The mark on each field that can hold personal data.

Export and erasure follow it, and a marked text never stores a card number, however it is written.
A text field without the mark must be listed as impersonal in tests/core/test_personal_fields.py.
"""

from enum import Enum, auto
from typing import Any, TypeVar

from django.db import models

from resort_core.card_numbers import without_card_numbers
from resort_core.personal_data_in_json import Change, with_texts_changed

# What stands where a guest's name or words were.
ERASED = "[erased]"

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class Holds(Enum):
    """What a field is for, which decides what erasing a guest does to it."""

    # What somebody typed. Emptied on the guest's own records; elsewhere, the guest is struck from it.
    WORDS = auto()
    # How to reach somebody. As above, but only the name is struck: a family shares an address and a phone.
    CONTACT = auto()
    # The name of a thing, or a sentence that Resort wrote. Never emptied; the guest is struck from it.
    LABEL = auto()
    # Part of a record that the law requires. It is exported, and kept.
    RECORD = auto()


class Personal:
    """What the fields below share."""

    holds: Holds

    def __init__(self, *args: Any, holds: Holds = Holds.WORDS, is_key: bool = False, **options: Any) -> None:
        """A key that a program made must stay exact, although its random digits may pass for a card."""
        self.holds = holds
        self.is_key = is_key
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        """The mark is no part of the schema, so migrations see Django's own field."""
        name, _, args, options = super().deconstruct()  # type: ignore[misc]
        return name, f"django.db.models.{type(self).__name__.removeprefix('Personal')}", args, options

    def pre_save(self, record: models.Model, add: bool) -> Any:
        """Also on the instance, which the page may show next."""
        value = super().pre_save(record, add)  # type: ignore[misc]
        masked = self._masked(value)
        if masked != value:
            setattr(record, vars(self)["attname"], masked)
        return masked

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        """Updates and bulk writes come this way."""
        return super().get_db_prep_save(self._masked(value), connection)  # type: ignore[misc]

    def with_texts_changed(self, value: Any, change: Change) -> Any:
        return change(value) if isinstance(value, str) else value

    def fitted(self, value: Any) -> Any:
        """What stands in for a name may be longer than the name."""
        return value[: vars(self)["max_length"]] if isinstance(value, str) else value

    def texts_in(self, value: Any) -> list[str]:
        found: list[str] = []

        def note(text: str) -> str:
            found.append(text)
            return text

        self.with_texts_changed(value, note)
        return found

    @property
    def exported_as(self) -> str:
        return str(vars(self)["name"])

    def for_a_person(self, value: Any) -> Any:
        """As the guest's export shows it."""
        return value

    def _masked(self, value: Any) -> Any:
        return value if self.is_key else _each_text(value, without_card_numbers)


class PersonalCharField(Personal, models.CharField[_Set, _Get]):
    pass


class PersonalTextField(Personal, models.TextField[_Set, _Get]):
    pass


class PersonalJSONField(Personal, models.JSONField[_Set, _Get]):
    def __init__(self, *args: Any, free_text: Any = Any, **options: Any) -> None:
        """`free_text` is a type, as `personal_data_in_json` explains. None: the column holds none."""
        self.free_text = free_text
        super().__init__(*args, **options)

    def with_texts_changed(self, value: Any, change: Change) -> Any:
        return with_texts_changed(value, self.free_text, change)


class PersonalBinaryField(Personal, models.BinaryField[_Set, _Get]):
    """A file. Nothing can be struck from it, so it goes with its row, and its writer masks card numbers."""


def personal_fields(model: type[models.Model]) -> dict[str, Holds]:
    return {field.name: field.holds for field in model._meta.fields if isinstance(field, Personal)}


def _each_text(value: Any, change: Change) -> Any:
    """The value with `change` applied to every text in it, keys and codes included."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list | tuple):
        return [_each_text(item, change) for item in value]
    if isinstance(value, dict):
        return {_each_text(key, change): _each_text(item, change) for key, item in value.items()}
    return value
