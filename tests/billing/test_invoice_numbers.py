"""Carrying on from the old system's numbers."""

from datetime import UTC, datetime

import pytest

from billing.invoices.credit_notes import credit_invoice
from billing.invoices.numbers import LastNumber, save_numbering
from billing.models import BillingSettings, InvoiceCounter
from resort_core.refusals import Refusal
from tests.support.bills import folio_of, invoice, post
from tests.support.desk import pass_time, sell, stay_request
from tests.support.forms import notes_on, press

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def save(as_role):
    client = as_role("manager")
    return lambda **typed: press(client, client.get("/settings/invoices/"), "Save", **typed)


def issue():
    folio = folio_of(sell(stay_request(300)))
    post(folio, 10)
    return invoice(folio)


def test_invoice_numbers_carry_on(save, clock):
    save(last_invoice="471")
    # A slip can be mended until the first invoice is issued.
    assert "INV-2025-00418" in save(last_invoice="417", last_credit_note="12").text
    first = issue()
    assert first.number == "INV-2025-00418"
    assert credit_invoice(invoice=first, reason="Mistake", user=None).number == "CN-2025-00013"

    assert notes_on(save(footer="Thank you"), "success")
    assert issue().number == "INV-2025-00419"


def test_numbers_cannot_jump_once_an_invoice_is_issued(save):
    issue()
    assert "INV-2025-00001 is issued already" in save(last_invoice="417", footer="New").text
    assert (issue().number, BillingSettings.current().footer) == ("INV-2025-00002", "")
    save(invoice_series="R", last_invoice="417")
    assert issue().number == "R-2025-00418"


def test_one_series_for_both_has_one_last_number(save):
    assert "share one series" in save(credit_series="INV", last_invoice="417", last_credit_note="3").text
    save(credit_series="INV", last_invoice="417")
    assert credit_invoice(invoice=issue(), reason="Mistake", user=None).number == "INV-2025-00419"


def test_a_new_series_and_a_new_year_count_from_one(save, clock):
    save(last_invoice="417")
    issue()
    save(invoice_series="B")
    assert issue().number == "B-2025-00001"
    save(invoice_series="INV")
    clock.now = datetime(2026, 1, 1, 12, tzinfo=UTC)
    pass_time(clock)
    assert issue().number == "INV-2026-00001"


def test_one_series_is_not_carried_on_from_two_numbers(hotel):
    with pytest.raises(Refusal, match="share one series"):
        save_numbering(BillingSettings.current(), [LastNumber("A", 5), LastNumber("A", 7)], 2025)
    assert not InvoiceCounter.objects.exists()
