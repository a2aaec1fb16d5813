"""Where in stored JSON there is free text, which alone may lose a guest's name.

A key, a code, a date or an amount must stay as it is, or the value could no longer be read. A guest may well
be called "No Show" or "Holt Winters". So a column names a type, and free text is where that type has `str`.
What the type leaves out is left alone, so a `TypedDict` needs only the keys that hold free text.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import inspect

Change = Callable[[str], str]
# Text that the program chose, and goes by.
Code = Annotated[str, msgspec.Meta(title="code")]


class SelfDescribed:
    """Stands in a type for a part where only the stored value says what is free text."""

    __slots__ = ()

    @classmethod
    def with_texts_changed(cls, value: Any, change: Change) -> Any:
        raise NotImplementedError


def with_texts_changed(value: Any, shape: Any, change: Change) -> Any:
    """`value` is JSON. Where `shape` has `Any`, every text but a key is free text."""
    return _changed(value, _described(shape), change)


_described = cache(inspect.type_info)


def _changed(value: Any, shape: inspect.Type, change: Change) -> Any:
    if not isinstance(value, str | list | tuple | dict):
        return value
    if isinstance(shape, inspect.UnionType):
        # At most one member fits the value, and the others leave it alone.
        for member in shape.types:
            value = _changed(value, member, change)
        return value
    if isinstance(shape, inspect.CustomType) and issubclass(shape.cls, SelfDescribed):
        return shape.cls.with_texts_changed(value, change)
    if isinstance(value, str):
        return change(value) if isinstance(shape, inspect.StrType | inspect.AnyType) else value
    if isinstance(value, dict):
        return _changed_object(value, shape, change)
    return _changed_array(value, shape, change)


def _changed_object(value: dict[str, Any], shape: inspect.Type, change: Change) -> Any:
    match shape:
        case inspect.StructType(tag_field=str(tag_field)) if value.get(tag_field) != shape.tag:
            return value
        case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
            changed = dict(value)
            for field in shape.fields:
                if field.encode_name in value:
                    changed[field.encode_name] = _changed(value[field.encode_name], field.type, change)
            return changed
        case inspect.DictType():
            return {
                _changed(key, shape.key_type, change): _changed(item, shape.value_type, change)
                for key, item in value.items()
            }
        case inspect.AnyType():
            return {key: _changed(item, shape, change) for key, item in value.items()}
    return value


def _changed_array(value: list[Any] | tuple[Any, ...], shape: inspect.Type, change: Change) -> Any:
    match shape:
        case inspect.TupleType():
            return [_changed(item, part, change) for item, part in zip(value, shape.item_types, strict=True)]
        case inspect.CollectionType():
            return [_changed(item, shape.item_type, change) for item in value]
        case inspect.AnyType():
            return [_changed(item, shape, change) for item in value]
    return value
