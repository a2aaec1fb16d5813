"""Guests, clerks and programs see which special applied and what it saved."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from inquiries.offers.wording import ShownOffer
from online.translations import own_texts, save_translations
from reservations.models import RateChangeLine, Special
from reservations.pricing.price_list_terms import specials_in_words
from reservations.setup.special_copies import copy_specials
from resort.workflows.online_date_change import change_dates_online
from resort_core.models import Mail, Property
from tests.api.conftest import api  # noqa: F401
from tests.site.conftest import Visitor, send_offers
from tests.support.bills import set_terms
from tests.support.desk import prices, room_type, sell, set_calendar, standard_plan, stay_request
from tests.support.files import day
from tests.support.specials import early_booking, seven_for_six, short_stay


def test_a_guest_books_seven_for_six_in_their_language_and_shortens_it(as_role):
    seven_for_six()
    assert "7 for 6" in own_texts(Property.current()).values()
    save_translations(language="de", texts={"7 for 6": "7 für 6"}, user=None)
    guest = Visitor(language="de")
    saving = "7 für 6: Sie sparen 100,00\xa0€."
    assert saving in guest.search(nights=7).text
    assert saving in guest.hold(nights=7).text
    booking = guest.book(600, nights=7)
    assert any(saving in mail.body for mail in Mail.objects.all())
    desk_page = as_role("front_desk").get(booking.reservation.get_absolute_url())
    assert "7 for 6 saves €100.00." in desk_page.text
    change_dates_online(booking=booking, arrival=day(10), departure=day(16), expected_total=600)
    assert prices(booking.reservation.stays.get()) == [100] * 6


def test_a_search_for_six_nights_tells_of_the_seventh_without_a_further_query(guest):
    def search(nights):
        guest.search(nights=nights)
        with CaptureQueriesContext(connection) as queries:
            page = guest.search(nights=nights)
        return "One more night" in page.text, len(queries)

    _, usual = search(6)
    seven_for_six()
    assert (search(6), search(5)) == ((True, usual), (False, usual))
    set_calendar(16, 16, stop_sell=True)
    assert "<b>Suite, Standard:</b>" in guest.search(nights=6).text
    set_calendar(16, 16, types=["STE"], stop_sell=True)
    assert search(6) == (False, usual)


def test_an_offer_keeps_its_special(guest):
    special = early_booking()
    quotation = send_offers()
    special.delete()
    offer = quotation.offers.order_by("total").first()
    assert "Early: you save €20.00." in guest.get(quotation.link).text
    assert [proposal.quote.total for proposal in ShownOffer(offer, Property.current()).proposals] == [180]


def test_the_api_shows_specials_and_the_steps_of_the_fee(api):  # noqa: F811
    special = short_stay()
    set_terms(free_days=30, steps=[[7, "40"]], fee_percent=90)
    rows = api("get", f"prices/?arrival={day(10)}&departure={day(12)}&adults=2").json()
    [price] = [row for row in rows if row["room_type"] == room_type("DBL").pk]
    assert (price["total"], price["specials"]) == (
        "240.00",
        [{"id": special.pk, "name": "Short", "amount": "40.00"}],
    )
    assert price["cancellation_fees"] == [
        {"after": None, "fee": "96.00"},
        {"after": str(day(3)), "fee": "216.00"},
    ]
    stay = sell(stay_request(10, 2))
    assert api("get", f"stays/{stay.pk}/").json()["specials"] == price["specials"]


def test_a_special_is_set_up_checked_changed_and_on_the_record(as_role):
    client = as_role("manager")
    form = {"name": "Week", "kind": "free_nights", "nights": 7, "paid_nights": 6, "is_active": "on"}
    form |= {"percent": "left over", "room_types": [room_type("DBL").pk]}
    for mistake, answer in (
        ({"paid_nights": 7}, "Fewer nights must be paid than stayed."),
        ({"kind": "long_stay", "percent": 5}, "This kind of special needs this."),
        ({"kind": "early_booking", "percent": 5}, "Say how many days before arrival"),
        ({"kind": "long_stay", "percent": 100, "min_stay": 3}, "less than 100"),
        ({"first_night": day(3), "last_night": day(2)}, "The last night is before the first."),
    ):
        assert answer in client.post("/settings/specials/new/", form | mistake).text
    assert "7 nights for the price of 6." in client.post("/settings/specials/new/", form, follow=True).text
    address = f"/settings/specials/{Special.objects.get().pk}/"
    form |= {"kind": "long_stay", "percent": "7,5", "min_stay": 5, "room_types": []}
    client.post(address, form | {"seen": client.get(address).context["version"]})
    assert Special.objects.values_list("nights", "min_stay", "room_types").get() == (None, 5, [])
    lines = RateChangeLine.objects.filter(item="Week").values_list(
        "field", "room_type_name", "before", "after"
    )
    assert {("special_percent", "", "", "7.5"), ("special_on_sale", "Double", "true", "")} < set(lines)
    assert "Long stay" in client.get("/rates/history/").text


def test_the_price_list_names_them_and_a_copied_year_gets_them_once(staff):
    seven_for_six(first_night=day(5), last_night=day(20), room_types=[room_type("STE").pk])
    early_booking(min_stay=3)
    year = {"first": day(0), "last": day(300), "shift": timedelta(364), "user": staff["manager"]}
    assert (copy_specials(**year), copy_specials(**year)) == (1, 0)
    with translation.override("en"):
        assert specials_in_words(Property.current(), standard_plan(), day(301), day(600)) == [
            "Early: 10% off for stays of 3 nights or more, if booked no later than 10 days before arrival.",
            "7 for 6: 7 nights for the price of 6. Nights: 14 Jun – 29 Jun 2026. Only for: Suite.",
            "Reductions are not added up: you get the one that saves you most.",
        ]
