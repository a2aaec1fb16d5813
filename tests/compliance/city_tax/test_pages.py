"""The pages of the city tax return, its reasons and its setting."""

import csv
import re
from dataclasses import replace
from importlib import import_module
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.urls import reverse

from reservations.models import CityTax, CityTaxExemption
from resort.demo.city_tax import add_city_tax_exemptions
from resort.workflows.privacy.erasure import erase_guest
from resort.workflows.privacy.export import export_guest
from resort_core.models import Property
from tests.support.bills import arrive, folio_of, ids, set_tax, standing
from tests.support.city_tax import DRIVER, RESIDENT, enter, levy, reason, returned
from tests.support.desk import pass_time, quote_of, see_off, sell, stay_request
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press
from tests.support.occupants import ADA, BEN, in_country

pytestmark = pytest.mark.usefixtures("books")
RETURN = "/authorities/city-tax/"
REASONS = "/authorities/city-tax/reasons/"
NEW_CITY_TAX = "/settings/city-tax/new/"


@pytest.fixture
def manager(as_role):
    return as_role("manager")


def rows_in(response):
    return list(csv.reader(StringIO(response.content.decode("utf-8-sig"))))


def names():
    return list(CityTaxExemption.objects.filter(is_active=True).values_list("name", flat=True))


def test_the_return_and_its_stays_are_shown_and_exported(as_role, clock):
    levy(2)
    stay = arrive(2, name="=Ada Example")
    enter(stay, ADA, replace(BEN, exemption_id=reason(DRIVER)))
    pass_time(clock, days=2)
    desk = as_role("front_desk")

    page = desk.get(RETURN)
    assert f"Exempt: {DRIVER}" in page.text
    assert "up to Wed 11 Jun 2025" in notes_on(page, "warning")[0]
    assert rows_in(desk.get(RETURN, {"format": "csv"}))[1:] == [
        ["Taxed: €2.00 a night", "1", "2", "4.00"],
        [f"Exempt: {DRIVER}", "1", "2", ""],
        ["Total", "2", "4", "4.00"],
    ]
    listed = rows_in(desk.get(RETURN, {"format": "csv", "show": "stays"}))[1]
    assert listed[1:] == [
        "'=Ada Example",
        "2025-06-10",
        "2025-06-12",
        "2",
        "4",
        "2",
        "2",
        f"{DRIVER}: 2",
        "4.00",
    ]
    assert desk.get(RETURN, {"format": "xlsx"}).content.startswith(b"PK")
    assert "at most one year" in desk.get(RETURN, {"first": "2024-01-01", "last": "2025-01-01"}).text
    last_year = desk.get(RETURN, {"first": "2024-01-01", "last": "2024-12-31"}).text
    assert re.search(r'last=2024-12-31"\s+aria-current="true">\s*Last year', last_year)
    assert desk.get(REASONS).status_code == 403


def test_a_manager_keeps_the_list_of_reasons(manager):
    in_country("AT")
    page = press(manager, manager.get(REASONS), "Add the usual reasons")
    first, second, *_ = CityTaxExemption.objects.all()
    other_tab = manager.get(REASONS)

    sent = fields_of(page, "Save") | {f"name_{first.pk}": "Busfahrer", "new": "Pilgrim"}
    del sent[f"is_active_{second.pk}"]
    assert notes_on(manager.post(REASONS, sent, follow=True), "success")
    assert "done already" in manager.post(REASONS, sent, follow=True).text
    # The older page undoes none of that.
    press(manager, other_tab, "Save", new="Musician")
    assert (names()[0], names()[-2:], second.name in names()) == ("Busfahrer", ["Pilgrim", "Musician"], False)

    assert "in the list already" in press(manager, manager.get(REASONS), "Save", new="pilgrim").text


def test_exempting_on_the_bill_takes_a_reason_from_the_list(as_role, clock):
    levy(2)
    stay = arrive(2)
    pass_time(clock, days=2)
    manager = as_role("manager")
    address = reverse("folio_action", args=[folio_of(stay).pk, "exempt"])
    form = manager.post(address, {"lines": ids(standing(kind="city_tax"))})
    assert "is required" in press(manager, form, "Exempt").text
    bill = press(manager, form, "Exempt", exemption_id=reason(RESIDENT), reason="Showed her card")
    assert f"{RESIDENT}: Showed her card" in bill.text
    assert returned()[f"Exempt: {RESIDENT}"] == [1, 2, ""]


def test_the_setting_holds_from_its_date_and_reaches_booked_stays(manager):
    in_country("DE")
    set_tax("lodging", 7)
    stay = sell(stay_request(0, 2))
    for since, taxed in ((0, {}), (1, {"is_taxed": "on"})):
        asked = press(
            manager, manager.get(NEW_CITY_TAX), "Save", valid_from=day(since), amount="2.50", **taxed
        )
        listed = press(manager, asked, "Save anyway")
    assert "€0.35 more" in asked.text
    assert "Part of the taxed price" in listed.text
    lines = [(str(line.amount.normalize()), line.tax.percent) for line in quote_of(stay).lines]
    assert lines[1:] == [("5", 0), ("5.35", 7)]
    assert "Business trip" in names()


def test_a_hotel_elsewhere_sees_none_of_it(manager):
    assert [manager.get(address).status_code for address in (RETURN, REASONS)] == [404, 404]
    form = manager.get(NEW_CITY_TAX)
    listed = press(manager, form, "Save", valid_from=day(0), amount=2, is_taxed="on")
    assert "taxed price" not in form.text + listed.text
    assert (CityTax.objects.get().is_taxed, names()) == (False, [])


def test_a_guests_export_has_their_reason_and_erasing_them_leaves_the_return(clock):
    levy(2)
    stay = arrive(2)
    enter(stay, replace(ADA, exemption_id=reason(RESIDENT)), BEN)
    pass_time(clock, days=2)
    see_off(stay=stay)
    before = returned()
    guest = stay.reservation.guest
    assert RESIDENT.encode() in ZipFile(BytesIO(export_guest(guest=guest, user=None))).read("guest.json")
    erase_guest(guest=guest, user=None)
    pass_time(clock, days=1)
    assert returned() == before


def test_an_upgraded_hotel_that_charges_city_tax_gets_the_usual_reasons():
    migration = import_module("compliance.migrations.0002_duties_of_a_running_hotel")
    in_country("IT")
    CityTax.objects.create(valid_from=day(0), amount=2)
    migration.add_usual_reasons(apps, None)
    assert DRIVER in names()


def test_the_demo_has_guests_who_are_exempt_in_person_and_on_the_bill(staff, clock):
    levy(2)
    for _ in range(4):
        arrive(2)
    pass_time(clock, days=1)
    add_city_tax_exemptions(Property.current(), staff["manager"])
    assert [cells[1] for name, cells in returned().items() if name.startswith("Exempt")] == [1, 1, 1, 1]
