"""The tax on a bill's lines. It is rounded as a quote's is, by `reservations.pricing.tax_rounding`."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from billing.models import Line
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_rounding import TaxRow, taxes_by_rate


def tax_rows(lines: Iterable[Line], currency: str, earlier: Sequence[TaxRow] = ()) -> list[TaxRow]:
    """For a credit note, `earlier` are the rows of its invoice and of that one's other credit notes."""
    return taxes_by_rate(((line.tax, line.amount) for line in lines), currency, earlier=earlier)


def total_of(taxes: Iterable[TaxRow]) -> Decimal:
    return sum((row.gross for row in taxes), ZERO)
