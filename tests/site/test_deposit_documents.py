"""A deposit's invoice or receipt on the guest's own page."""

from billing.models import BillingSettings, Invoice, Payment
from resort_core.models import Property
from tests.site.conftest import Visitor
from tests.site.test_true_pages import figures
from tests.support.bills import accounts, pdf_text, reconcile, set_tax, set_terms


def pay_deposit(guest, stripe, country, *, taxed):
    Property.objects.update(country=country)
    BillingSettings.objects.update(advances_are_taxed=taxed)
    set_tax("lodging", 10)
    set_terms(deposit=33)
    booking = guest.book(way="card")
    guest.get(stripe.pay()["success_url"])
    return booking


def test_a_taxed_deposit_by_card_is_paid_once_and_a_dispute_credits_it(guest, stripe):
    booking = pay_deposit(guest, stripe, "DE", taxed=True)
    advance = Invoice.objects.get()
    page = guest.get(booking.get_absolute_url())
    assert figures(page) == {"Stay and extras": 200, "Paid so far": 66, "Left to pay": 134}
    assert "Deposit invoice" in page.text and "receipts/" not in page.text
    printed = pdf_text(guest.get(booking.path("site_invoice", advance.pk)).getvalue())
    assert "The final invoice will deduct it" in printed and "Paid in full" not in printed

    stripe.deliver("charge.dispute.created", stripe.dispute())
    assert (advance.credit_notes.get().total, accounts()) == (-66, {})
    reconcile()


def test_a_guest_gets_the_receipt_for_their_own_untaxed_deposit(guest, stripe):
    booking = pay_deposit(guest, stripe, "IT", taxed=False)
    deposit = Payment.objects.get()
    address = booking.path("site_receipt", deposit.pk)
    assert address in guest.get(booking.get_absolute_url()).text
    assert "Caparra confirmatoria" in pdf_text(guest.get(address).getvalue())

    other = Visitor("203.0.113.2").book(way="card", details={"email": "bo@example.com"})
    guest.get(stripe.pay()["success_url"])
    assert guest.get(other.path("site_receipt", deposit.pk)).status_code == 404
    Property.objects.update(country="PT")
    assert "receipts/" not in guest.get(booking.get_absolute_url()).text
    assert guest.get(address).status_code == 404
