"""A company's transfers, as the bookkeeper enters them on the pages."""

from decimal import Decimal as D

import pytest

from billing.folios import set_payer
from billing.invoices.credit_notes import credit_invoice
from billing.models import Folio, Payment
from billing.receivables import receivables
from billing.to_invoice_or_refund import folios_to_invoice_or_refund
from reservations.profile_merge import merge
from tests.support.bills import accounts, closed_figures, company, folio_of, invoice, pay, post, report
from tests.support.desk import pass_time, sell, stay_request
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press

pytestmark = pytest.mark.usefixtures("books")
ENTER = "Record the transfer"


@pytest.fixture
def firm():
    return company()


@pytest.fixture
def invoices(firm, clock):
    """Of three stays, issued ten days ago."""
    issued = [invoice_to(firm, amount) for amount in (100, 200, 300)]
    pass_time(clock, days=10)
    return issued


@pytest.fixture
def books_client(as_role):
    return as_role("bookkeeper")


def invoice_to(payer, amount):
    folio = folio_of(sell(stay_request(30)))
    set_payer(folio, payer)
    post(folio, amount)
    return invoice(folio)


def address(firm, page=""):
    return f"/billing/companies/{firm.pk}/{page}"


def enter(client, firm, amount, chosen, **typed):
    page = client.get(address(firm, "transfer/"))
    ticked = [row.pk for row in chosen]
    return press(client, page, ENTER, **{"amount": amount, "value_on": day(3), "invoices": ticked} | typed)


def owed():
    return {row.invoice: row.amount for row in receivables(day(10))}


def credit_of(firm):
    return -sum(folio.balance for folio in Folio.objects.filter(company=firm, reservation=None))


def test_one_transfer_many_invoices(firm, invoices, books_client):
    assert address(firm, "transfer/") in books_client.get("/billing/receivables/").text
    closed = closed_figures(day(0), day(9))

    asked = enter(books_client, firm, "650", invoices, note="SEPA 17")
    assert "€50.00 is left over" in notes_on(asked, "warning")[0]
    assert not Payment.objects.exists()
    done = press(books_client, asked, ENTER)

    assert notes_on(done, "success") == ["€650.00 is recorded. Firm Ltd has a credit of €50.00."]
    assert (owed(), credit_of(firm)) == ({}, 50)
    transfer = Payment.objects.get(is_move=False)
    for issued in invoices:
        payment = issued.folio.payments.get()
        assert (payment.amount, payment.invoice, payment.source) == (issued.total, issued, transfer)
        assert (payment.posted_on, payment.value_on) == (day(10), day(3))
    assert list(report("payments", 10, 10)["Bank transfer"].values())[1:] == [1, 650, 0, 0, 650]
    assert accounts(day=day(10)) == {"paid:transfer": 650, "receivables": -600, "deposits": -50}
    assert closed_figures(day(0), day(9)) == closed
    assert not folios_to_invoice_or_refund(day(10))
    for page in ("/billing/receivables/", "/reports/deposits/", f"/billing/shifts/{transfer.shift_id}/"):
        assert "€50.00" in books_client.get(page).text or "€650.00" in books_client.get(page).text


def test_a_transfer_that_is_sent_twice_counts_once_and_one_entered_twice_is_asked_about(
    firm, invoices, books_client
):
    page = books_client.get(address(firm, "transfer/"))
    for _ in range(2):
        last = press(books_client, page, ENTER, amount="100", value_on=day(3), invoices=invoices[0].pk)
    assert "done already" in last.text
    assert "was entered on Fri 20 Jun" in notes_on(enter(books_client, firm, "100", []), "warning")[0]
    assert Payment.objects.filter(is_move=False).count() == 1


def test_a_transfer_pays_the_chosen_invoice_of_a_folio_and_can_pay_a_part(firm, invoices, books_client):
    older = invoices[0]
    post(older.folio, 40)
    newer = invoice(older.folio)
    enter(books_client, firm, "90", [newer, invoices[2]], **{f"part_{invoices[2].pk}": "50"})
    assert owed() == {older: 100, invoices[1]: 200, invoices[2]: 250}


def test_a_single_payment_goes_to_the_invoice_that_it_was_taken_for(books_client, firm):
    older = invoice_to(firm, 100)
    post(older.folio, 40)
    newer = invoice(older.folio)
    link = f"/billing/folios/{older.folio_id}/pay/?invoice={newer.pk}"
    assert link in books_client.get("/billing/receivables/").text
    press(books_client, books_client.get(link), "Record the payment", method="transfer", value_on=day(-2))
    assert owed() == {older: 100}
    assert Payment.objects.get().value_on == day(-2)


@pytest.mark.parametrize(
    ("amount", "typed", "cause"),
    [
        ("599", {}, "The ticked invoices come to €600.00, which is €1.00 more"),
        ("0", {}, "above zero"),
        ("600", {"value_on": day(11)}, "in the future"),
        ("700", {"part": "200"}, "Only €100.00 of INV-2025-00001 is unpaid"),
    ],
)
def test_a_transfer_that_does_not_add_up_changes_nothing(firm, invoices, books_client, amount, typed, cause):
    typed = {f"part_{invoices[0].pk}" if name == "part" else name: value for name, value in typed.items()}
    assert cause in enter(books_client, firm, amount, invoices, **typed).text
    assert not Payment.objects.exists()


def test_an_invoice_that_was_paid_meanwhile_or_is_anothers_is_refused(firm, invoices, books_client):
    page = books_client.get(address(firm, "transfer/"))
    pay(invoices[0].folio, 100)
    for issued in (invoices[0], invoice_to(company("Other"), 100)):
        typed = {"amount": "100", "value_on": day(3), "invoices": issued.pk, f"part_{issued.pk}": "100"}
        assert "is no longer unpaid" in press(books_client, page, ENTER, **typed).text
    assert Payment.objects.count() == 1


def test_the_credit_pays_later_invoices_alone_or_with_a_transfer(firm, invoices, books_client):
    press(books_client, enter(books_client, firm, "250", invoices[:1]), ENTER)
    page = books_client.get(address(firm, "credit/"))
    assert "€50.00 more" in press(books_client, page, "Use the credit", invoices=invoices[1].pk).text
    press(books_client, page, "Use the credit", invoices=invoices[1].pk, **{f"part_{invoices[1].pk}": "120"})
    assert credit_of(firm) == 30

    asked = enter(books_client, firm, "350", invoices[1:])
    assert "€30.00 is taken from the credit" in notes_on(asked, "warning")[0]
    press(books_client, asked, ENTER)
    assert (owed(), credit_of(firm)) == ({}, 0)


def test_the_credit_can_be_refunded_or_moved_to_a_coming_stay(books_client, firm):
    press(books_client, enter(books_client, firm, "90", [], value_on=day(0)), ENTER)
    stay = sell(stay_request())
    actions = f"/billing/payments/{Payment.objects.get().pk}"
    move = books_client.get(f"{actions}/move/")
    press(books_client, move, "Move", amount="60", elsewhere=stay.reservation.reference)
    press(books_client, books_client.get(f"{actions}/refund/"), "Record the refund", reason="Asked for")
    assert (folio_of(stay).balance, credit_of(firm)) == (-60, 0)
    assert accounts() == {"paid:transfer": 60, "deposits": -60}


def test_money_on_the_wrong_invoice_or_a_credited_one_goes_back_to_the_credit(firm, invoices, books_client):
    enter(books_client, firm, "300", invoices[:2])
    credit_invoice(invoice=invoices[1], reason="Not theirs", user=None)
    for issued in invoices[:2]:
        link = f"/billing/payments/{issued.folio.payments.get().pk}/move/"
        assert link in books_client.get(address(firm)).text
        page = books_client.get(link)
        press(books_client, page, "Move", to=fields_of(page, "Move")["to"])
    assert (owed(), credit_of(firm)) == ({invoices[0]: 100, invoices[2]: 300}, 300)


def test_a_wrong_transfer_is_taken_back_whole_and_counts_as_no_payment(as_role, firm, invoices):
    client = as_role("bookkeeper")
    press(client, enter(client, firm, "6000", invoices), ENTER)
    link = f"/billing/transfers/{Payment.objects.get(is_move=False).pk}/take-back/"
    assert link in client.get(address(firm)).text
    assert as_role("front_desk").get(link).status_code == 403

    client = as_role("bookkeeper")
    press(client, client.get(link), "Take it back", reason="Typo")
    assert (sum(owed().values()), credit_of(firm)) == (600, 0)
    assert "taken back already" in press(client, client.get(link), "Take it back", reason="Again").text

    enter(client, firm, "600", invoices)
    assert list(report("payments", 10, 10)["Total"].values())[1:] == [1, 600, 0, 0, 600]


def test_merged_companies_keep_both_credits(books_client, firm):
    twin = company("Firm Limited")
    for payer in (firm, twin):
        press(books_client, enter(books_client, payer, "30", [], value_on=day(0)), ENTER)
    merge(keep=firm, drop=twin, user=None)
    issued = invoice_to(firm, 60)
    press(books_client, books_client.get(address(firm, "credit/")), "Use the credit", invoices=issued.pk)
    assert (owed(), credit_of(firm)) == ({}, 0)


def test_nothing_is_charged_to_a_companys_credit(books_client, firm):
    press(books_client, enter(books_client, firm, "30", [], value_on=day(0)), ENTER)
    pages = ("charge/", "invoice/", "pro-forma.pdf")
    pk = Folio.objects.get().pk
    assert {books_client.get(f"/billing/folios/{pk}/{page}").status_code for page in pages} == {404}
    assert Folio.objects.get().balance == D(-30)
