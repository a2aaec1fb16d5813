"""Fields with the limits that the pages have."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from reservations.catalogue import catalogue_of
from resort_core.card_numbers import typed_text
from resort_core.countries import country_names, language_names
from resort_core.forms.fields import MAX_AMOUNT
from resort_core.money import round_money, smallest_unit
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR

MAX_ID = 2**63 - 1


class Shape(serializers.Serializer[Any]):
    """A name that is not known is refused: a mistyped one must not be passed over."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            for name in data:
                if name not in self.fields:
                    # Escaped and without its quotes, because a name may hold anything.
                    shown = ascii(name)[1:-1][:100]
                    raise serializers.ValidationError({shown: ["There is no such field."]})
        return super().to_internal_value(data)


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        return _in_range(super().to_internal_value(value))


class Moment(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        _in_range(moment)
        return moment


def _in_range(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise serializers.ValidationError(f"It must be between {FIRST_YEAR} and {LAST_YEAR}.")
    return day


class Money(serializers.DecimalField):
    """In the property's currency, as a string."""

    def __init__(self, **options: Any) -> None:
        if not options.get("read_only"):
            options.setdefault("min_value", Decimal(0))
            options.setdefault("max_value", Decimal(MAX_AMOUNT))
        super().__init__(max_digits=15, decimal_places=3, **options)

    def to_internal_value(self, data: Any) -> Decimal:
        amount = super().to_internal_value(data)
        currency = self.context["hotel"].currency
        if amount != round_money(amount, currency):
            raise serializers.ValidationError(
                f"The smallest amount in {currency} is {smallest_unit(currency)}."
            )
        return amount

    def to_representation(self, value: Any) -> str:
        return str(round_money(Decimal(value), self.context["hotel"].currency))


class Percent(serializers.DecimalField):
    def __init__(self, lowest: int = 0, highest: int = 100, **options: Any) -> None:
        super().__init__(6, 2, min_value=Decimal(lowest), max_value=Decimal(highest), **options)


class Line(serializers.CharField):
    """One line of words that may be stored for years."""

    def to_internal_value(self, data: Any) -> str:
        line = typed_text(super().to_internal_value(data))
        if not line and not self.allow_blank:
            self.fail("blank")
        return line


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


class Listed(Id):
    """The id of something in the set-up: `types`, `rooms`, `plans`, `extras` or `companies`."""

    def __init__(self, kind: str, **options: Any) -> None:
        self.kind = kind
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> int:
        pk = super().to_internal_value(data)
        catalogue = catalogue_of(self.context["hotel"])
        if pk not in getattr(catalogue, self.kind):
            raise serializers.ValidationError("There is none with this id.")
        return pk


class Code(serializers.CharField):
    """The ISO code `of` a "country" or a "language"."""

    def __init__(self, of: str, **options: Any) -> None:
        self.known = country_names if of == "country" else language_names
        super().__init__(
            max_length=2, required=False, allow_blank=True, help_text="Its two ISO letters.", **options
        )

    def to_internal_value(self, data: Any) -> str:
        code = super().to_internal_value(data)
        if code not in self.known():
            raise serializers.ValidationError("This code is not known.")
        return code


def children_ages_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=17), max_length=50, **options
    )


def optional_line(length: int, **options: Any) -> Line:
    return Line(max_length=length, required=False, allow_blank=True, **options)


class Nights(Shape):
    first = Day()
    last = Day(help_text="Included; at most 366 nights from the first.")

    def validate(self, data: Any) -> Any:
        if not 0 <= (data["last"] - data["first"]).days < 366:
            raise serializers.ValidationError({"last": "It must be from 0 to 365 days after the first."})
        return data
