"""Deposits from the old system. An import does not say whether they were taxed there."""

from billing.models import Folio, Method
from billing.payment_allocation import unapplied_payments
from resort_core.duties import Duty
from resort_core.models import Property

TAXED_TWICE = (
    "A deposit that was carried over counts as untaxed here. "
    "If the old system has invoiced it with tax, credit that invoice there, or the tax is declared twice."
)


def may_be_taxed_twice(folio: Folio, hotel: Property) -> bool:
    """By the folio's next invoice."""
    if not hotel.has(Duty.ADVANCES):
        return False
    return any(
        payment.method == Method.CARRIED_OVER for payment, _ in unapplied_payments(folio, hotel.currency)
    )
