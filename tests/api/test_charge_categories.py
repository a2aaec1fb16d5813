from reservations.models import ChargeCategory
from reservations.setup.charge_categories import add_category
from resort_core.models import Property
from tests.support.bills import arrive, folio_of
from tests.support.files import day


def test_a_till_posts_by_category_or_by_kind(books, api, staff):
    Property.objects.update(country="AT")
    add_category(
        category=ChargeCategory(name="Parking"), percent=20, valid_from=day(0), user=staff["manager"]
    )
    [parking] = api("get", "property/").json()["categories"]
    charge = {"folio": folio_of(arrive()).pk, "price": "12.00"}

    posted = api("post", "charges/", charge | {"category": parking["id"]}).json()
    assert (posted["kind"], posted["category"], posted["net"]) == ("other", parking["id"], "10.00")
    assert api("post", "charges/", charge | {"kind": "spa"}).json()["category"] is None
    for wrong in ({}, {"category": 999}, {"category": parking["id"], "kind": "spa"}):
        assert api("post", "charges/", charge | wrong).status_code in (400, 409)
