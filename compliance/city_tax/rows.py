"""The rows of the city tax return: their names, and their order."""

from decimal import Decimal

from billing.reports.city_tax_rows import WAIVED
from reservations.models import CityTaxExemption
from reservations.pricing.city_tax import AMOUNT, NO_TAX, OVER_CAP, PERCENT, REASON, UNDER_AGE, reason_row
from resort_core.money import format_money

TAXED_UNRECORDED = "taxed_unrecorded"
EXEMPT_UNRECORDED = "exempt_unrecorded"
# An amount without nights.
BY_HAND = "by_hand"

_NAMES = {
    TAXED_UNRECORDED: "Tariff not recorded",
    UNDER_AGE: "Under the age",
    OVER_CAP: "Beyond the cap",
    WAIVED: "Reversed, or exempted without a reason from the list",
    EXEMPT_UNRECORDED: "Reason not recorded",
    NO_TAX: "No tax was due",
    BY_HAND: "Posted by hand",
}
_ORDER = (
    AMOUNT,
    PERCENT,
    TAXED_UNRECORDED,
    UNDER_AGE,
    OVER_CAP,
    REASON,
    WAIVED,
    EXEMPT_UNRECORDED,
    NO_TAX,
    BY_HAND,
)


def is_taxed(row: str) -> bool:
    return row.startswith((AMOUNT, PERCENT)) or row == TAXED_UNRECORDED


def row_order(row: str) -> tuple[int, Decimal]:
    """Tariffs from the lowest, and the hotel's reasons as its list has them."""
    kind, colon, number = row.partition(":")
    return _ORDER.index(kind + colon), Decimal(number or 0)


class RowNames:
    def __init__(self, currency: str) -> None:
        self._currency = currency
        self._names = _NAMES | {
            reason_row(reason.pk): reason.name for reason in CityTaxExemption.objects.all()
        }

    def of(self, row: str) -> str:
        if row.startswith(AMOUNT):
            return f"{format_money(Decimal(row.removeprefix(AMOUNT)), self._currency)} a night"
        if row.startswith(PERCENT):
            return f"{row.removeprefix(PERCENT)}% of net lodging"
        return self._names[row]

    def with_kind(self, row: str) -> str:
        if row == BY_HAND:
            return self.of(row)
        return f"{'Taxed' if is_taxed(row) else 'Exempt'}: {self.of(row)}"
