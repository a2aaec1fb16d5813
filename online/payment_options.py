"""How a booking can be paid, by its rates' policies."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum

from django.conf import settings

from billing.bank.payment_code import account_details
from billing.models import BillingSettings
from online.cards.amounts import chargeable, minimum_charge
from online.models import Booking, CardPayment
from reservations.models import RatePlan


class Way(StrEnum):
    CARD = "card"
    TRANSFER = "transfer"
    HOTEL = "hotel"


def takes_cards() -> bool:
    return bool(settings.STRIPE_SECRET_KEY)


def can_be_paid(plan: RatePlan) -> bool:
    deposit_percent = plan.deposit.percent if plan.deposit else Decimal(0)
    return bool(ways_to_pay([plan], deposit_percent))


def takes_transfers() -> bool:
    return bool(account_details(BillingSettings.current()))


def ways_to_pay(plans: Sequence[RatePlan], deposit: Decimal) -> list[Way]:
    """A card pays the deposit, or the whole price where there is none."""
    card = [Way.CARD] if takes_cards() else []
    if not deposit:
        return [Way.HOTEL, *card]
    needs_card = any(plan.deposit and plan.deposit.needs_card for plan in plans)
    return card if needs_card or not takes_transfers() else [*card, Way.TRANSFER]


def card_amount(booking: Booking, wanted: Decimal, most: Decimal, currency: str) -> Decimal | None:
    """What a card is charged for `wanted`. None if no card can pay it."""
    amount = chargeable(wanted, most, currency) if takes_cards() else None
    if not amount:
        return None
    refused = CardPayment.objects.filter(booking=booking.pk or 0, amount=amount, is_refused=True)
    return None if refused.exists() else amount


def way_without_card(total: Decimal, currency: str) -> Way:
    """For a deposit whose amount Stripe does not charge, whatever the rate's policy."""
    return Way.TRANSFER if total >= minimum_charge(currency) and takes_transfers() else Way.HOTEL
