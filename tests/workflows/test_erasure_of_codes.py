"""A guest may be called like a stored key or code. Erasing them must leave everything readable."""

import pytest
from django.core.management import call_command

from forecasting.models import Event, Study
from inquiries.inquiry_edits import record_inquiry
from reservations.models import Extra, Guest, Stay
from reservations.sales.price_promises import PricePromise
from resort.workflows.privacy import erase_guest
from resort_core.models import Import, Revision
from tests.forecasting.test_studies import ask  # noqa: F401
from tests.support.bills import set_terms
from tests.support.desk import sell, stay_request
from tests.support.files import day, stay
from tests.support.offers import send


def erase(*names):
    for name in names:
        erase_guest(guest=Guest.objects.create(name=name, search_name=name.lower()), user=None)


def test_a_stays_terms_conditions_and_extras_lose_only_names(books):
    set_terms(fee_percent=50)
    extra = Extra.objects.create(name="Dinner for Person Night", price=9, basis="person_night")
    sell(stay_request(extra_ids=(extra.pk,)))
    terms, conditions, [promised] = Stay.objects.values_list("terms", "conditions", "extras").get()
    erase("Fee Percent", "Board Prices", "Person Night")
    after = Stay.objects.values_list("terms", "conditions", "extras").get()
    assert after == (terms, conditions, [promised | {"name": "Dinner for [erased]"}])


def test_an_offer_loses_only_names(books):
    set_terms(fee_percent=50)
    inquiry = record_inquiry(
        guest="Ada", email="ada@example.com", arrival=day(20), departure=day(22), adults=2
    )
    offer = send(inquiry).offers.first()
    offer.rooms[0]["wish"]["guest_name"] = "Child Ages"
    offer.save()
    [room] = offer.rooms
    erase("Fee Percent", "Room Type", "Child Ages")
    offer.refresh_from_db()
    assert offer.rooms == [room | {"wish": room["wish"] | {"guest_name": "[erased]"}}]
    assert PricePromise.read(offer.rooms[0]).terms.fee_percent == "50"


def test_an_import_can_still_be_undone(load):
    load(
        [stay("A", -9, guest_name="Bo Example", status="no_show", room_type="Double", segment="Like No Show")]
    )
    load([stay("A", -9, guest_name="Bo Example", status="cancelled", room_type="Suite", segment="")])
    assert "no_show" in str(Revision.objects.get().before)
    options = Import.objects.latest("pk").options
    erase("No Show", "Room Type", "Date Order")
    assert Import.objects.latest("pk").options == options
    call_command("undo_import", Import.objects.latest("pk").pk)
    restored = Stay.objects.get()
    assert (restored.status, restored.room_type.name) == ("no_show", "Double")
    assert restored.reservation.segment == "Like [erased]"


def test_details_of_a_merged_profile_keep_their_keys(hotel):
    other = Guest.objects.create(name="Bo", other_details={"born_on": ["1980-01-01"], "name": ["Born On"]})
    erase("Born On")
    other.refresh_from_db()
    assert other.other_details == {"born_on": ["1980-01-01"], "name": ["[erased]"]}


@pytest.mark.parametrize("name", ["Seasonal Naive", "In Interval"])
def test_a_study_keeps_its_methods_and_measures(ask, name):  # noqa: F811
    ask("compare", kind="comparison", methods=["seasonal_naive"])
    before = Study.objects.values_list("question", "findings").get()
    erase(name)
    assert Study.objects.values_list("question", "findings").get() == before


def test_a_scenario_loses_the_name_with_its_event(ask):  # noqa: F811
    Event.objects.update(name="Base Case wedding")
    ask.keys["crisis"] = "event:Base Case wedding"
    assert "Base Case wedding ends from 1 Jul 2025." in ask.scenario("crisis", "ends").text
    erase("Base Case")
    study = Study.objects.get()
    page = ask.client.get(study.get_absolute_url()).text
    assert "[erased] wedding ends from 1 Jul 2025." in page
    assert "Base Case" not in page + str(study.question)
    assert f"event:{Event.objects.get()}" in study.question["variables"]
    assert [result["method"] for result in study.findings["outcomes"][0]["results"]] == [
        "Scenario",
        "Base case",
    ]
