"""Making a FatturaPA, completing it and making it again."""

import json
from datetime import timedelta
from decimal import Decimal as D
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction

from billing.bill import statement_of
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.missing_details import Standard
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.file_names import skip_forgotten_names
from compliance.e_invoices.files import invoice_pdf
from compliance.e_invoices.period_files import period_files
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile, FatturaPaSettings
from reservations.models import CityTax
from resort.workflows.check_out import check_out
from resort.workflows.privacy import erase_guest, export_guest
from resort_core.models import Property
from tests.support.bills import arrive, folio_of, invoice, pay, pdf_text, post, set_tax
from tests.support.desk import pass_time
from tests.support.e_invoice_pages import NAME_ONLY, ROME, get, make
from tests.support.e_invoices import (
    FOREIGN_GUEST,
    ITALIAN_FIRM,
    ITALIAN_GUEST,
    e_invoice,
    move_to,
    texts,
    xml,
)
from tests.support.files import day
from tests.support.forms import notes_on, press

pytestmark = pytest.mark.usefixtures("books")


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


def test_the_api_makes_a_fatturapa_or_says_what_is_lacking(issue, api):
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


def test_the_credit_note_of_an_old_invoice_to_a_guest_asks_for_no_vat_number(issue):
    move_to("IT")
    issue(ITALIAN_GUEST)
    stored = {"name": "Mario Rossi", "address": ITALIAN_GUEST.address, "country": "IT"}
    Invoice.objects.update(particulars=None, addressed_to=stored)
    note = credit_invoice(invoice=Invoice.objects.get(), reason="Wrong", user=None)
    assert e_invoice(note).main_state.gaps.buyer == ["tax_code"]
