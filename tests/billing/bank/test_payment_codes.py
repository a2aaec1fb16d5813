"""SEPA payment codes, read back as a banking app would."""

import re
from decimal import Decimal as D
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image, ImageDraw
from pypdf import PdfReader

from billing.bank.payment_code import PaymentCode, payment_code
from billing.invoices.document import Document
from billing.invoices.pdf import render_pdf
from billing.models import BillingSettings
from online.letters.dispatch import send_letter
from online.models import Booking
from reservations.models import Guest
from resort_core.models import Property
from tests.support.bank import OUR_IBAN, Movement, booking, outcomes, send, unpaid_invoice
from tests.support.bills import folio_of, invoice, pay, pdf_text, post


def decoded(image):
    [code] = zxingcpp.read_barcodes(image)
    assert code.ec_level == "M"
    return code.bytes.decode().split("\n")


def code_in_pdf(data):
    """Paints the PDF's squares again."""
    drawing = PdfReader(BytesIO(data)).pages[-1].get_contents().get_data().decode("latin-1")
    runs = [map(int, found) for found in re.findall(r"(\d+) (\d+) (\d+) 1 re", drawing)]
    squares = [(left + step, bottom) for left, bottom, width in runs for step in range(width)]
    image = Image.new("L", (80, 80), "white")
    ImageDraw.Draw(image).point([(left + 5, 75 - bottom) for left, bottom in squares], "black")
    return decoded(image.resize((320, 320), Image.Resampling.NEAREST)) if squares else None


def lines_for(amount, reference):
    return ["BCD", "002", "1", "SCT", "COBADEFFXXX", "Test Resort Lda", OUR_IBAN, amount, "", "", reference]


def test_the_longest_texts_keep_within_the_standard():
    code = PaymentCode("Ä" * 200, OUR_IBAN, "", D(5), "Grüße\n" * 60)
    lines = decoded(Image.open(BytesIO(code.png())))
    assert (len(lines), lines[5], lines[7]) == (11, "Ä" * 70, "EUR5.00")
    assert len(code.payload.encode()) <= 331


def test_an_invoice_keeps_the_code_that_it_was_issued_with(bank):
    issued = unpaid_invoice("1234.50")
    printed = render_pdf(Document.of(issued))
    assert code_in_pdf(printed) == lines_for("EUR1234.50", issued.number)
    assert "DE89 3704 0044 0532 0130 00" in pdf_text(printed)
    assert outcomes(send(Movement("1234.50", code_in_pdf(printed)[-1]))) == ["booked"]
    BillingSettings.objects.update(iban="AT611904300234573201")
    issued.refresh_from_db()
    assert render_pdf(Document.of(issued)) == printed

    # As an invoice of an earlier release is stored.
    del issued.content["payment_code"]
    assert code_in_pdf(render_pdf(Document.of(issued))) is None


def test_the_pro_forma_asks_for_the_rest_and_a_paid_invoice_for_nothing(bank, as_role):
    ada = booking()
    folio = folio_of(ada.stays.get())
    pay(folio, 150)
    pro_forma = as_role("front_desk").get(f"/billing/folios/{folio.pk}/pro-forma.pdf")
    assert code_in_pdf(b"".join(pro_forma)) == lines_for("EUR350.00", ada.reference)
    post(folio, 20)
    assert Document.of(invoice(folio)).payment_code is None


@pytest.mark.parametrize("unlike", [{"country": "PT"}, {"currency": "CHF"}, {"duties_off": ["bank"]}])
def test_only_euros_and_only_with_the_duty(unlike):
    settings = BillingSettings(legal_name="Hotel", iban=OUR_IBAN)
    usual = {"country": "AT", "currency": "EUR"}
    assert payment_code(settings, Property(**usual), D(1), "B1")
    assert payment_code(settings, Property(**usual | unlike), D(1), "B1") is None


def test_the_mail_and_the_guests_page_ask_for_the_deposit(bank, client, staff):
    ada = booking("Ada Example", 150)
    Guest.objects.update(email="ada@example.com")
    letter = {"reservation": ada, "language": "en", "origin": "http://testserver", "user": staff["manager"]}
    confirmation = send_letter(kind="confirmation", **letter)
    assert confirmation.file_name.endswith(".ics")
    assert f"quoting {ada}:\nTest Resort Lda\nIBAN DE89 3704" in confirmation.body

    page = client.get(Booking.objects.get().get_absolute_url()).text
    assert PaymentCode("Test Resort Lda", OUR_IBAN, "COBADEFFXXX", D(150), ada.reference).svg in page

    request = send_letter(kind="payment", amount=D(200), **letter)
    assert decoded(Image.open(BytesIO(request.file))) == lines_for("EUR200.00", ada.reference)
