"""Simulated deposits of guests who arrive soon, with their invoices or receipts."""

from datetime import timedelta
from decimal import Decimal

from billing.advances.invoices import issue_advance_invoice
from billing.folios import first_folio
from billing.models import BillingSettings, Method
from billing.payments import take_payment
from reservations.models import Stay
from resort_core.models import Property, User

_DEPOSITS = 6


def add_deposits(hotel: Property, user: User) -> None:
    """In Italy they are earnest money, but for one that is invoiced by hand."""
    are_taxed = hotel.country != "IT"
    BillingSettings.objects.update(advances_are_taxed=are_taxed)
    coming = Stay.objects.filter(
        status=Stay.Status.CONFIRMED,
        arrival__gte=hotel.business_date,
        departure__gte=hotel.business_date + timedelta(3),
        reservation__deposit_paid=0,
        reservation__company=None,
        reservation__block=None,
    )
    for place, stay in enumerate(coming.order_by("arrival", "id")[:_DEPOSITS]):
        folio = first_folio(stay.reservation)
        amount = (stay.value * Decimal("0.3")).quantize(Decimal(1))
        take_payment(folio=folio, method=Method.TRANSFER, amount=amount, user=None)
        if place == 0 and not are_taxed:
            issue_advance_invoice(folio=folio, amount=amount, user=user)
