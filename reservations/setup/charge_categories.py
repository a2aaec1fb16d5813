"""The hotel's own charge categories: adding one, and which can be chosen."""

from datetime import date
from decimal import Decimal

from reservations import lock
from reservations.catalogue import catalogue_of
from reservations.models import ChargeCategory, ChargeKind, TaxRate
from reservations.setup.changes import save_item
from resort_core.duties import Duty
from resort_core.models import Property, User


def add_category(
    *, category: ChargeCategory, percent: Decimal, valid_from: date, user: User, is_included: bool = True
) -> None:
    """With its first tax rate. No stay has the category yet, so the rate reaches none."""
    with lock.locked_hotel():
        save_item(category, changed=(), user=user)
        rate = TaxRate(
            kind=ChargeKind.OTHER,
            category=category,
            percent=percent,
            is_included=is_included,
            valid_from=valid_from,
        )
        save_item(rate, changed=(), user=user)


def categories_on_offer(hotel: Property) -> list[ChargeCategory]:
    if not hotel.has(Duty.ACCOUNTANT):
        return []
    return [category for category in catalogue_of(hotel).categories.values() if category.is_active]
