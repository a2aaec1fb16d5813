"""An Italian hotel's paperwork for one family, from their phone to the accountant."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.test_billing import follow, press
from tests.browser.test_clerks_day import go, sign_in
from tests.support.e_invoice_validators import fatturapa_findings
from tests.support.e_invoices import texts
from tests.support.files import public_format

pytestmark = pytest.mark.own_database

PREPARE = """
from datetime import timedelta
from decimal import Decimal
from billing.models import BillingSettings
from online.guest_links import open_link
from reservations import models
from reservations.pricing.stay_request import StayRequest
from reservations.sales.new_reservation import book
from resort.demo.seller import install_invoice_settings
from resort_core.models import Property

Property.objects.update(country="IT")
hotel = Property.current()
today = hotel.business_date
install_invoice_settings(hotel)
BillingSettings.objects.update(advances_are_taxed=True)
models.TaxRate.objects.create(kind="lodging", percent=10, valid_from=today)
models.CityTax.objects.create(valid_from=today, amount=Decimal(2), exempt_under=14)
stay_request = StayRequest(
    room_type_id=models.RoomType.objects.get().pk, plan_id=models.RatePlan.objects.get().pk,
    arrival=today, departure=today + timedelta(1), nightly_price=Decimal(1100), adults=1, child_ages=(8,),
)
guest = models.Guest(name="Ada Müller", email="ada@example.com", country="DE")
book(reservation=models.Reservation(), guest=guest, stay_requests=[stay_request], user=None)
booking = open_link(models.Reservation.objects.get(), origin="", language="en")
print(booking.get_absolute_url(), today.year)
"""


def download(page, link):
    with page.expect_download() as started:
        link.click()
    return started.value.suggested_filename, Path(started.value.path())


def register_on_the_phone(page, address, year):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address)
    follow(page, "Registration details")
    mother, child = page.locator(".person").all()
    for person, name, born_on in ((mother, "Ada", "1984-03-09"), (child, "Lena", f"{year - 9}-12-31")):
        person.get_by_label("Given names").fill(name)
        person.get_by_label("Surname").fill("Müller")
        person.get_by_label("Sex").select_option("F")
        person.get_by_label("Date of birth").fill(born_on)
        person.get_by_label("Nationality").select_option("DE")
        person.get_by_label("Country of birth").select_option("DE")
    mother.get_by_label("Street").fill("Musterweg 1")
    mother.get_by_label("Postcode").fill("80331")
    mother.get_by_label("Town", exact=True).fill("München")
    mother.get_by_label("Country of residence").select_option("DE")
    mother.get_by_label("Kind of document").select_option("passport")
    mother.get_by_label("card number").fill("C01X00T47")
    mother.get_by_label("Country of issue").select_option("DE")
    press(page, "Save")
    expect(page.get_by_text("Still needed")).to_have_count(0)
    page.set_viewport_size({"width": 1440, "height": 900})


def test_from_the_pre_arrival_form_to_the_month_end_bundle(installation, page):
    tables = sorted(public_format("alloggiati/tables").iterdir())
    installation.set_up()
    link, year = installation.python(PREPARE).split()
    with installation.web() as url:
        register_on_the_phone(page, url + link, int(year))

        sign_in(page, url, "boss")
        go(page, "Authorities")
        follow(page, "Code tables")
        page.locator("input[type=file]").set_input_files(tables)
        page.get_by_role("button", name="Load").click()
        expect(page.get_by_role("status").first).to_be_visible()

        page.goto(f"{url}/billing/reservations/1/")
        follow(page, "Take a payment")
        page.get_by_label("Amount").fill("330")
        page.get_by_label("Bank transfer").check()
        press(page, "Record the payment")
        expect(page.get_by_role("link", name="Deposit invoice INV")).to_be_visible()

        go(page, "Dashboard")
        press(page, "Check in")
        go(page, "Authorities")
        press(page, "Make the file")
        _, police_file = download(page, page.get_by_role("link", name="Download the file"))
        head, member = police_file.read_bytes().decode().split("\r\n")
        assert [(len(line), line[:2], line[14:94].split()) for line in (head, member)] == [
            (168, "17", ["MUELLER", "ADA"]),
            (168, "19", ["MUELLER", "LENA"]),
        ]
        assert head[134:159].strip() == "PASORC01X00T47"

        go(page, "Night audit")
        for box in page.get_by_label("Close it early").all():
            box.check()
        press(page, "Run the night audit now")
        go(page, "Dashboard")
        press(page, "Check out")
        page.get_by_label("Settle by").select_option("card")
        press(page, "Check out")
        go(page, "Billing")
        follow(page, "E-invoices")
        page.get_by_role("link", name="-00002").first.click()
        press(page, "Make the e-invoice")
        name, path = download(page, page.get_by_role("link", name=".xml").first)
        e_invoice = path.read_bytes()
        assert fatturapa_findings(name, e_invoice) == []
        assert texts(e_invoice, "ImportoTotaleDocumento") == ["772.00"]
        assert texts(e_invoice, "Imposta") == ["0.00", "70.00"]
        assert "Musterweg 1" in texts(e_invoice, "Indirizzo")

        go(page, "Accountant")
        page.get_by_role("table").get_by_role("link").first.click()
        page.get_by_role("button", name="bundle").click()
        _, bundle = download(page, page.get_by_role("link", name="Download"))
        with ZipFile(bundle) as files:
            by_name = {Path(member).name: files.read(member) for member in files.namelist()}
        assert {"cover-sheet.pdf", "journal.csv", "city-tax-return.xlsx", "deposits-held.xlsx"} <= set(
            by_name
        )
        assert by_name[name] == e_invoice
