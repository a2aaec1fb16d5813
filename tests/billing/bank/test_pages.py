"""The Bank tab, as the bookkeeper uses it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from billing.bank.decisions import book_transfer
from billing.bank.dues import BillId, dues_of
from billing.company_accounts import credit_of
from billing.models import BillingSettings, Invoice, Payment
from billing.models.bank import BankTransfer
from billing.receivables import receivables
from resort.demo.bank_statement import import_simulated_statement
from resort_core.models import Property
from resort_core.refusals import Stale
from tests.support.bank import (
    THEIR_IBAN,
    Movement,
    booking,
    camt,
    csv,
    outcomes,
    paid_on,
    send,
    unpaid_invoice,
)
from tests.support.bills import company, folio_of, pay
from tests.support.files import day
from tests.support.forms import notes_on

pytestmark = pytest.mark.usefixtures("bank")
BANK = "/billing/bank/"


@pytest.fixture
def keeper(as_role):
    return as_role("bookkeeper")


def form_of(page, button):
    """The address and the fields of the first form with this button."""
    element = html.fromstring(page.content).xpath("//button[normalize-space()=$label]", label=button)[0]
    form = next(element.iterancestors("form"))
    pressed = {element.get("name"): element.get("value")} if element.get("name") else {}
    return form.get("action") or page.wsgi_request.get_full_path(), dict(form.form_values()) | pressed


def click(client, page, button, **typed):
    address, fields = form_of(page, button)
    return client.post(address, fields | typed, follow=True)


def suggested(page):
    rows = html.fromstring(page.content).find_class("suggestion")
    return [" ".join(row.text_content().split()) for row in rows]


def part_field(page, label):
    return html.fromstring(page.content).xpath("//input[@aria-label=$label]/@name", label=f"Paid on {label}")[
        0
    ]


def test_an_upload_says_what_was_booked_and_remembers_the_encoding(keeper):
    ada = booking("Ada Müller", 150)
    data = csv(Movement(150, ada.reference, "Ada Müller"), Movement(-9)).decode().encode("cp1252")

    def upload(page):
        return click(keeper, page, "Import", file=SimpleUploadedFile("umsaetze.csv", data))

    asked = upload(keeper.get(BANK))
    assert "not in UTF-8" in notes_on(asked, "error")[0]
    assert not BankTransfer.objects.exists()
    done = upload(asked)
    assert notes_on(done, "success") == [
        "The statement has 1 new transfer. Left out: 1 outgoing payment. "
        f"Booked 1 transfer: €150.00 on {ada}."
    ]
    assert "no new transfer" in notes_on(upload(done), "success")[0]
    assert f"the bill of {ada}" in keeper.get(BANK + "?show=booked&q=ada").text
    assert f"the bill of {ada}" not in keeper.get(BANK + "?show=booked&q=ben").text


def test_one_click_books_the_likeliest_bill_once_and_it_can_be_taken_back(keeper):
    booking("Ben Maier", 100)
    cleo = booking("Cleo Maier", 200, 300)
    booking("Dora Other", 200)
    [transfer] = send(Movement(200, "Urlaub", "MAIER CLEO", iban=THEIR_IBAN))
    page = keeper.get(BANK)
    assert [name in row for name, row in zip(("Cleo", "Dora", "Ben"), suggested(page), strict=True)] == [
        True
    ] * 3
    colleagues = keeper.get(BANK)
    assert notes_on(click(keeper, page, "Book"), "success") == [f"Booked €200.00 on {cleo}."]
    assert "done already" in notes_on(click(keeper, page, "Book"), "info")[0]
    assert "booked in the meantime" in notes_on(click(keeper, colleagues, "Book"), "error")[0]
    assert paid_on(cleo) == 200

    send(Movement(33, "Rest", "C. und D. Anders", iban=THEIR_IBAN))
    assert "IBAN seen before" in suggested(keeper.get(BANK))[0]

    page = keeper.get(transfer.get_absolute_url())
    assert "reason" in click(keeper, page, "Take it back").text
    assert paid_on(cleo) == 200
    click(keeper, page, "Take it back", reason="Her brother's")
    assert (outcomes([transfer]), paid_on(cleo)) == (["taken_back"], 0)


def test_a_split_over_searched_bills_with_the_rest_as_credit(keeper):
    firm = company("Alpen Reisen")
    first, second = (unpaid_invoice(amount, firm) for amount in (100, 200))
    ada = booking("Ada Müller")
    [transfer] = send(Movement(400, "Diverses"))
    page = keeper.get(transfer.get_absolute_url(), {"q": "alpen, muller ada"})
    amounts = {first.number: "100", second.number: "150,00", ada.reference: "120"}
    typed = {part_field(page, label): amount for label, amount in amounts.items()}
    refused = click(keeper, page, "Book these parts", **typed)
    assert "come to €370.00" in notes_on(refused, "error")[0]
    assert 'value="150,00"' in refused.text
    asked = click(keeper, refused, "Book these parts", credit_to=firm.pk, **typed)
    assert "€30.00 is left over" in notes_on(asked, "warning")[0]
    assert not Payment.objects.exists()
    click(keeper, asked, "Go on")
    assert [(row.invoice, row.amount) for row in receivables(day(0))] == [(second, 50)]
    assert (paid_on(ada), credit_of(firm)) == (120, 30)

    click(keeper, keeper.get(transfer.get_absolute_url()), "Take it back", reason="Wrong")
    assert (paid_on(ada), credit_of(firm), len(receivables(day(0)))) == (0, 0, 2)


def test_a_typed_payment_is_offered_first_and_stays_when_the_link_goes(keeper):
    ada = booking("Ada Example", 150)
    pay(folio_of(ada.stays.get()), 150, "transfer", value_on=day(-20))
    [transfer] = send(Movement(150, ada.reference))
    page = keeper.get(BANK)
    assert "Typed in" in suggested(page)[0]
    assert "was typed in" in notes_on(click(keeper, page, "Book"), "warning")[0]
    click(keeper, page, "Link")
    assert outcomes([transfer]) == ["linked"]
    click(keeper, keeper.get(transfer.get_absolute_url()), "Take it back")
    assert (outcomes([transfer]), paid_on(ada)) == (["taken_back"], 150)


def test_an_ignored_payer_is_remembered_until_they_name_a_bill(keeper):
    ada = booking("Ada Example", 150)
    transfers = send(Movement(10, "POS 0106 Terminal 1", ""), Movement(20, "POS 0206 Terminal 1", ""))
    click(keeper, keeper.get(BANK), "Always ignore this payer")
    assert sorted(outcomes(transfers)) == ["ignored", "ignored_payer"]
    send(Movement(30, "Payout", "Portal BV"))
    click(keeper, keeper.get(BANK), "Always ignore this payer")
    later = send(Movement(31, "June", "PORTAL BV"), Movement(150, ada.reference, "Portal BV"), Movement(32))
    assert outcomes(later) == ["ignored_payer", "booked", "no_reference"]
    click(keeper, keeper.get(BANK + "?show=ignored"), "Stop ignoring")
    assert BankTransfer.objects.filter(ignores_payer=True).count() == 1


def test_two_people_with_the_same_transfer_in_hand_book_it_once():
    ada = booking()
    [ours] = send(Movement(150))
    theirs = BankTransfer.objects.get()
    [[due]] = dues_of([BillId(ada.pk)], Property.current()).values()
    book_transfer(transfer=ours, amounts={due.key: ours.amount}, user=None)
    with pytest.raises(Stale):
        book_transfer(transfer=theirs, amounts={due.key: ours.amount}, user=None)
    assert paid_on(ada) == 150


def test_a_hotel_elsewhere_has_no_bank(keeper):
    assert BANK in keeper.get("/billing/").text
    Property.objects.update(country="PT")
    assert BANK not in keeper.get("/billing/").text
    assert keeper.get(BANK).status_code == 404


def test_the_demo_has_transfers_of_every_kind(staff):
    for name in ("Ada Aa", "Ben Bb", "Cleo Cc", "Dora Dd"):
        booking(name, 150)
    import_simulated_statement(staff["manager"])
    states = list(BankTransfer.objects.values_list("state", flat=True))
    assert [states.count(state) for state in ("booked", "waiting", "ignored")] == [3, 2, 2]


def test_an_import_names_the_deposit_invoices_that_it_brought_about(bank, as_role):
    BillingSettings.objects.update(advances_are_taxed=True)
    file = SimpleUploadedFile("statement.xml", camt(Movement(150, booking("Ada Example", 150).reference)))
    page = as_role("bookkeeper").post("/billing/bank/", {"file": file}, follow=True)
    assert f"on deposits: {Invoice.objects.get()}." in page.text
