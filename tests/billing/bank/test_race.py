"""Several people at the bank's pages at once."""

import pytest

from billing.bank.decisions import book_transfer, reopen_transfer
from billing.bank.statement_import import import_statement
from billing.models import BillingSettings, Invoice
from billing.models.bank import BankTransfer
from tests.reservations.test_race import at_once
from tests.support.bank import Movement, booking, camt, paid_on
from tests.support.bills import reconcile


@pytest.mark.django_db(transaction=True)
def test_a_statement_a_match_and_taking_it_back_count_once(bank):
    BillingSettings.objects.update(advances_are_taxed=True)
    ada = booking("Ada Example", 150)
    statement = camt(Movement(150, ada.reference), Movement(70, "Holiday"))
    at_once(4, lambda: import_statement(data=statement, user=None))
    assert (BankTransfer.objects.count(), paid_on(ada)) == (2, 150)

    def transfer():
        return BankTransfer.objects.get(amount=70)

    part = {f"{ada.pk}-0-1-0": transfer().amount}
    assert at_once(4, lambda: book_transfer(transfer=transfer(), amounts=part, user=None))["booked"] == 1
    assert at_once(4, lambda: reopen_transfer(transfer=transfer(), reason="Wrong", user=None))["booked"] == 1
    assert (paid_on(ada), [each.total for each in Invoice.objects.all()]) == (150, [150, 70, -70])
    reconcile()
