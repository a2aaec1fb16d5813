from decimal import Decimal as D

import pytest
from django.db import transaction
from django.db.models import Sum
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.advances.invoices import issue_advance_invoice
from billing.advances.shares import held_on, sum_of
from billing.bill import statement_of
from billing.folios import first_folio
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.particulars import InvoiceKind, Particulars
from billing.invoices.pdf import render_pdf
from billing.invoices.pro_forma import pro_forma
from billing.models import BillingSettings, Folio, Invoice, InvoiceTax, Payment
from billing.payment_allocation import left_of_payments, owed_on
from billing.payment_moves import move_payment
from billing.refunds import refund
from reservations.models import CityTax, Extra, Guest, Reservation, Stay, TaxRate
from resort.workflows.cancellation import cancel
from resort.workflows.check_in import check_in
from resort.workflows.check_out import Settlement, check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import (
    accounts,
    arrive,
    balance,
    company,
    folio_of,
    ids,
    invoice,
    pay,
    pdf_text,
    post,
    reconcile,
    report,
    set_tax,
    set_terms,
    standing,
)
from tests.support.desk import hold_block, pass_time, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.forms import press


@pytest.fixture(autouse=True)
def taxed(books):
    """In Italy, at 550 a night with 10% tax."""
    Property.objects.update(country="IT")
    BillingSettings.objects.update(advances_are_taxed=True)
    set_tax("lodging", 10)
    set_calendar(0, 30, types=["DBL"], price=D(550))


def book(arrival=0, nights=2, **more):
    stay = sell(stay_request(arrival, nights, **more))
    return stay, folio_of(stay)


def leave(stay, folio):
    """Pays what is left, and returns the final invoice."""
    owed = statement_of(type(folio).objects.get(pk=folio.pk), Property.current()).final_balance
    settle = {folio.pk: Settlement(owed, "cash")} if owed > 0 else {}
    [final] = check_out(stay=stay, user=None, invoice=True, settle=settle)
    return final


def net_and_tax(issued):
    return [(rate.percent, rate.net, rate.tax) for rate in Particulars.of(issued).rates]


def give_back(payment, amount):
    return refund(payment=payment, amount=D(amount), reason="Asked for", user=None)


def test_deposit_invoice_then_final(clock):
    stay, folio = book()
    pay(folio, 330, "transfer")
    advance = Invoice.objects.get()
    assert (advance.total, net_and_tax(advance), owed_on(advance)) == (330, [(10, 300, 30)], 0)
    assert (Particulars.of(advance).kind, Particulars.of(advance).due) == (InvoiceKind.ADVANCE, 0)
    assert accounts() == {"paid:transfer": 330, "advances:10": -300, "tax:10": -30}
    assert balance(folio) == -330

    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    assert accounts() == {"paid:transfer": 330, "guests": 770, "revenue:lodging": -1000, "tax:10": -100}
    final = invoice(folio)
    assert (final.total, net_and_tax(final), owed_on(Invoice.objects.last())) == (770, [(10, 700, 70)], 770)
    assert Particulars.of(final).rows[-1].deducts.number == advance.number
    printed = pdf_text(render_pdf(Document.of(final)))
    assert f"Deposit, invoice {advance.number}" in printed
    assert "Paid by transfer" not in printed
    assert accounts() == {"paid:transfer": 330, "receivables": 770, "revenue:lodging": -1000, "tax:10": -100}
    for basis in ("posted", "invoiced"):
        assert report("tax", 0, 2, basis)["Total"]["Tax"] == 100
        assert report("tax", 0, 2, basis)["Total"]["Net"] == 1000


def test_the_tax_is_due_in_the_period_of_the_deposit_and_only_once(clock):
    stay, folio = book(1, nights=4)
    pay(folio, 880)
    pass_time(clock, days=1)
    assert report("tax", 0, 0)["10%"] == {"Rate": "10%", "Net": 800, "Tax": 80, "With tax": 880}
    assert report("revenue", 0, 0)["Total"] == report("revenue", -5, -5)["Total"]
    assert report("deposits", 0, 0)["Total"]["Held"] == 800
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    # The first night is covered by the deposit, and so is most of the second.
    assert [report("tax", n, n)["Total"]["Tax"] for n in (1, 2)] == [0, 20]


def test_a_prepaid_stay_gets_a_final_invoice_of_its_city_tax(clock):
    CityTax.objects.create(valid_from=day(-9), amount=D(2))
    stay, folio = book()
    pay(folio, 1108)
    assert Invoice.objects.get().total == 1100
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    final = leave(stay, folio)
    assert (final.total, Particulars.of(final).due, balance(folio)) == (8, 0, 0)


def test_a_deposit_is_shared_among_the_rates_of_the_stay(rates):
    set_tax("spa", 22)
    spa = Extra.objects.create(name="Spa", price=D(275), kind="spa", basis="stay")
    _, folio = book(5, extra_ids=(spa.pk,))
    pay(folio, 275)
    assert net_and_tax(Invoice.objects.get()) == [(10, 200, 20), (22, D("45.08"), D("9.92"))]


def test_a_refund_credits_the_newest_deposit_invoice_first():
    _, folio = book(5)
    first, _ = pay(folio, 220), pay(folio, 110)
    give_back(first, 165)
    notes = Invoice.objects.exclude(credits=None)
    assert [(note.credits.sequence, note.total) for note in notes] == [(2, -110), (1, -55)]
    assert accounts() == {"paid:cash": 165, "advances:10": -150, "tax:10": -15}


def test_the_final_invoice_has_the_address_that_came_after_a_refunded_deposit():
    _, folio = book(5)
    give_back(pay(folio, 220), 110)
    Guest.objects.update(address="Via Roma 1")
    post(folio, 200)
    assert "Via Roma 1" in Document.of(invoice(folio)).buyer


def test_a_moved_deposit_takes_its_invoice_along():
    (_, here), (_, there) = book(5), book(9)
    move_payment(payment=pay(here, 330), amount=D(330), to=there, user=None)
    assert (sum_of(held_on(here.pk)), sum_of(held_on(there.pk))) == (0, 330)
    assert accounts()["tax:10"] == -30


def test_a_new_guest_takes_over_the_deposit_and_gets_the_invoices(as_role, clock):
    stay, old = book()
    pay(old, 330)
    client, address = as_role("front_desk"), f"/reservations/{stay.reservation_id}/details/"
    typed = {"name": "Zoe Second", "seen": Reservation.objects.get().version}
    question = client.post(address, typed).context["question"]
    assert "The deposit of €330.00 passes to Zoe Second" in str(question)
    assert Invoice.objects.count() == Guest.objects.count() == 1
    assert client.post(address, typed | {"accepted": question.token}).status_code == 302

    stay = Stay.objects.get()
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    leave(stay, Folio.objects.last())
    assert list(Invoice.objects.values_list("buyer", "total")) == [
        ("Ada Example", 330),
        ("Ada Example", -330),
        ("Zoe Second", 330),
        ("Zoe Second", 770),
    ]


def test_a_fee_without_tax_takes_the_deposits_tax_back():
    BillingSettings.objects.update(fees_are_taxed=False)
    set_terms(free_days=30, fee_percent=10)
    stay, folio = book(5)
    deposit = pay(folio, 330)
    cancel(stay=stay, user=None, reason="Ill")
    give_back(deposit, 220)
    assert (invoice(folio).total, balance(folio)) == (0, 0)
    assert accounts() == {"paid:cash": 110, "revenue:cancellation": -110}


def test_crediting_the_final_invoice_frees_the_deposit_for_the_next(clock):
    stay, folio = book()
    pay(folio, 330)
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    note = credit_invoice(invoice=invoice(folio), reason="Wrong address", reopen=True, user=None)
    assert (note.total, net_and_tax(note)) == (-770, [(10, -700, -70)])
    assert invoice(folio).total == 770


def test_a_deposit_invoice_is_credited_by_hand_and_issued_again():
    _, folio = book(5)
    pay(folio, 330)
    advance = Invoice.objects.get()
    assert credit_invoice(invoice=advance, reason="Wrong address", user=None).total == -330
    assert accounts() == {"paid:cash": 330, "deposits": -330}
    with pytest.raises(Refusal, match="Nothing is left to credit"):
        credit_invoice(invoice=advance, reason="Again", user=None)
    with pytest.raises(Refusal, match=r"at most €330\.00"):
        issue_advance_invoice(folio=folio, amount=D(331), user=None)
    assert issue_advance_invoice(folio=folio, amount=D(330), user=None).is_advance


def test_the_pro_forma_deducts_the_deposit():
    _, folio = book(5)
    pay(folio, 330)
    hotel = Property.current()
    document = pro_forma(folio, statement_of(folio, hotel).to_come, hotel)
    assert document.sums == [("Total", "770.00\xa0EUR", True)]


def test_a_groups_deposit_is_taxed_as_lodging():
    block = hold_block(3)
    block.company = company()
    pay(first_folio(block), 2200, "transfer")
    assert net_and_tax(Invoice.objects.get()) == [(10, 2000, 200)]


@pytest.mark.parametrize("change", [{"country": "PT"}, {"duties_off": ["advances"]}])
def test_without_the_duty_a_deposit_is_only_a_payment(as_role, change):
    Property.objects.update(**change)
    _, folio = book(5)
    pay(folio, 330)
    assert not Invoice.objects.exists()
    assert "Invoice the deposit" not in as_role("manager").get(folio.get_absolute_url()).text


def test_a_payment_in_the_house_is_invoiced_only_on_request(as_role):
    folio = folio_of(arrive())
    pay(folio, 330)
    assert not Invoice.objects.exists()
    client, address = as_role("front_desk"), f"/billing/folios/{folio.pk}/invoice-deposit/"
    assert address in client.get(folio.get_absolute_url()).text
    # The page asks first, because the guest has no address.
    asked = press(client, client.get(address), "Issue the invoice", amount="110")
    for _ in range(2):
        press(client, asked, "Issue the invoice")
    assert Invoice.objects.get().total == 110


def test_an_untaxed_deposit_gets_a_receipt_until_it_is_refunded(as_role):
    BillingSettings.objects.update(advances_are_taxed=False)
    _, folio = book(5)
    deposit = pay(folio, 330, "transfer")
    assert accounts() == {"paid:transfer": 330, "deposits": -330}
    client, address = as_role("front_desk"), f"/billing/payments/{deposit.pk}/receipt.pdf"
    assert address in client.get(folio.get_absolute_url()).text
    printed = pdf_text(client.get(address).getvalue())
    assert all(text in printed for text in ("Deposit receipt", "330.00 EUR", "Caparra confirmatoria"))
    give_back(deposit, 330)
    assert client.get(address).status_code == 404


_CENTS = st.integers(1, 90_000).map(lambda cents: D(cents) / 100)
_STEPS = st.lists(
    st.tuples(st.sampled_from(["pay", "refund", "charge", "invoice", "credit", "part", "advance"]), _CENTS),
    max_size=7,
)


@settings(max_examples=12)
@given(deposit=_CENTS, steps=_STEPS, is_included=st.booleans())
def test_whatever_happens_the_tax_is_that_of_the_charges_in_the_end(clock, deposit, steps, is_included):
    start = clock.now
    with transaction.atomic():
        TaxRate.objects.update(is_included=is_included)
        set_tax("drinks", 22)
        stay, folio = book()
        pay(folio, deposit)
        check_in(stay=stay, user=None, accept_dirty=True)
        for step, amount in steps:
            _take_step(folio, step, amount)
            reconcile()
            assert sum_of(held_on(folio.pk)) >= 0
        pass_time(clock, days=2)
        leave(stay, folio)
        while (excess := -balance(folio)) > 0:
            payment, left = max(left_of_payments(folio.payments.all()).items(), key=lambda pair: pair[1])
            give_back(payment, min(left, excess))
        reconcile()
        assert held_on(folio.pk) == []
        exact = sum(line.tax.on(line.amount) for line in standing(folio))
        invoiced = InvoiceTax.objects.aggregate(tax=Sum("amount"))["tax"]
        assert abs(invoiced - exact) <= D("0.005") * InvoiceTax.objects.count()
        assert Invoice.objects.aggregate(sum=Sum("total")) == Payment.objects.aggregate(sum=Sum("amount"))
        transaction.set_rollback(True)
    clock.now = start


def _take_step(folio, step, amount):
    last = folio.invoices.filter(credits=None).last()
    try:
        if step == "pay":
            pay(folio, amount)
        elif step == "refund":
            give_back(folio.payments.first(), amount)
        elif step == "charge":
            post(folio, amount, "drinks")
        elif step == "invoice":
            invoice(folio)
        elif step == "advance":
            issue_advance_invoice(folio=folio, amount=amount, user=None)
        elif step == "credit":
            credit_invoice(invoice=last, reason="Wrong", user=None)
        else:
            lines = ids(standing(folio, invoice=last))
            credit_invoice(invoice=last, line_ids=lines, total=amount, reason="Sorry", user=None)
    except Refusal:
        pass
