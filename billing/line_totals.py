"""The tax on a bill's lines. It is rounded as a quote's is, by `reservations.pricing.tax_rounding`."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.db.models import Q

from billing.advances.shares import AdvancePart
from billing.models import Line, LineKind
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_rounding import TaxRow, taxes_by_rate

# For a query of lines: `is_passed_through`.
PASSED_THROUGH = Q(kind=LineKind.CITY_TAX, tax_percent=0)


def tax_rows(
    lines: Iterable[Line | AdvancePart], currency: str, earlier: Sequence[TaxRow] = ()
) -> list[TaxRow]:
    """For a credit note, `earlier` are the rows of its invoice and of that one's other credit notes."""
    return taxes_by_rate(((line.tax, line.amount) for line in lines), currency, earlier=earlier)


def is_passed_through(line: Line) -> bool:
    """City tax that is collected for the town. With a rate of tax, it is part of the hotel's own price."""
    return line.kind == LineKind.CITY_TAX and not line.tax_percent


def total_of(taxes: Iterable[TaxRow]) -> Decimal:
    return sum((row.gross for row in taxes), ZERO)
