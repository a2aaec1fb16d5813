"""How a booking can be paid, by its rates' policies."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum

from django.conf import settings

from billing.models import BillingSettings
from reservations.models import RatePlan


class Way(StrEnum):
    CARD = "card"
    TRANSFER = "transfer"
    HOTEL = "hotel"


def takes_cards() -> bool:
    return bool(settings.STRIPE_SECRET_KEY)


def can_be_paid(plan: RatePlan) -> bool:
    return bool(ways_to_pay([plan], plan.deposit.percent if plan.deposit else Decimal(0)))


def ways_to_pay(plans: Sequence[RatePlan], deposit: Decimal) -> list[Way]:
    """A card pays the deposit, or the whole price where there is none."""
    card = [Way.CARD] if takes_cards() else []
    if not deposit:
        return [Way.HOTEL, *card]
    needs_card = any(plan.deposit and plan.deposit.needs_card for plan in plans)
    return card if needs_card or not BillingSettings.current().bank_details else [*card, Way.TRANSFER]
