"""E-invoices as staff, guests and programs get them."""

import json
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from pypdf import PdfReader

from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.missing_details import Standard
from billing.invoices.pdf import render_pdf
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Invoice
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile
from online.guest_links import open_link
from reservations.models import Guest, Reservation
from resort.demo.e_invoices import make_e_invoices
from resort_core.models import Mail, Property
from tests.support.e_invoice_pages import NAME_ONLY, attachments, get, make, zip_of
from tests.support.e_invoices import (
    FOREIGN_GUEST,
    GERMAN_FIRM,
    ITALIAN_FIRM,
    ITALIAN_GUEST,
    PUBLIC_BODY,
    e_invoice,
    move_to,
    texts,
    xml,
)
from tests.support.files import ROOT, day
from tests.support.forms import fields_of, notes_on, press

pytestmark = pytest.mark.usefixtures("books")


def test_a_hotel_elsewhere_sees_nothing_of_e_invoices(issue, desk):
    issued = issue(GERMAN_FIRM)
    assert "e-invoice" not in get(desk, "invoice", issued.pk).text.lower()
    assert get(desk, "invoice_pdf", issued.pk).getvalue() == render_pdf(Document.of(issued))
    assert (get(desk, "e_invoices").status_code, make(desk, issued).status_code) == (404, 404)


def test_the_hotels_details_can_come_later_and_change_no_file_that_was_made(issue, desk):
    Property.objects.update(country="DE")
    issued = issue(PUBLIC_BODY)
    assert "A manager enters the hotel" in get(desk, "invoice", issued.pk).text
    assert attachments(get(desk, "invoice_pdf", issued.pk).getvalue()) == {}
    move_to("DE")
    BillingSettings.objects.update(phone="")
    make(desk, issued)
    pdf = get(desk, "invoice_pdf", issued.pk).getvalue()
    assert texts(attachments(pdf)["factur-x.xml"], "SellerTradeParty/Name") == ["Test Resort Lda"]
    assert "phone number" in get(desk, "e_invoice_xml", issued.pk, "xrechnung").text
    move_to("DE")
    make(desk, issued)
    assert texts(xml(issued, Standard.XRECHNUNG), "CompleteNumber") == ["+49 30 000000"]
    assert get(desk, "invoice_pdf", issued.pk).getvalue() == pdf

    page = press(desk, get(desk, "e_invoice_recipient", issued.pk), "Save", street="Platz 7")
    assert get(desk, "invoice_pdf", issued.pk).getvalue() != pdf
    earlier = f"{reverse('invoice_pdf', args=[issued.pk])}?before={EInvoiceDetails.objects.last().pk}"
    assert earlier in page.text
    assert desk.get(earlier).getvalue() == pdf


def test_staff_guests_and_programs_get_the_same_factur_x(issue, desk, api):
    move_to("AT")
    issued = issue(GERMAN_FIRM)
    pdf = get(desk, "invoice_pdf", issued.pk).getvalue()
    inside = attachments(pdf)["factur-x.xml"]
    assert api("get", f"invoices/{issued.pk}/pdf/").getvalue() == pdf
    assert api("get", f"invoices/{issued.pk}/xml/", {"standard": "factur-x"}).getvalue() == inside
    api("post", f"invoices/{issued.pk}/mail/", {"to": "a@example.com"})
    press(desk, get(desk, "mail_invoice", issued.pk), "Send", to="b@example.com")
    assert [bytes(mail.file) for mail in Mail.objects.all()] == [pdf, pdf]
    Guest.objects.update(email="ada@example.com")
    booking = open_link(Reservation.objects.get(), origin="http://testserver", language="en")
    assert get(desk, "site_invoice", "en", booking.token, issued.pk).getvalue() == pdf


def test_a_public_body_is_mailed_the_xrechnung(issue, desk):
    move_to("DE")
    issued = issue(PUBLIC_BODY)
    press(desk, get(desk, "mail_invoice", issued.pk), "Send")
    mail = Mail.objects.get()
    assert (mail.to, mail.file_name) == (PUBLIC_BODY.email, f"{issued.number}-xrechnung.xml")
    assert texts(bytes(mail.file), "BuyerReference") == [PUBLIC_BODY.reference]


def test_the_periods_zip_says_what_it_leaves_out(issue, desk, django_assert_max_num_queries):
    move_to("IT")
    lacking = issue(NAME_ONLY)
    for buyer in (ITALIAN_GUEST, ITALIAN_FIRM, FOREIGN_GUEST):
        issue(buyer)
    with django_assert_max_num_queries(10):
        page = get(desk, "e_invoices", show="lacking")
    assert [each.invoice for each in page.context["page"]] == [lacking]
    assert fields_of(page, "Download all 4 as a ZIP")["last"] == ["2025-06-30"]
    assert not FatturaPaFile.objects.exists()
    files = zip_of(desk)
    assert [name.split("/")[0] for name in sorted(files)] == [
        *["fatturapa"] * 3,
        "not-included.txt",
        *["pdf"] * 4,
    ]
    assert f"{lacking}, FatturaPA: It lacks the recipient's street" in files["not-included.txt"].decode()
    assert zip_of(desk) == files
    assert "ends before it begins" in get(desk, "e_invoices", first=day(1), last=day(0)).text


def test_a_period_with_too_many_invoices_is_refused(issue, desk, monkeypatch):
    move_to("IT")
    monkeypatch.setattr("compliance.e_invoices.forms.MOST_INVOICES", 1)
    issue(ITALIAN_GUEST)
    issue(ITALIAN_FIRM)
    page = desk.post(reverse("e_invoice_zip"), {"first": day(0), "last": day(0)}, follow=True)
    assert "Choose fewer days" in notes_on(page, "error")[0]
    assert not FatturaPaFile.objects.exists()


@pytest.mark.parametrize("country", ["IT", "DE"])
def test_the_demo_leaves_one_recipient_to_complete(issue, staff, country):
    move_to(country)
    invoices = [issue(buyer) for buyer in (NAME_ONLY, Buyer("Firma"), Buyer("Firma"))]
    make_e_invoices(Property.current(), staff["manager"])
    assert [e_invoice(each).main_state.is_wanting for each in invoices] == [False, False, True]


def test_a_german_zip_has_an_xrechnung_only_for_a_public_body(issue, desk):
    move_to("DE")
    issue(GERMAN_FIRM)
    public = issue(PUBLIC_BODY)
    files = zip_of(desk)
    assert [name for name in files if not name.startswith("pdf/")] == [
        f"xrechnung/{public.number}-xrechnung.xml"
    ]
    assert list(attachments(files[f"pdf/{public.number}.pdf"])) == ["factur-x.xml"]


def test_an_old_invoice_prints_as_it_did_and_its_credit_note_is_an_e_invoice(issue, desk):
    old = issue(Buyer("Reisen GmbH", "Kai 5\n20095 Hamburg", "DE", "DE136695976"))
    released = ZipFile(ROOT / "tests/released/33102a8.zip").read("billing.invoice.jsonl").splitlines()[0]
    content = next(value for value in json.loads(released) if isinstance(value, dict))
    addressed_to = {name: old.addressed_to[name] for name in Buyer._fields[:5]}
    Invoice.objects.update(particulars=None, content=content, addressed_to=addressed_to)
    old.refresh_from_db()
    move_to("DE")
    pdf = get(desk, "invoice_pdf", old.pk).getvalue()
    assert pdf == render_pdf(Document.of(old))
    # What that release drew. The file's own bytes also depend on the machine's compression library.
    drawn = b"".join(page.get_contents().get_data() for page in PdfReader(BytesIO(pdf)).pages)
    assert sha256(drawn).hexdigest() == "4a5e337edcd3328badae4686f025c73a12bd6820d6f032611e06af1511a76202"
    assert "it has no e-invoice" in get(desk, "e_invoice_xml", old.pk, "factur-x").text
    assert get(desk, "e_invoice_recipient", old.pk).status_code == 404

    note = xml(credit_invoice(invoice=old, reason="Mistake", user=None), Standard.FACTUR_X)
    assert texts(note, "IssuerAssignedID") == [old.number]
    assert texts(note, "BuyerTradeParty/SpecifiedTaxRegistration/ID") == ["DE136695976"]
