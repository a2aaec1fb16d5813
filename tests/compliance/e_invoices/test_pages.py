"""E-invoices as staff, guests and programs get them."""

import json
from datetime import timedelta
from decimal import Decimal as D
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction
from django.urls import reverse
from pypdf import PdfReader

from billing.bill import statement_of
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.missing_details import Standard
from billing.invoices.pdf import render_pdf
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.file_names import skip_forgotten_names
from compliance.e_invoices.files import invoice_pdf
from compliance.e_invoices.period_files import period_files
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile, FatturaPaSettings
from online.guest_links import open_link
from reservations.models import CityTax, Guest, Reservation
from resort.demo.e_invoices import make_e_invoices
from resort.workflows.check_out import check_out
from resort.workflows.privacy import erase_guest, export_guest
from resort_core.models import Mail, Property
from tests.api.conftest import api  # noqa: F401  (a fixture)
from tests.support.bills import arrive, folio_of, invoice, pay, pdf_text, post, set_tax
from tests.support.desk import pass_time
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
NAME_ONLY = Buyer("", country="IT").named("Mario", "Rossi")
ROME = {"street": "Via Verdi 2", "postcode": "00100", "town": "Roma", "tax_code": "rssmra80a01h501u"}


@pytest.fixture
def issue(books):
    set_tax("spa", 22)
    folio = folio_of(arrive())

    def issue(buyer, price=122, kind="spa"):
        post(folio, price, kind)
        return invoice(folio, buyer=buyer)

    return issue


@pytest.fixture
def desk(as_role):
    return as_role("front_desk")


def get(client, name, *args, **query):
    return client.get(reverse(name, args=args), query, follow=True)


def make(client, issued):
    return client.post(reverse("make_e_invoice", args=[issued.pk]), follow=True)


def attachments(pdf):
    return {name: data for name, [data] in PdfReader(BytesIO(pdf)).attachments.items()}


def zip_of(client):
    response = client.post(reverse("e_invoice_zip"), {"first": day(0), "last": day(0)})
    archive = ZipFile(BytesIO(response.getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_hotel_elsewhere_sees_nothing_of_e_invoices(issue, desk):
    issued = issue(GERMAN_FIRM)
    assert "e-invoice" not in get(desk, "invoice", issued.pk).text.lower()
    assert get(desk, "invoice_pdf", issued.pk).getvalue() == render_pdf(Document.of(issued))
    assert (get(desk, "e_invoices").status_code, make(desk, issued).status_code) == (404, 404)


def test_a_fatturapa_is_made_once_and_stays_the_same(issue, desk):
    move_to("IT")
    issued = issue(ITALIAN_FIRM, 100, "other")
    assert "not made yet" in get(desk, "e_invoice_xml", issued.pk, "fatturapa").text
    make(desk, issued)
    make(desk, issued)
    first = get(desk, "e_invoice_xml", issued.pk, "fatturapa")
    assert FatturaPaFile.objects.get().name in first["Content-Disposition"]
    data = first.getvalue()
    assert texts(data, "PECDestinatario") + texts(data, "NumeroREA") == ["pec@example.it", "123456"]
    BillingSettings.objects.update(legal_name="Another")
    FatturaPaSettings.objects.create(other_nature="N4")
    assert get(desk, "e_invoice_xml", issued.pk, "fatturapa").getvalue() == data
    assert get(desk, "e_invoice_xml", issued.pk, "xrechnung").status_code == 404


def test_a_recipient_is_completed_without_changing_the_invoice(issue, desk):
    move_to("IT")
    issued = issue(NAME_ONLY)
    before = list(Invoice.objects.values())
    [refused] = notes_on(make(desk, issued), "error")
    assert refused.endswith("It lacks the recipient's street, postcode, town and tax code.")
    page = get(desk, "e_invoice_recipient", issued.pk)
    assert "The name stays as it is printed" in press(desk, page, "Save", **ROME, surname="Bianchi").text
    assert press(desk, page, "Save", **ROME | {"tax_code": "RSSMRA80A01H501X"}).context["form"].errors
    assert not EInvoiceDetails.objects.exists()
    assert "is made" in notes_on(press(desk, page, "Save", **ROME), "success")[0]
    assert "done already" in press(desk, page, "Save", **ROME).text
    assert EInvoiceDetails.objects.get().user.username == "front_desk"
    assert list(Invoice.objects.values()) == before

    note = credit_invoice(invoice=issued, reason="Mistake", user=None)
    for each in (issued, note):
        found = texts(xml(each, Standard.FATTURAPA), "CessionarioCommittente/DatiAnagrafici/CodiceFiscale")
        assert found == ["RSSMRA80A01H501U"]
    assert texts(xml(note, Standard.FATTURAPA), "DatiFattureCollegate/IdDocumento") == [issued.number]


def test_a_refused_file_is_made_again_under_a_new_name(issue, desk):
    move_to("IT")
    issued = issue(ITALIAN_FIRM)
    refused = xml(issued, Standard.FATTURAPA)
    BillingSettings.objects.update(rea="BZ-654321")
    button = "Make it again under a new name"
    page = get(desk, "e_invoice_recipient", issued.pk)
    colleagues = get(desk, "e_invoice_recipient", issued.pk)
    press(desk, page, button, recipient_code="abc1234", renews_seller="on")
    press(desk, page, button, recipient_code="abc1234", renews_seller="on")
    assert "made again already" in notes_on(press(desk, colleagues, button), "error")[0]
    old, new = FatturaPaFile.objects.all()
    assert old.name != new.name
    data = xml(issued, Standard.FATTURAPA)
    found = [texts(data, name) for name in ("CodiceDestinatario", "PECDestinatario", "NumeroREA", "Numero")]
    assert found == [["ABC1234"], [], ["654321"], [issued.number]]
    assert get(desk, "fatturapa_file", old.pk).getvalue() == refused
    assert (
        "cannot be made"
        in press(
            desk,
            get(desk, "e_invoice_recipient", issued.pk),
            button,
            street="",
            postcode="",
            town="",
            province="",
        ).text
    )
    assert FatturaPaFile.objects.count() == 2


def test_restore_repeats_no_invoice_number_in_a_file_name(issue, clock):
    move_to("IT")
    invoices = [issue(ITALIAN_GUEST) for _ in range(3)]

    def names_made_and_forgotten():
        with transaction.atomic():
            period_files(hotel=Property.current(), first=day(0), last=day(0), user=None)
            names = [e_invoice(each).file.name for each in invoices]
            transaction.set_rollback(True)
        return names

    names = names_made_and_forgotten()
    # A copy of the database that is put back by hand relies on the clock alone.
    clock.now += timedelta(minutes=2)
    names += names_made_and_forgotten()
    skip_forgotten_names()
    names += names_made_and_forgotten()
    assert len(set(names)) == 9


@pytest.mark.parametrize(
    ("price", "settings", "is_due"),
    [
        ("77.47", {}, False),
        ("77.48", {}, True),
        ("77.48", {"declares_stamp_duty": False}, False),
        ("77.47", {"city_tax_counts_for_stamp_duty": True}, True),
    ],
)
def test_stamp_duty_is_due_above_its_threshold(clock, price, settings, is_due):
    move_to("IT")
    set_tax("lodging", 10)
    CityTax.objects.create(valid_from=day(-9), amount=D(2))
    FatturaPaSettings.objects.create(**settings)
    folio = folio_of(arrive())
    pass_time(clock, days=1)
    post(folio, price)
    issued = invoice(folio, buyer=FOREIGN_GUEST)
    printed = invoice_pdf(issued, Property.current())
    assert ("Imposta di bollo" in pdf_text(printed.data)) == is_due
    data = xml(issued, Standard.FATTURAPA)
    # Once the file is made, the PDF follows that.
    FatturaPaSettings.objects.update(declares_stamp_duty=not is_due, city_tax_counts_for_stamp_duty=True)
    assert invoice_pdf(issued, Property.current()) == printed
    assert texts(data, "BolloVirtuale") == ["SI"] * is_due
    assert texts(data, "DatiRiepilogo/Natura") == ["N1", "N2.2"]
    assert texts(data, "CodiceDestinatario") + texts(data, "Cognome") == ["XXXXXXX", "Zólc"]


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


def test_staff_guests_and_programs_get_the_same_factur_x(issue, desk, api):  # noqa: F811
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


def test_the_api_makes_a_fatturapa_or_says_what_is_lacking(issue, api):  # noqa: F811
    move_to("IT")
    lacking = api("post", f"invoices/{issue(NAME_ONLY).pk}/e-invoice/")
    assert (lacking.status_code, "tax code" in lacking.json()["error"]["message"]) == (409, True)
    address = f"invoices/{issue(ITALIAN_GUEST).pk}/"
    assert api("get", f"{address}xml/", {"standard": "fatturapa"}).status_code == 409
    assert api("post", f"{address}e-invoice/").status_code == 200
    found = api("get", f"{address}xml/", {"standard": "fatturapa"}).getvalue()
    assert found == FatturaPaFile.objects.get().xml.encode()
    statuses = [api("get", f"{address}xml/", {"standard": each}).status_code for each in ("xrechnung", "ubl")]
    assert statuses == [409, 400]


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


def test_completed_details_and_files_are_exported_and_outlive_erasure(desk):
    move_to("IT")
    stay = arrive(nights=0, name="Mario Rossi")
    folio = folio_of(stay)
    post(folio, 10)
    pay(folio, statement_of(folio_of(stay), Property.current()).final_balance)
    [issued] = check_out(stay=stay, user=None, invoice=True)
    press(desk, get(desk, "e_invoice_recipient", issued.pk), "Save", **ROME, country="IT")
    data = xml(issued, Standard.FATTURAPA)
    guest = stay.reservation.guest
    exported = json.loads(ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json"))
    assert exported["e-invoice-details"][0]["buyer"]["street"] == "Via Verdi 2"
    assert exported["fatturapa-files"][0]["xml"] == data.decode()
    erase_guest(guest=guest, user=None)
    assert (xml(issued, Standard.FATTURAPA), e_invoice(issued).buyer.town) == (data, "Roma")
