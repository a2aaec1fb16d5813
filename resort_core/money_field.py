"""The column in which an amount is stored."""

from decimal import Decimal
from typing import Any

from django.db import models

# No currency in use has more than three decimal places.
_STORED_PLACES = 3


class MoneyField(models.Field[Any, Any]):
    """A Decimal stored as whole thousandths, because SQLite adds up decimal columns as floats."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def from_db_value(self, value: int | Decimal | None, *_: object) -> Decimal | None:
        return None if value is None else Decimal(value).scaleb(-_STORED_PLACES)

    def to_python(self, value: Any) -> Decimal | None:
        return None if value is None else Decimal(value)

    def get_prep_value(self, value: Any) -> int | None:
        if value is None:
            return None
        stored = Decimal(value).scaleb(_STORED_PLACES)
        if stored != int(stored):
            raise ValueError(f"{value} has not been rounded to a currency's places")
        return int(stored)
