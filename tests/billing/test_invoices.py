from datetime import UTC, datetime
from decimal import Decimal as D

import pytest
from django.db import transaction
from django.utils import translation

from billing.bill import Bill
from billing.charge_moves import move_lines
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.mail import mail_document
from billing.invoices.pdf import render_pdf
from billing.invoices.pro_forma import pro_forma
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Invoice, InvoiceCounter
from reservations.models import Guest
from resort.workflows.cancellation import cancel
from resort.workflows.check_in import check_in
from resort.workflows.check_out import Settlement, check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.reservations.test_race import at_once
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
    set_tax,
    standing,
)
from tests.support.desk import pass_time, sell, stay_request

pytestmark = pytest.mark.usefixtures("books")


def printed(issued):
    issued.refresh_from_db()
    return pdf_text(render_pdf(Document.of(issued)))


def credit(issued, **more):
    return credit_invoice(invoice=issued, **{"reason": "Mistake", "user": None} | more)


def test_gross_price_rounding_on_an_invoice_and_in_the_journal():
    set_tax("other", 7)
    folio = folio_of(arrive())
    for _ in range(6):
        post(folio, 7)
    assert invoice(folio).content["taxes"][1] == ["7%", "39.25", "2.75", "42.00"]
    assert accounts() == {
        "receivables": 42,
        "revenue:other": D("-39.24"),
        "tax:7": D("-2.75"),
        "rounding": D("-0.01"),
    }


def test_mixed_tax_rates_on_an_invoice():
    set_tax("lodging", 10), set_tax("spa", 22)
    folio = folio_of(arrive())
    post(folio, 110, "lodging", quantity=2), post(folio, "24.40", "spa")
    issued = invoice(folio)
    assert (issued.total, [row.amount for row in issued.taxes.order_by("percent")]) == (
        D("244.40"),
        [20, D("4.40")],
    )


def test_deposit_on_final_invoice(clock):
    set_tax("lodging", 25)
    stay = sell(stay_request(1, 10))
    folio = folio_of(stay)
    pay(folio, 300, "transfer")
    assert accounts() == {"paid:transfer": 300, "deposits": -300}
    pass_time(clock, days=1)
    check_in(stay=stay, user=None)
    pass_time(clock, days=10)
    assert "Total 1,000.00 EUR Paid by transfer, 10 Jun 2025 −300.00 EUR Amount due 700.00 EUR" in printed(
        invoice(folio)
    )
    assert accounts() == {"paid:transfer": 300, "receivables": 700, "revenue:lodging": -800, "tax:25": -200}


def test_a_second_invoice_does_not_count_the_first_ones_payment_again():
    folio = folio_of(arrive())
    pay(folio, 100), post(folio, 70), invoice(folio), post(folio, 50)
    assert [amount for _, amount, _ in invoice(folio).content["sums"]] == [
        "50.00\xa0EUR",
        "−30.00\xa0EUR",
        "20.00\xa0EUR",
    ]


def test_staggered_departures(clock):
    rooms = sell(stay_request(0, 1), stay_request(0, 2), stay_request(0, 3))
    for stay in rooms:
        check_in(stay=stay, user=None)
    for stay in rooms[:2]:
        pass_time(clock, days=1)
        assert check_out(stay=stay, user=None, invoice=True) == []
    pass_time(clock, days=1)
    [issued] = check_out(
        stay=rooms[2], user=None, invoice=True, settle={folio_of(rooms[2]).pk: Settlement(D(600), "card")}
    )
    assert [(rows[0][0], rows[0][2], rows[0][-1]) for _, rows in issued.content["sections"]] == [
        ("10 Jun 2025", "1", "100.00"),
        ("10 Jun – 11 Jun 2025", "2", "200.00"),
        ("10 Jun – 12 Jun 2025", "3", "300.00"),
    ]


@pytest.mark.django_db(transaction=True)
def test_gapless_invoice_numbers():
    folios = [folio_of(sell(stay_request(night, 1))) for night in range(20)]
    for folio in folios:
        post(folio, 10)
    unlucky, free = folios[7], sell(stay_request())
    cancel(stay=free, user=None)

    def issue():
        folio = folios.pop()
        with transaction.atomic():
            invoice(folio)
            if folio == unlucky:
                raise Refusal("rolled_back", "rolled back")

    assert at_once(20, issue) == {"booked": 19, "rolled back": 1}
    with pytest.raises(Refusal, match="nothing to invoice"):
        invoice(folio_of(free))
    assert [row.number for row in Invoice.objects.all()] == [f"INV-2025-{n:05}" for n in range(1, 20)]


def test_each_series_and_year_counts_from_one(clock):
    folio = folio_of(sell(stay_request()))

    def another():
        post(folio, 10)
        return invoice(folio)

    credit(another())
    BillingSettings.objects.update(invoice_series="B")
    another()
    clock.now = datetime(2026, 1, 1, 1, tzinfo=UTC)
    pass_time(clock), another(), pass_time(clock, hours=3), another()
    assert [row.number for row in Invoice.objects.all()] == [
        "INV-2025-00001",
        "CN-2025-00001",
        "B-2025-00001",
        "B-2025-00002",
        "B-2026-00001",
    ]


def test_an_invoice_and_its_credit_note_keep_the_parties_as_they_were():
    folio = folio_of(arrive())
    Guest.objects.update(address="1 Old Street")
    post(folio, 10)
    issued = invoice(folio)
    first = render_pdf(Document.of(issued))
    Guest.objects.update(name="Ada Married", address="2 New Street")
    BillingSettings.objects.update(legal_name="Sold Inc")
    note = credit(issued)
    assert render_pdf(Document.of(Invoice.objects.get(pk=issued.pk))) == first
    assert all(
        text in printed(note)
        for text in ("Ada Example 1 Old Street", "Test Resort Lda", issued.number, "−10.00")
    )


def test_credit_notes_never_add_up_to_more_or_less_than_their_invoice():
    set_tax("other", 10, included=False)
    folio = folio_of(arrive())
    lines = [post(folio, "0.15") for _ in range(3)]
    issued = invoice(folio)
    notes = [credit(issued, amount=D("0.05")), *(credit(issued, line_ids=[line.pk]) for line in lines)]
    assert (issued.total, sum(note.total for note in notes), accounts()) == (D("0.50"), D("-0.50"), {})
    with pytest.raises(Refusal, match="Nothing is left"):
        credit(issued)


def test_an_invoice_to_the_wrong_payer_is_credited_and_issued_again(staff):
    folio = folio_of(arrive())
    post(folio, 80)
    wrong = invoice(folio)
    with pytest.raises(Refusal, match="needs a manager or a bookkeeper"):
        credit(wrong, reopen=True, user=staff["front_desk"])
    credit(wrong, reopen=True, user=staff["bookkeeper"])
    right = invoice(move_lines(folio=folio, line_ids=ids(standing()), to=company(), user=None))
    assert (right.buyer, balance(folio), accounts()) == (
        "Firm Ltd",
        0,
        {"receivables": 80, "revenue:other": -80},
    )


def test_a_pro_forma_has_the_whole_stay_and_uses_no_number():
    stay, hotel = sell(stay_request(5, 3)), Property.current()
    folio = folio_of(stay)
    text = pdf_text(render_pdf(pro_forma(folio, Bill(stay.reservation, hotel).of(folio).to_come, hotel)))
    assert all(part in text for part in ("Pro forma", "Total 300.00 EUR", "not a tax invoice", "IBAN PT00"))
    assert not InvoiceCounter.objects.exists()


def test_no_invoice_without_the_sellers_details_or_for_another_total_than_was_shown():
    folio = folio_of(arrive())
    post(folio, 10)
    with pytest.raises(Refusal, match=r"comes to €10\.00"):
        invoice(folio, expected_total=D(9))
    BillingSettings.objects.all().delete()
    with pytest.raises(Refusal, match="legal name and address"):
        invoice(folio)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Invoice|Lodging, Double|1,200.00"),
        ("de", "Rechnung|Übernachtung|1.200,00|10.06.2025"),
        ("it", "Fattura|Pernottamento|1.200,00"),
        ("ru", "Invoice"),
    ],
)
def test_the_pdf_is_in_the_guests_language_and_prints_cyrillic_and_greek(clock, language, words):
    name = "Юлия Ёлкина-Παπαδοπούλου Łęcka"
    folio = folio_of(arrive(1, name=name, nightly_price=D(1200)))
    Guest.objects.update(language=language)
    pass_time(clock, days=1)
    text = printed(invoice(folio))
    assert all(word in text for word in (name, *words.split("|")))


def test_any_text_stays_text_in_the_pdf_and_a_long_bill_runs_over_pages():
    folio = folio_of(arrive())
    for number in range(70):
        post(folio, 1, text=f"<b>{number}</b> & <img src='x'/>")
    text = printed(invoice(folio, buyer=Buyer("王伟 <para>", "x\n" * 250, "CN", "W" * 50)))
    assert all(
        part in text for part in ("<b>69</b> & <img src='x'/>", "WangWei <para>", "Page 3", "70.00 EUR")
    )


def test_the_stored_content_keeps_the_first_releases_keys():
    folio = folio_of(arrive())
    post(folio, 30)
    issued = Invoice.objects.get(pk=invoice(folio).pk)
    assert (issued.content["house"], Document.of(issued).hotel) == ("Test Resort", "Test Resort")
    assert "hotel" not in issued.content


@pytest.mark.parametrize(
    ("language", "title", "row", "greeting"),
    [
        ("en", "Invoice", ["10 Jun 2025", "Spa", "1", "1,234.50", "7.5%", "1,234.50"], "Dear Ada,"),
        ("de", "Rechnung", ["10.06.2025", "Wellness", "1", "1.234,50", "7,5%", "1.234,50"], "Guten Tag Ada,"),
        (
            "it",
            "Fattura",
            ["10/06/2025", "Centro benessere", "1", "1.234,50", "7,5%", "1.234,50"],
            "Gentile Ada,",
        ),
    ],
)
def test_words_dates_and_numbers_follow_the_buyer_and_not_the_page(language, title, row, greeting):
    set_tax("spa", "7.5")
    folio = folio_of(arrive())
    post(folio, "1234.50", "spa")
    buyer = Buyer("Ada", "1 Road", "AT", "ATU1", language)
    with translation.override("it" if language == "de" else "de"):
        issued = invoice(folio, buyer=buyer)
        document = Document.of(issued)
        mail = mail_document(document=document, about=issued, to="ada@example.com", user=None)
        assert Buyer.on_invoice(issued) == buyer
    assert (document.title, document.sections[0][1], mail.body.splitlines()[0]) == (title, [row], greeting)
