"""The page for a credit note, and the invoice that takes the credited one's place."""

from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from billing.discounts import give_discount
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.recipient import Buyer
from billing.models import Invoice
from reservations.models import Guest
from resort_core.money import format_money
from resort_core.refusals import Refusal
from tests.support.bills import arrive, balance, folio_of, invoice, post, reconcile, set_tax
from tests.support.forms import fields_of, press

pytestmark = pytest.mark.usefixtures("books")
ISSUE = "Issue the credit note"
KINDS = ("spa", "drinks", "other")
amounts = st.integers(1, 20_000).map(lambda cents: D(cents) / 100)
taxes = st.lists(st.tuples(st.sampled_from(["0", "7", "8.875", "22"]), st.booleans()), min_size=3, max_size=3)
charges = st.tuples(st.sampled_from(KINDS), amounts, st.sampled_from([0, 0, 15]))


def credit_page(client, issued):
    return client.get(f"{issued.get_absolute_url()}credit/")


def shown_amounts(page):
    """By each tick box's value, what its label says that it comes to."""
    boxes = html.fromstring(page.content).xpath("//input[@name='chosen']")
    return {box.get("value"): box.getparent().text_content().split()[-1] for box in boxes}


def printed_rows(page):
    rows = html.fromstring(page.content).xpath("//table[@class='document']//tr")
    return [" ".join(row.text_content().split()) for row in rows]


def test_credit_note_is_as_previewed_for_a_discounted_line_with_tax_on_top(as_role):
    set_tax("spa", 10, included=False)
    folio = folio_of(arrive())
    line = post(folio, 100, "spa")
    give_discount(folio=folio, line_ids=[line.pk], percent=D(10), reason="Late", user=None)
    issued = invoice(folio)
    client = as_role("bookkeeper")

    assert list(shown_amounts(credit_page(client, issued)).values()) == ["€99.00"]
    typed = {"how": "amount", "amount": "33", "reason": "Cold"}
    # The page still shows the whole line, so it shows the new amount first.
    again = press(client, credit_page(client, issued), ISSUE, **typed)
    assert not issued.credit_notes.exists()
    press(client, again, ISSUE)
    assert issued.credit_notes.get().total == -33
    assert list(shown_amounts(credit_page(client, issued)).values()) == ["€66.00"]


def test_credit_note_is_as_previewed(as_role):
    client = as_role("bookkeeper")
    folio = folio_of(arrive())
    issued_notes = []

    @settings(max_examples=25)
    @given(taxes, st.lists(charges, min_size=1, max_size=4), st.data())
    def any_choice(rates, lines, data):
        with transaction.atomic():
            for kind, (percent, is_included) in zip(KINDS, rates, strict=True):
                set_tax(kind, percent, included=is_included)
            for kind, price, discount in lines:
                line = post(folio, price, kind)
                if discount and price > 1:
                    give_discount(folio=folio, line_ids=[line.pk], percent=D(discount), reason="r", user=None)
            issued = invoice(folio)
            for _ in range(2):
                credit_something(issued, data)
            reconcile()
            transaction.set_rollback(True)

    def credit_something(issued, data):
        page = credit_page(client, issued)
        shown = shown_amounts(page)
        if not shown:
            return
        chosen = data.draw(st.lists(st.sampled_from(sorted(shown)), min_size=1, unique=True))
        how = data.draw(st.sampled_from(["whole", "reopen", "amount", "amount"]))
        amount = data.draw(st.integers(1, 3000)) / D(100) if how == "amount" else ""
        preview = press(client, page, ISSUE, chosen=chosen, how=how, amount=amount, reason="r", preview="")
        before = Invoice.objects.count()
        result = press(client, preview, ISSUE)
        if not printed_rows(preview):
            assert Invoice.objects.count() == before
            return
        note = result.context["invoice"]
        issued_notes.append(how)
        assert printed_rows(result) == printed_rows(preview)
        if amount:
            assert note.total == -amount
        elif len(chosen) == 1:
            assert format_money(-note.total, "EUR") == shown[chosen[0]]

    any_choice()
    assert min(map(issued_notes.count, ("whole", "reopen", "amount"))) >= 3


def test_a_discount_by_amount_is_what_comes_off_the_bill():
    set_tax("spa", 10, included=False)
    folio = folio_of(arrive())
    asked = {"folio": folio, "line_ids": [post(folio, 100, "spa").pk], "reason": "Late", "user": None}
    give_discount(amount=D(11), **asked)
    assert balance(folio) == 99
    with pytest.raises(Refusal, match=r"can be €0\.05 or €0\.07"):
        give_discount(amount=D("0.06"), **asked)


def test_reissue_keeps_recipient(as_role):
    folio = folio_of(arrive())
    post(folio, 80)
    recipient = Buyer("Studio Rossi", "Via Roma 1\n39100 Bolzano", "IT", "IT0123", "it")
    wrong = invoice(folio, buyer=recipient)
    credit_invoice(invoice=wrong, reopen=True, reason="Wrong date", user=None)
    Guest.objects.update(address="1 New Street")
    client = as_role("bookkeeper")
    address = f"/billing/folios/{folio.pk}/invoice/"

    page = client.get(address)
    offered = fields_of(page, "Issue the invoice")
    assert Buyer(*(offered[name][0].strip() for name in Buyer._fields[:5])) == recipient
    assert "?profile" in page.text
    assert "1 New Street" in client.get(f"{address}?profile").text

    again = press(client, page, "Issue the invoice").context["invoice"]
    assert again.content["buyer"] == wrong.content["buyer"]


def test_reissue_keeps_recipient_of_an_invoice_that_is_not_the_last():
    folio = folio_of(arrive())
    post(folio, 80)
    wrong = invoice(folio, buyer=Buyer("Studio Rossi", "Via Roma 1"))
    post(folio, 12)
    invoice(folio)
    credit_invoice(invoice=wrong, reopen=True, reason="Wrong date", user=None)
    assert invoice(folio).content["buyer"] == wrong.content["buyer"]


@pytest.mark.parametrize(
    "recipient",
    [
        Buyer("Ada Example"),
        Buyer("Firma", "Weg 1\nWien", "AT", "", "de"),
        Buyer("Firm", "", "", "GB 1", "en"),
        Buyer("Firm", "1 Road\nGeorgia"),
        Buyer("Firm", "Tax number Street 5"),
    ],
)
def test_the_recipient_is_kept_with_the_invoice(recipient):
    folio = folio_of(arrive())
    post(folio, 80)
    assert Buyer.on_invoice(invoice(folio, buyer=recipient)) == recipient
