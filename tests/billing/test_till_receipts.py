"""The number of the till's receipt, on a payment."""

from billing.models import Payment
from resort_core import audit
from resort_core.models import Property
from tests.support.bills import arrive, folio_of, pay
from tests.support.forms import press


def test_it_is_entered_with_the_payment_or_afterwards(books, as_role):
    Property.objects.update(country="DE")
    desk = as_role("front_desk")
    folio = folio_of(arrive())
    form = desk.get(f"/billing/folios/{folio.pk}/pay/")
    bill = press(desk, form, "Record the payment", amount="50", method="cash", till_receipt="0042-0007")
    assert "0042-0007" in bill.text

    payment = Payment.objects.get()
    press(desk, desk.get(f"/billing/till-receipts/{payment.pk}/"), "Save", number="0042-0008")
    assert "0042-0008" in desk.get(f"/billing/shifts/{payment.shift_id}/").text
    assert "till receipt 0042-0008 for €50.00" in str(audit.trail(folio)[0].event)
    assert Payment.objects.count() == 1


def test_a_hotel_elsewhere_is_not_asked(books, as_role):
    Property.objects.update(country="PT")
    desk = as_role("front_desk")
    payment = pay(folio_of(arrive()), 50)
    for address in (payment.folio.get_absolute_url(), f"/billing/folios/{payment.folio_id}/pay/"):
        assert "till receipt" not in desk.get(address).text.lower()
    assert desk.get(f"/billing/till-receipts/{payment.pk}/").status_code == 404
