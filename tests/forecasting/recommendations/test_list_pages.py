"""The morning's list, its decisions and its settings, as a revenue manager uses them."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from forecasting.methods.prices.proposals import Response
from forecasting.models import LockedNight, RecommendationSettings
from forecasting.recommendations.schedule import pending_run
from forecasting.recommendations.settings import price_settings
from forecasting.recommendations.waiting import waiting
from tests.support.desk import room_type, set_calendar
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press
from tests.support.morning_list import make_list, min_stay, price, rate, shortest_stay

LIST = "/rates/recommendations/"
DECISIONS = f"{LIST}decisions/"
SETTINGS = f"{LIST}settings/"


@pytest.fixture
def revenue(rates, as_role):
    return as_role("revenue")


def rows_on(response):
    rows = html.fromstring(response.content).xpath("//article")
    return [[" ".join(cell.text_content().split()) for cell in row.xpath("h3|p")] for row in rows]


def on_nights(client, action, first, last=""):
    form = fields_of(client.get(LIST), "Show")
    return client.post(LIST, form | {"action": action, "first": first, "last": last}, follow=True)


def test_like_nights_share_a_row_of_a_week_at_most_and_the_greatest_gain_is_first(revenue):
    week_and_more = [price(night) for night in range(1, 10)]
    make_list(*week_and_more, price(2, 200, 210, "STE"), price(10, after=95, gain=500), min_stay(3))

    page = revenue.get(LIST)

    rows = rows_on(page)
    assert [(row[0], row[3].split()[-1]) for row in rows] == [
        ("Fri 20 Jun 2025", "€500"),
        ("Wed 11 Jun to Tue 17 Jun 2025", "€320"),
        ("Fri 13 Jun 2025", "€90"),
        ("Wed 18 Jun to Thu 19 Jun 2025", "€80"),
    ]
    assert rows[0][1:3] == ["Now: €100 Double", "Proposed: €95 −5.0%"]
    assert rows[0][4] == (
        "Less likely to sell out than similar nights: 3 rooms free, and demand for about 5 expected."
    )
    assert rows[2][1:3] == ["Now: 1 night Double", "Proposed: 3 nights Minimum stay"]
    assert "an assumption, which has not been measured" in page.text
    make_list(price(1), response=Response(11.2, is_learnt=True, changes=40))
    assert "moved by what sold after 40 price changes" in " ".join(revenue.get(LIST).text.split())


def test_a_cut_never_stands_under_the_reason_for_a_rise(revenue):
    make_list(
        price(1), price(2, after=95, gain=9), price(1, 200, 190, "STE", 5), price(2, 200, 210, "STE", 30)
    )

    rows = rows_on(revenue.get(LIST))

    assert [(row[2], row[3].split()[-1], row[4].split()[0]) for row in rows] == [
        ("Proposed: €108 +8.0%", "€70", "More"),
        ("Proposed: €95 −5.0%", "€14", "Less"),
    ]
    assert rows[0][1] == "Now: €100 Double 1 of 2 nights"


def test_the_list_makes_as_many_queries_however_long_it_is(revenue):
    counts = []
    for nights in (1, 1, 120):
        make_list(*(price(night * 2) for night in range(nights)), min_stay(1))
        with CaptureQueriesContext(connection) as queries:
            revenue.get(LIST)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_accepting_a_row_a_range_and_all_and_undoing(revenue):
    make_list(price(1), price(5), price(6), price(9), min_stay(9))
    one = revenue.get(f"{LIST}?first={day(1)}")
    row = {"action": "accept", "ids": one.context["page"][0].whole.ids}
    assert notes_on(revenue.post(LIST, row, follow=True), "success") == [
        "Accepted: 1 price for Wed 11 Jun 2025."
    ]
    again = revenue.post(LIST, row, follow=True)
    assert notes_on(again, "warning") == ["Nothing was changed. Left alone: 1 dealt with already."]

    page = on_nights(revenue, "accept", day(2), day(5))
    assert [rate(night) for night in (1, 5, 6)] == [108, 108, 100]
    set_calendar(6, 6, price=Decimal(90))
    page = press(revenue, page, "Accept all")
    assert notes_on(page, "warning") == ["Left alone: 1 changed in the calendar since."]
    assert (rate(6), rate(9), shortest_stay(9)) == (90, 108, 3)

    assert "Test revenue (recommendation accepted)" in revenue.get("/rates/history/").text

    latest = revenue.get(DECISIONS).context["page"][0].pk
    assert len(rows_on(revenue.get(f"{DECISIONS}?decision={latest}"))) == 2
    page = revenue.post(DECISIONS, {"undo": latest, "next": LIST}, follow=True)
    assert notes_on(page, "success") == ["Undone: 1 price and 1 minimum stay for Thu 19 Jun 2025."]
    assert (rate(5), rate(9), shortest_stay(9)) == (108, 100, 0)


def test_accept_all_on_yesterdays_page_changes_nothing(revenue):
    make_list(price(5))
    yesterdays = revenue.get(LIST)
    make_list(price(5, after=110))
    [refusal] = notes_on(press(revenue, yesterdays, "Accept all"), "error")
    assert "a newer list has replaced" in refusal
    assert rate(5) == 100


def test_locked_nights_leave_the_list_until_they_are_unlocked(revenue):
    make_list(price(5), price(9, gain=25), price(12))
    set_calendar(12, 12, price=Decimal(90))
    page = on_nights(revenue, "lock", day(-3), day(6))
    assert [row[0] for row in rows_on(page)] == ["Thu 19 Jun 2025"]
    assert waiting(day(0)) == {"nights": 1, "gain": 25}
    assert "1 changed in the calendar since" in page.text

    page = on_nights(revenue, "unlock", day(5))
    assert [str(lock) for lock in page.context["locks"]] == [
        "Tue 10 Jun to Sat 14 Jun 2025",
        "Mon 16 Jun 2025",
    ]
    assert len(rows_on(page)) == 2


def test_a_mistaken_range_is_refused_and_changes_nothing(revenue):
    assert "There is no list yet" in revenue.get(LIST).text
    make_list(price(5))
    for action, first, last, words in (
        ("accept", "", "", "required"),
        ("accept", day(6), day(4), "before the first"),
        ("lock", day(-5), day(-2), "over"),
        ("lock", day(0), day(2000), "three years"),
    ):
        [error] = notes_on(on_nights(revenue, action, first, last), "error")
        assert words in error
    assert (rate(5), LockedNight.objects.count()) == (100, 0)


def test_settings_are_checked_saved_and_recorded(revenue):
    suite = room_type("STE").pk
    page = revenue.get(SETTINGS)
    wrong = press(revenue, page, "Save", loss_percent=0, rounding="0", floor_percent=101)
    assert set(wrong.context["form"].errors) == {"loss_percent", "rounding", "floor_percent"}
    crossed = press(revenue, page, "Save", **{f"floor_{suite}": "190", f"ceiling_{suite}": "180"})
    assert "The ceiling of Suite is below its floor." in crossed.text

    asked = press(revenue, page, "Save", rounding="0,50", is_automatic="on", **{f"floor_{suite}": "190"})
    assert not RecommendationSettings.objects.exists()
    press(revenue, asked, "Save, and switch automatic mode on")

    bounds = price_settings([room_type("DBL").pk, suite]).bounds
    assert (bounds.rounding, bounds.floor_amounts) == (Decimal("0.5"), {1: 190})
    assert pending_run()
    trail = "Changed: rounding from 1 to 0.5, automatic mode on, floor of Suite from none to 190"
    assert trail in revenue.get(SETTINGS).text
    press(revenue, page, "Save")
    assert RecommendationSettings.current().is_automatic
