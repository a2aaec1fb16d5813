"""The classes whose names and fields are stored, and made-up values for them."""

from datetime import UTC, date, datetime
from decimal import Decimal

from hypothesis import strategies as st
from msgspec import inspect

import forecasting.series.tables.findings  # noqa: F401  (so that the list is the same whatever else is loaded)
from resort_core.money import Money
from resort_core.stored_facts import AnyFact, Verbatim, fact_classes

_PLAIN = {
    inspect.StrType: st.sampled_from(["Double", "12"]),
    inspect.IntType: st.integers(0, 6),
    inspect.FloatType: st.just(0.5),
    inspect.BoolType: st.booleans(),
    inspect.NoneType: st.none(),
    inspect.DecimalType: st.sampled_from([Decimal(0), Decimal("12.50")]),
    inspect.DateType: st.just(date(2025, 6, 14)),
    inspect.DateTimeType: st.just(datetime(2025, 6, 14, 9, tzinfo=UTC)),
}


def _parts(kind):
    match kind:
        case inspect.StructType():
            return [field.type for field in kind.fields]
        case inspect.UnionType():
            return kind.types
        case inspect.CollectionType():
            return [kind.item_type]
        case inspect.TupleType():
            return kind.item_types
        case inspect.DictType():
            return [kind.key_type, kind.value_type]
    return []


def _name(kind):
    if isinstance(kind, inspect.Metadata):
        return "code"
    if isinstance(kind, inspect.CustomType):
        return kind.cls.__name__
    if isinstance(kind, inspect.StructType) and kind.tag:
        return kind.tag
    name = type(kind).__name__.removesuffix("Type").lower()
    if isinstance(kind, inspect.EnumType):
        return "|".join(str(member.value) for member in kind.cls)
    if isinstance(kind, inspect.LiteralType):
        return "|".join(map(str, kind.values))
    if isinstance(kind, inspect.StructType):
        return "{" + _fields(kind) + "}"
    return f"{name}[{', '.join(map(_name, _parts(kind)))}]" if _parts(kind) else name


def _fields(struct):
    described = []
    for field in struct.fields:
        mark = "" if field.required else "?"
        described.append(f"{field.encode_name}{mark} {_name(field.type)}")
    return ", ".join(described)


def _note_tagged(kind, lines):
    if isinstance(kind, inspect.StructType) and kind.tag:
        if kind.tag in lines:
            return
        lines[kind.tag] = f"{kind.tag}: {_fields(kind)}"
    for part in _parts(kind):
        _note_tagged(part, lines)


def concrete_facts():
    """Without the base classes that only say what their children share."""
    ours = [each for each in fact_classes() if not each.__module__.startswith("tests.")]
    return [each for each in ours if "wording" in vars(each) or not each.__subclasses__()]


def shapes():
    """A line for each kind. A field that may be missing has a question mark."""
    lines = {}
    for fact in concrete_facts():
        _note_tagged(inspect.type_info(fact), lines)
    return sorted(lines.values())


def values_of(cls):
    return _values(inspect.type_info(cls))


def _values(kind):
    parts = [_values(part) for part in _parts(kind)]
    match kind:
        case inspect.StructType() if kind.cls is Money:
            return st.builds(Money, _PLAIN[inspect.DecimalType], st.just("EUR"))
        case inspect.StructType():
            fields = dict(zip((field.name for field in kind.fields), parts, strict=True))
            return st.builds(lambda values: kind.cls(**values), st.fixed_dictionaries(fields))
        case inspect.CustomType() if kind.cls is AnyFact:
            return st.just(Verbatim("Double"))
        case inspect.Metadata():
            return st.just("de")
        case inspect.UnionType():
            return st.one_of(parts)
        case inspect.VarTupleType():
            return st.tuples(parts[0])
        case inspect.CollectionType():
            return st.lists(parts[0], min_size=1, max_size=2)
        case inspect.TupleType():
            return st.tuples(*parts)
        case inspect.DictType():
            return st.dictionaries(*parts, min_size=1, max_size=2)
        case inspect.EnumType():
            return st.sampled_from(kind.cls)
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
    return _PLAIN[type(kind)]
