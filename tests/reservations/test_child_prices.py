"""Children's prices by season, and as fixed amounts."""

from decimal import Decimal as D

import pytest
from django.utils import translation

from reservations import catalogue
from reservations.models import Board, ChildBand, ChildPrice, RateChangeLine, RatePlan, Season
from reservations.pricing.booked_setup import AgreedPrice, Conditions
from reservations.pricing.child_and_per_person_prices import Payer
from reservations.pricing.child_price_grid import child_price_rows, copy_child_prices, rename_season
from reservations.pricing.group_price import group_room_price
from resort_core.models import Property
from tests.support.desk import change, prices, quote_of, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.forms import notes_on, press

YEAR = day(0).year


@pytest.fixture
def plan(rates):
    """100 a person with half board. Up to 2 free, up to 9 half, and 35 on nights 5 to 7 and 12 to 13."""
    for code, price in (("HB", 30), ("FB", 50)):
        Board.objects.filter(code=code).update(price=price, is_active=True)
    rates.per_person = True
    rates.included_board = Board.objects.get(code="HB")
    rates.save()
    set_calendar(0, 20, price=D(100))
    ChildBand.objects.create(up_to_age=2, percent=0)
    band = ChildBand.objects.create(up_to_age=9, percent=50)
    for first, last in ((5, 7), (12, 13)):
        Season.objects.create(name="High", first_night=day(first), last_night=day(last))
    ChildPrice.objects.create(band=band, season="High", year=YEAR, amount=35)
    return rates


def set_high_season(**price):
    ChildPrice.objects.update(**{"percent": None, "amount": None} | price)
    catalogue.changed()


def split(arrival=5, nights=1, child_ages=(6,), **more):
    """The first night's price, and the board's share of it."""
    night = quote_of(sell(stay_request(arrival, nights, child_ages=child_ages, **more))).nights[0]
    return night.price, night.board_price


def test_a_stay_across_two_seasons_prices_each_night_by_its_own(plan):
    assert prices(sell(stay_request(4, 2, child_ages=(1, 6)))) == [250, 235]
    set_high_season(percent=70)
    assert prices(sell(stay_request(13, 2, child_ages=(10, 9)))) == [370, 350]


def test_a_fixed_amount_covers_the_included_board_and_further_board_goes_by_the_percentage(plan):
    assert split() == (235, 75)
    assert split(6, board="FB") == (285, 125)
    assert split(7, adults=1) == (135, 45)
    assert split(12, nights=0) == (D("117.50"), 75)
    # The parents' lodging does not pay for the meals of a child who is free.
    set_high_season(amount=0)
    assert split(13) == (200, 60)


def test_a_derived_plan_and_a_room_price_leave_a_fixed_amount_as_it_is(plan):
    cheaper = RatePlan.objects.create(name="Cheaper", parent=plan, adjust_percent=-10)
    assert split(plan_id=cheaper.pk)[0] == 215
    plan.per_person = False
    plan.extra_guest = 20
    plan.save()
    assert split(6)[0] == 135
    assert split(7, adults=1)[0] == 100
    # The dearer child takes the second bed.
    assert split(12, adults=1, child_ages=(1, 6))[0] == 100


def test_in_a_group_a_child_pays_no_more_than_an_adult():
    party = [Payer(), Payer(D("0.5"), D(35))]
    agreed = [AgreedPrice(D(60), per_person=True), AgreedPrice(D(30), per_person=True), AgreedPrice(D(60))]
    assert [group_room_price(price, party, is_single=False) for price in agreed] == [95, 60, 60]


def test_booked_nights_keep_the_childrens_prices_and_added_ones_take_todays(plan):
    stay = sell(stay_request(6, 1))
    set_high_season(amount=44)
    change(stay, child_ages=(6,), arrival=day(4), departure=day(8))
    assert prices(stay) == [250, 244, 235, 244]
    Season.objects.all().delete()
    change(stay, child_ages=(6, 7), arrival=day(5))
    assert prices(stay) == [288, 270, 288]
    kept = Conditions.of_stay(stay).child_seasons
    assert [(row.first_night, row.last_night) for row in kept] == [(day(n), day(n)) for n in (5, 6, 7)]


def test_a_year_is_copied_renamed_and_printed(plan):
    ChildPrice.objects.create(band=ChildBand.objects.get(up_to_age=2), season="High", year=YEAR, amount=0)
    for _ in range(2):
        copy_child_prices(YEAR, YEAR + 1, lambda amount: amount + 2)
    rename_season("High", "Peak", YEAR + 1)
    with translation.override("de"):
        rows = child_price_rows(Property.current(), plan, [("High", YEAR), ("Peak", YEAR + 1), ("Low", YEAR)])
    assert rows == [
        ("Kinder von 0 bis 2 Jahren", ["kostenlos"] * 3),
        ("Kinder von 3 bis 9 Jahren", ["35,00\xa0€", "37,00\xa0€", "50 % des Erwachsenenpreises"]),
    ]


def test_the_grid_takes_percentages_and_amounts_and_records_them(plan, as_role):
    client = as_role("revenue")
    baby, child = (f"price-{band.pk}-" for band in ChildBand.objects.order_by("up_to_age"))
    page = client.get("/rates/children/")
    for wrong in ("150%", "-1", "half", "1e999"):
        assert "errorlist" in press(client, page, "Save", **{child + "High": wrong}).text
    assert "have changed" in press(client, page, "Save", **{child + "Renamed": "1"}).text
    assert not RateChangeLine.objects.filter(field__startswith="child")

    assert notes_on(press(client, page, "Save", **{child + "High": "62,5 %"}), "success")
    # The same old page again, which must not undo that.
    press(client, page, "Save", **{baby: "12,50"})
    assert split(child_ages=(1, 6))[0] == 275
    lines = RateChangeLine.objects.filter(field__startswith="child")
    assert set(lines.values_list("item", "field", "first_night", "before", "after")) == {
        *(("9", "child_amount", day(first), "35", "") for first in (5, 12)),
        *(("9", "child_percent", day(first), "", "62.5") for first in (5, 12)),
        ("2", "child_amount", None, "", "12.5"),
    }
    press(client, client.get("/rates/children/"), "Save", **{child + "High": ""})
    assert not ChildPrice.objects.exists()
