"""The seller's and the buyer's details, from the settings and the profiles to the invoice."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from billing.forms.recipient import PartyForm
from billing.invoices.credit_notes import credit_invoice
from billing.invoices.missing_details import Standard, missing_details
from billing.invoices.particulars import Particulars
from billing.invoices.party import InvoiceParty, seller_lines, seller_of
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Folio, Invoice, Payment
from reservations.models import Company, Guest, Occupant
from reservations.profile_merge import merge
from resort.demo.companies import give_companies_invoice_details
from resort.workflows.privacy import erase_guest, export_guest
from resort_core.models import Property
from tests.support.bills import arrive, company, folio_of, invoice, pay, post
from tests.support.forms import fields_of, notes_on, press

pytestmark = pytest.mark.usefixtures("books")
ISSUE = "Issue the invoice"
VAT = "IT00743110157"
CODE = "RCCMNL83S18D969H"
ROMA = {"street": "Via Roma 1", "postcode": "39100", "town": "Bolzano", "province": "bz"}


def move_to(country):
    Property.objects.update(country=country)
    address = {"IT": "Via Alta 2, 39012 Merano (BZ)", "DE": "Weg 2\n80331 München", "AT": "Weg 2\n6020 Igls"}
    BillingSettings.objects.update(address=address[country], tax_number=VAT)


def billed(firm=None):
    folio = folio_of(arrive())
    post(folio, 80)
    Folio.objects.update(company=firm)
    return Folio.objects.get()


def issue_page(client, folio):
    return client.get(f"/billing/folios/{folio.pk}/invoice/")


def errors_of(page):
    return {name: errors[0] for name, errors in page.context["form"].errors.items()}


def test_a_hotel_elsewhere_keeps_its_forms_and_its_printed_lines(as_role):
    client = as_role("manager")
    folio = billed(company(tax_number=VAT))
    for address in ("/settings/invoices/", "/companies/new/", f"/billing/folios/{folio.pk}/invoice/"):
        asked = client.get(address).context["form"].fields.keys()
        assert {"address", "tax_number"} <= asked
        assert not {"street", "vat_number", "tax_code", "iban", "rea", "advances_are_taxed", "keep"} & asked
    assert invoice(folio).content["buyer"] == ["Firm Ltd", f"Tax number {VAT}"]


def test_an_italian_seller_is_set_up_and_printed_as_the_xml_has_it(as_role):
    move_to("IT")
    client = as_role("manager")
    page = client.get("/settings/invoices/")
    wrong = press(client, page, "Save", vat_number="123", iban="IT00", bic="X", rea="12", postcode="390")
    assert errors_of(wrong).keys() == {"vat_number", "iban", "bic", "rea", "postcode"}
    typed = {"iban": "de89 3704 0044 0532 0130 00", "bic": "coba de ff", "rea": "bz 123456"}
    other = "Bank, IBAN AT85 1200 0000 0000 0001"
    assert errors_of(press(client, page, "Save", **typed, bank_details=other)).keys() == {"bank_details"}

    press(
        client, page, "Save", **typed, **ROMA, bank_details="Bank", share_capital="10.000", shareholders="SU"
    )
    settings = BillingSettings.current()
    assert (settings.iban, settings.bic) == ("DE89370400440532013000", "COBADEFF")
    seller = seller_of(settings, Property.current())
    assert (seller.street, seller.province, seller.vat_number) == ("Via Roma 1", "BZ", VAT)
    assert (seller.tax_regime, seller.rea_office, seller.rea_number) == ("RF01", "BZ", "123456")
    assert seller_lines(settings, Property.current())[1:] == [
        "Via Roma 1",
        "39100 Bolzano (BZ)",
        f"VAT number {VAT}",
        "REA BZ-123456",
        "Capitale sociale 10,000.00\xa0EUR",
        "Socio unico",
    ]


@pytest.mark.parametrize(("country", "is_ticked"), [("IT", False), ("AT", True), ("DE", True)])
def test_advances_start_taxed_by_country_until_the_form_is_saved(as_role, country, is_ticked):
    move_to(country)
    client = as_role("manager")
    assert "advances_are_taxed" not in fields_of(client.get("/settings/invoices/"), "Save")
    BillingSettings.objects.all().delete()
    page = client.get("/settings/invoices/")
    assert ("advances_are_taxed" in fields_of(page, "Save")) == is_ticked
    assert ("rea" in page.context["form"].fields) == (country == "IT")


def test_editing_a_profile_leaves_its_free_texts_to_the_letter(as_role):
    move_to("IT")
    address = "c/o Bar Sport\nVia Roma 1,  I-39100 Bolzano"
    firm = company(address=address, tax_number="ask Maria")
    client = as_role("manager")
    page = client.get(f"/companies/{firm.pk}/edit/")
    press(client, page, "Save", phone="123", street="c/o Bar Sport\r\nVia Roma 1")
    firm.refresh_from_db()
    assert (firm.phone, firm.address, firm.tax_number) == ("123", address, "ask Maria")

    press(client, client.get(f"/companies/{firm.pk}/edit/"), "Save", province="bz", vat_number="0074311 0157")
    firm.refresh_from_db()
    assert firm.address == "c/o Bar Sport\nVia Roma 1\n39100 Bolzano (BZ)"
    assert (firm.country, firm.tax_number) == ("IT", VAT)


def test_a_tax_code_that_was_stored_as_the_tax_number_survives_a_vat_number(as_role):
    move_to("IT")
    firm = company(country="IT", tax_number=CODE)
    client = as_role("manager")
    press(client, client.get(f"/companies/{firm.pk}/edit/"), "Save", vat_number=VAT)
    assert Company.objects.values_list("tax_number", "tax_code").get() == (VAT, CODE)


def test_a_guests_address_and_names_come_from_their_registration():
    move_to("IT")
    folio = billed()
    place = {"street": "Via Roma 1", "postcode": "76123", "town": "Andria (BT)", "country": "IT"}
    stay = folio.reservation.stays.get()
    Occupant.objects.all().delete()
    Occupant.objects.create(stay=stay, given_names="Bob", surname="Other", street="Elsewhere 1")
    Occupant.objects.create(stay=stay, given_names="Ada Maria", surname="Example", **place)
    party = Buyer.of(folio, BillingSettings.current()).party()
    assert (party.name, party.surname, party.town, party.province) == (
        "Ada Maria Example",
        "Example",
        "Andria",
        "BT",
    )
    assert missing_details(party, Standard.FATTURAPA) == ["tax_code"]

    Guest.objects.update(address="Weg 1\n6020 Igls", country="AT")
    party = Buyer.of(Folio.objects.get(), BillingSettings.current()).party()
    assert (party.street, party.country) == ("Weg 1", "AT")
    assert missing_details(party, Standard.FATTURAPA) == []


def test_the_issue_page_asks_first_and_keeps_corrections(as_role):
    move_to("IT")
    client = as_role("front_desk")
    page = issue_page(client, billed())
    asked = press(client, page, ISSUE, **ROMA, country="IT", keep="on")
    assert "the recipient's tax code" in notes_on(asked, "warning")[-1]
    assert (Invoice.objects.count(), Guest.objects.get().address) == (0, "")
    assert errors_of(press(client, asked, ISSUE, tax_code="RCC")).keys() == {"tax_code"}

    # The VAT number is hidden for a private person.
    for _ in range(2):
        press(client, asked, ISSUE, tax_code=CODE.lower(), vat_number="left over")
    printed = ["Ada Example", "Via Roma 1", "39100 Bolzano (BZ)", "Italy", f"Tax code {CODE}"]
    assert Invoice.objects.get().content["buyer"] == printed
    assert Guest.objects.values_list("address", "tax_code").get() == ("Via Roma 1\n39100 Bolzano (BZ)", CODE)


def test_an_invoice_to_a_guests_business_leaves_the_profile_alone(as_role):
    move_to("IT")
    client = as_role("front_desk")
    typed = {"kind": "business", "name": "Studio", "country": "IT", "vat_number": VAT, "keep": "on"}
    press(client, issue_page(client, billed()), ISSUE, **ROMA, **typed, recipient_code="abc1234")
    party = Buyer.on_invoice(Invoice.objects.get()).party()
    assert (party.is_business, party.vat_number, party.recipient_code) == (True, VAT, "ABC1234")
    assert Guest.objects.values_list("name", "address").get() == ("Ada Example", "")


def test_keeping_another_name_says_that_it_renames_the_profile(as_role):
    move_to("AT")
    client = as_role("front_desk")
    asked = press(client, issue_page(client, billed(company())), ISSUE, name="Firm GmbH", keep="on")
    assert "Firm Ltd is renamed to Firm GmbH" in notes_on(asked, "warning")[-1]
    press(client, asked, ISSUE)
    assert Company.objects.get().name == Invoice.objects.get().buyer == "Firm GmbH"


@pytest.mark.parametrize(
    ("hotel_in", "firm_in", "is_asked"),
    [("DE", "DE", True), ("DE", "AT", False), ("DE", None, False), ("AT", "AT", False), ("IT", "DE", True)],
)
def test_only_a_compulsory_e_invoice_is_asked_about(as_role, hotel_in, firm_in, is_asked):
    move_to(hotel_in)
    client = as_role("front_desk")
    page = press(client, issue_page(client, billed(firm_in and company(country=firm_in))), ISSUE)
    assert Invoice.objects.exists() != is_asked
    if is_asked:
        press(client, page, ISSUE)
        assert Invoice.objects.exists()


def test_a_deposit_invoice_asks_the_same(as_role):
    move_to("IT")
    folio = folio_of(arrive())
    pay(folio, 50)
    client = as_role("manager")
    asked = press(
        client, client.get(reverse("invoice_deposit", args=[folio.pk])), ISSUE, **ROMA, country="IT"
    )
    assert "the recipient's tax code" in notes_on(asked, "warning")[-1]
    press(client, asked, ISSUE, tax_code=CODE)
    particulars = Particulars.of(Invoice.objects.get())
    assert (particulars.total, particulars.buyer.tax_code, particulars.seller.town) == (50, CODE, "Merano")


def test_check_out_says_what_is_lacking_and_leads_there_and_back(as_role):
    move_to("IT")
    stay = billed().reservation.stays.get()
    client = as_role("front_desk")
    page = client.get(f"/reservations/stays/{stay.pk}/check-out/")
    assert "needs their street, town and country" in notes_on(page, "warning")[-1]
    link = page.text.partition('">Add the details')[0].rpartition('"')[2]
    page = press(client, client.get(link), "Save", **ROMA, country="IT")
    assert "needs their tax code" in notes_on(page, "warning")[-1]

    folio = Folio.objects.get()
    done = press(
        client, page, "Check out", shown="", **{f"by_{folio.pk}": "cash", f"till_{folio.pk}": "0042-7"}
    )
    assert f"{Invoice.objects.get().number} needs the recipient&#x27;s tax code" in done.text
    assert Payment.objects.get().till_receipt == "0042-7"


@pytest.mark.parametrize(("tax_number", "kind"), [("", "private"), ("007431 10157", "business")])
def test_reissue_keeps_recipient_that_the_first_release_stored(as_role, tax_number, kind):
    folio = billed()
    stored = {"name": "Anna Rossi", "address": "Via Roma 1, 39100 Bolzano", "country": "IT"}
    stored |= {"tax_number": tax_number, "language": "en"}
    wrong = invoice(folio, buyer=Buyer(**stored))
    Invoice.objects.update(addressed_to=stored)
    credit_invoice(invoice=wrong, reopen=True, reason="Wrong date", user=None)
    move_to("IT")
    offered = fields_of(issue_page(as_role("bookkeeper"), folio), ISSUE)
    assert (offered["kind"], offered["name"], offered["town"]) == ([kind], ["Anna Rossi"], ["Bolzano"])
    again = invoice(folio)
    assert again.content["buyer"] == wrong.content["buyer"]
    assert Buyer.on_invoice(again).party().vat_number == (tax_number and VAT)


def test_the_party_form_completes_a_party():
    move_to("DE")
    party = InvoiceParty(name="Amt", street="Weg 1", postcode="80331", town="München", country="DE")
    assert missing_details(party, Standard.XRECHNUNG) == ["email", "reference"]
    shown = PartyForm(None, party=party, hotel=Property.current())
    sent = {field.name: field.value() for field in shown} | {"email": "a@b.test", "reference": "991-03730-19"}
    form = PartyForm(sent, party=party, hotel=Property.current())
    assert form.is_valid()
    assert (form.party().town, missing_details(form.party(), Standard.XRECHNUNG)) == ("München", [])


def test_merging_export_and_erasure_cover_the_details():
    keep = Guest.objects.create(name="Anna De Luca", search_name="anna de luca")
    drop = Guest.objects.create(name="Anna De Luca", surname="De Luca", tax_code=CODE, pec="a@pec.test")
    merge(keep=keep, drop=drop, user=None)
    profile = json.loads(ZipFile(BytesIO(export_guest(guest=keep, user=None))).read("guest.json"))["profile"]
    assert (profile["surname"], profile["tax_code"], profile["pec"]) == ("De Luca", CODE, "a@pec.test")
    erase_guest(guest=keep, user=None)
    assert not Guest.objects.filter(tax_code=CODE).exists()


@pytest.mark.parametrize("country", ["IT", "AT", "DE"])
def test_the_demos_companies_lack_nothing(country):
    move_to(country)
    firms = [company(kind, kind=kind) for kind in Company.Kind.values]
    give_companies_invoice_details(None)
    for firm in firms:
        party = Buyer.in_profile(Folio(company_id=firm.pk), BillingSettings.current()).party()
        assert party.vat_number
        assert missing_details(party, Standard.FATTURAPA) == []


@pytest.mark.parametrize(("postcode", "town"), [("", ""), ("20100", "Milano")])
def test_an_occupants_town_is_never_taken_for_the_street(postcode, town):
    move_to("IT")
    stay = arrive()
    lives = {"postcode": postcode, "town": "Milano (MI)", "country": "IT"}
    Occupant.objects.create(stay=stay, guest=stay.reservation.guest, **lives)
    party = Buyer.in_profile(folio_of(stay), BillingSettings.current()).party()
    assert (party.street, party.town, party.country) == ("", town, "IT")
