"""Deposits where they meet the bill's pages, companies, the bank and the old system."""

from decimal import Decimal as D

import pytest
from lxml import html

from billing.advances.shares import held_on
from billing.company_accounts import take_back_transfer
from billing.invoices.particulars import Particulars
from billing.models import BillingSettings, Invoice
from billing.payers import arrange_folio
from billing.receivables import receivables
from compliance.accounting.month_figures import MonthFigures
from compliance.accounting.months import Month
from reservations.models import Stay
from resort.workflows.cancellation import cancel
from resort.workflows.check_in import check_in
from resort.workflows.check_out import Settlement, check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.billing.test_advances import book, leave, taxed  # noqa: F401  (a fixture)
from tests.support.bills import accounts, balance, company, pay, post, reconcile, set_terms
from tests.support.datev import OwnNumbers
from tests.support.desk import pass_time
from tests.support.files import day
from tests.support.forms import notes_on, press


def stay_through(stay, clock):
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)


def test_the_rows_of_a_bill_add_up_to_its_balance_and_nothing_is_paid_too_much(as_role):
    _, folio = book(5)
    pay(folio, 330)
    post(folio, 50)
    client = as_role("front_desk")
    page = html.fromstring(client.get(folio.get_absolute_url()).content)
    cells = page.xpath("//form[@id='folio-1']/div[@class='scroll']//td[last()][contains(., '€')]")
    amounts = [
        D(cell.text_content().strip().replace("€", "").replace("\N{MINUS SIGN}", "-")) for cell in cells
    ]
    assert (amounts, balance(folio)) == ([50, -330], -280)
    assert "€330.00 will be deducted" in page.text_content()
    address = Invoice.objects.get().get_absolute_url()
    assert "Paid too much" not in client.get(address).text
    pay(folio, 900)
    assert "€80.00" in client.get(address).text


def test_staff_are_told_of_the_documents_that_follow_the_money(as_role):
    _, folio = book(5)
    client = as_role("bookkeeper")
    form = client.get(f"/billing/folios/{folio.pk}/pay/")
    paid = press(client, form, "Record the payment", amount="330", method="cash")
    again = press(client, form, "Record the payment", amount="330", method="cash")
    assert [f"on deposits: {Invoice.objects.get()}." in page.text for page in (paid, again)] == [True, False]
    form = client.get(f"/billing/payments/{folio.payments.get().pk}/refund/")
    assert "gets a credit note" in form.text
    refunded = press(client, form, "Record the refund", amount="30", reason="Asked for")
    assert f"on deposits: {Invoice.objects.last()}." in refunded.text


def test_a_company_that_takes_over_at_check_out_takes_the_taxed_deposit_too(clock):
    stay, folio = book()
    pay(folio, 330)
    firm = company()
    with pytest.raises(Refusal, match="move the payment there"):
        arrange_folio(owner=folio.owner, folio=folio, payer=firm, parts=[], user=None)
    stay_through(stay, clock)
    [final] = check_out(stay=stay, user=None, invoice=True, settle={folio.pk: Settlement(D(770), firm)})
    assert (balance(folio), held_on(folio.pk), final.total, Particulars.of(final).due) == (0, [], 1100, 770)
    assert accounts() == {"paid:cash": 330, "receivables": 770, "revenue:lodging": -1000, "tax:10": -100}
    reconcile()


def test_a_deposit_that_is_taken_back_after_its_deduction_is_owed(clock):
    stay, folio = book()
    deposit = pay(folio, 1100, "transfer")
    advance = Invoice.objects.get()
    stay_through(stay, clock)
    assert leave(stay, folio).total == 0
    take_back_transfer(payment=deposit, reason="Returned by the bank", user=None)
    assert [(row.invoice, row.amount) for row in receivables(day(2))] == [(advance, 1100)]
    month = Month.of(day(2))
    assert MonthFigures(month, Property.current()).open_invoices.total[-1] == 1100
    own = OwnNumbers("automatic")
    own.check(month, own.batch(month))
    pay(folio, 1100, invoice=advance)
    assert (receivables(day(2)), Invoice.objects.count()) == ([], 2)


@pytest.mark.parametrize(("country", "is_warned"), [("DE", True), ("PT", False)])
def test_invoicing_warns_of_a_deposit_that_the_old_system_may_have_taxed(as_role, country, is_warned):
    Property.objects.update(country=country)
    _, folio = book(5)
    pay(folio, 330, "carried_over")
    post(folio, 50)
    page = as_role("front_desk").get(f"/billing/folios/{folio.pk}/invoice/")
    assert any("declared twice" in note for note in notes_on(page, "warning")) == is_warned
    assert not Invoice.objects.exists()


def test_money_for_a_fee_or_from_imported_guests_in_the_house_is_no_deposit(as_role, clock):
    BillingSettings.objects.update(advances_are_taxed=False)
    set_terms(free_days=30, fee_percent=50)
    cancelled, folio = book(5)
    deposit = pay(folio, 330)
    clock.now += day(1) - day(0)
    cancel(stay=cancelled, user=None, reason="Ill")
    fee = pay(folio, 220)
    here, other = book()
    Stay.objects.filter(pk=here.pk).update(status=Stay.Status.IN_HOUSE)
    client = as_role("front_desk")
    addresses = [f"/billing/payments/{each.pk}/receipt.pdf" for each in (deposit, fee, pay(other, 100))]
    assert [client.get(address).status_code for address in addresses] == [200, 404, 404]
