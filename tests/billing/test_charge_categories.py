"""A hotel's own charge categories: their rates, and their way to bills, invoices and the books."""

from decimal import Decimal as D

import pytest

from billing.discounts import give_discount
from billing.invoices.document import Document
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Line
from online.translations import own_texts, save_translations
from reservations.models import ChargeCategory, Extra, TaxRate
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import accounts, arrive, folio_of, invoice, post, report, set_tax
from tests.support.desk import pass_time
from tests.support.files import day
from tests.support.forms import notes_on, press


@pytest.fixture
def manager(books, as_role):
    Property.objects.update(country="DE")
    set_tax("other", 7)
    return as_role("manager")


@pytest.fixture
def parking(manager):
    press(manager, manager.get("/settings/categories/new/"), "Save", name="Parking", percent="19")
    return ChargeCategory.objects.get()


def add_garage(client, category):
    page = client.get("/settings/extras/new/")
    press(client, page, "Save", name="Garage", price="11.90", basis="night", kind=category.key)
    return Extra.objects.get()


def test_a_category_has_its_own_rate_row_and_account(manager, parking):
    assert "19% from 1 Jan 2025" in manager.get("/settings/categories/").text
    folio = folio_of(arrive())
    form = manager.get(f"/billing/folios/{folio.pk}/charge/")
    assert "Parking" in press(manager, form, "Post", what=parking.key, price="238").text
    give_discount(folio=folio, line_ids=[Line.objects.get().pk], amount=D(119), reason="r", user=None)
    post(folio, 107)
    assert (accounts()[f"revenue:{parking.key}"], accounts()["tax:19"], accounts()["tax:7"]) == (
        -100,
        -19,
        -7,
    )
    revenue = report("revenue", 0, 0)
    assert (revenue["Parking"]["Net"], revenue["Other"]["Net"]) == (100, 100)
    assert report("journal", 0, 0, "account")["Revenue: Parking"]["Credit"] == 100


def test_an_invoice_names_it_in_the_buyers_language(parking):
    assert "Parking" in own_texts(Property.current()).values()
    save_translations(language="de", texts={"Parking": "Parkplatz"}, user=None)
    folio = folio_of(arrive())
    post(folio, 119, category=parking, text="P2")
    buyer = Buyer.of(folio, BillingSettings.current())._replace(language="de")
    assert "Parkplatz, P2" in str(Document.of(invoice(folio, buyer=buyer)).sections)


def test_a_booked_extra_follows_its_categorys_rate_of_the_night(manager, parking, clock):
    garage = add_garage(manager, parking)
    arrive(extra_ids=(garage.pk,))
    new_rate = {"kind": parking.key, "percent": "10", "valid_from": day(1)}
    asked = press(manager, manager.get("/settings/taxes/new/"), "Save", **new_rate)
    assert "It reaches 1 booked stay" in asked.text
    press(manager, asked, "Save anyway")
    twice = press(manager, manager.get("/settings/taxes/new/"), "Save", **new_rate)
    assert "already exists" in twice.text
    pass_time(clock, days=2)
    posted = Line.objects.filter(category=parking).order_by("date")
    assert [(line.text, line.tax_percent) for line in posted] == [("Garage", 19), ("Garage", 10)]


def test_a_used_category_is_retired_and_an_unused_one_deleted(manager, parking):
    folio = folio_of(arrive())
    post(folio, 10, category=parking)
    press(manager, manager.get(f"/settings/categories/{parking.pk}/delete/"), "Take it off sale")
    assert "Parking" not in manager.get(f"/billing/folios/{folio.pk}/charge/").text
    with pytest.raises(Refusal, match="off sale"):
        post(folio, 10, category=parking)
    assert "Parking" in report("revenue", 0, 0)

    press(manager, manager.get("/settings/categories/new/"), "Save", name="Mistake", percent="0")
    mistake = ChargeCategory.objects.get(name="Mistake")
    done = press(manager, manager.get(f"/settings/categories/{mistake.pk}/delete/"), "Delete")
    assert notes_on(done, "success") == ["Mistake is deleted."]


def test_a_category_stays_while_a_booking_may_name_it(manager, parking, clock):
    garage = add_garage(manager, parking)
    arrive(extra_ids=(garage.pk,))
    press(manager, manager.get(f"/settings/extras/{garage.pk}/"), "Save", kind="spa")
    assert Extra.objects.get().category is None
    press(manager, manager.get(f"/settings/categories/{parking.pk}/delete/"), "Take it off sale")
    pass_time(clock, days=1)
    assert Line.objects.get(category=parking).tax_percent == 19


def test_a_category_without_a_rate_is_not_posted_free_of_tax(parking):
    TaxRate.objects.get(category=parking).delete()
    with pytest.raises(Refusal, match="no tax rate for today"):
        post(folio_of(arrive()), 10, category=parking)


def test_a_hotel_elsewhere_sees_no_categories(books, as_role):
    client = as_role("manager")
    assert client.get("/settings/categories/").status_code == 404
    assert "categor" not in client.get("/settings/").text + client.get("/settings/extras/new/").text


@pytest.mark.parametrize("name", ["parking", "Spa"])
def test_two_rows_of_a_report_cannot_get_one_name(manager, parking, name):
    page = press(manager, manager.get("/settings/categories/new/"), "Save", name=name, percent="7")
    assert "with this name" in page.text
    assert TaxRate.objects.exclude(category=None).count() == 1
