"""The tax rates that a new property starts with, where its invoices go to the tax office."""

from datetime import date

from reservations.catalogue import Catalogue
from reservations.models import ChargeKind, TaxRate

# Lodging, board, drinks, spa and other, as of 2026.
USUAL_RATES = {"IT": (10, 10, 10, 22, 22), "AT": (10, 10, 20, 20, 20), "DE": (7, 7, 19, 19, 19)}
# Early enough for any history that is imported.
_SINCE = date(2010, 1, 1)


def create_usual_tax_rates(country: str) -> None:
    for kind, percent in zip(ChargeKind, USUAL_RATES.get(country, ()), strict=False):
        TaxRate.objects.create(kind=kind, percent=percent, valid_from=_SINCE)


def kinds_without_rate(catalogue: Catalogue, day: date) -> list[ChargeKind]:
    """They are charged without tax. A rate of 0% says that this is meant."""
    rated = {rate.kind for rate in catalogue.tax_rates if rate.valid_from <= day}
    return [kind for kind in ChargeKind if kind not in rated]
