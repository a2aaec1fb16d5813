import pytest

from reservations.catalogue import catalogue_of
from reservations.inventory.rooms import TypeAndRooms
from reservations.pricing.tax_of_the_night import tax_on
from resort.workflows.first_setup import set_up
from resort_core.duties import Duty
from resort_core.models import Property
from tests.support.bills import set_tax
from tests.support.installation import PASSWORD

PAGE = "/settings/legal-duties/"


@pytest.mark.parametrize(
    ("country", "has", "lacks"),
    [
        ("IT", {Duty.POLICE_FILE, Duty.FATTURAPA}, {Duty.REGISTRATION_FORM, Duty.FACTUR_X, Duty.DATEV}),
        ("AT", {Duty.REGISTRATION_FORM, Duty.FACTUR_X}, {Duty.POLICE_FILE, Duty.ROSS1000}),
        ("DE", {Duty.REGISTRATION_FORM, Duty.DATEV}, {Duty.POLICE_FILE, Duty.FATTURAPA}),
        ("PT", set(), set(Duty)),
    ],
)
def test_duties_follow_the_country(country, has, lacks):
    duties = set(Property(country=country).duties)
    assert has <= duties
    assert not lacks & duties


def test_a_manager_switches_duties_off_and_on_again(as_role):
    Property.objects.update(country="IT")
    client = as_role("manager")
    for ticked in ([Duty.POLICE_FILE, Duty.BANK], [], [Duty.ROSS1000]):
        client.post(PAGE, {"duties": ticked, "version": client.get(PAGE).context["version"]})
        assert Property.current().duties == ticked
    assert client.post(PAGE, {"duties": [Duty.DATEV]}).context["form"].errors


def test_a_hotel_elsewhere_has_no_such_page(as_role):
    client = as_role("manager")
    assert client.get(PAGE).status_code == 404
    assert PAGE not in client.get("/settings/").text


@pytest.mark.parametrize(("country", "lodging", "drinks"), [("IT", 10, 10), ("DE", 7, 19), ("PT", 0, 0)])
def test_a_new_hotel_has_its_countrys_tax_rates(db, country, lodging, drinks):
    hotel = Property(name="New", time_zone="Europe/Rome", currency="EUR", country=country)
    set_up(hotel, [TypeAndRooms("DBL", "Double", ["1"])], username="boss", name="Boss", password=PASSWORD)
    catalogue = catalogue_of(Property.current())
    rates = [tax_on(catalogue, kind, hotel.business_date).percent for kind in ("lodging", "drinks")]
    assert rates == [lodging, drinks]


def test_the_dashboard_names_the_kinds_that_an_e_invoice_would_leave_untaxed(as_role):
    client = as_role("manager")
    assert "no tax rate" not in client.get("/").text
    Property.objects.update(country="DE")
    for kind, percent in (("lodging", 7), ("drinks", 19), ("other", 0)):
        set_tax(kind, percent)
    assert "no tax rate for board and food, spa," in client.get("/").text
