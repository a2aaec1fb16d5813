from datetime import date
from decimal import Decimal

import pytest

from reservations.catalogue import catalogue_of
from reservations.models import ChildBand, ChildPrice, Closure, RateChange, RateDay, Season
from reservations.seasons.date_checks import gaps
from reservations.seasons.date_edits import save_dates
from reservations.seasons.departures import departures_of, reset_departures
from reservations.seasons.grid import Grid
from reservations.seasons.proposal import Proposal, adopt_proposal
from resort_core.consequence_warnings import Question
from resort_core.models import Property
from resort_core.refusals import Refusal, Stale
from tests.support.desk import set_calendar, standard_plan
from tests.support.seasons import add_periods, cell_on, edit_of, periods_in, prices_on, set_prices, summer

pytestmark = pytest.mark.usefixtures("hotel")


def departures():
    return departures_of(Property.current(), Grid(), 2025, standard_plan())


def change(*edits, **options):
    return save_dates(year=2025, edits=edits, user=None, **options)


def test_the_grid_writes_every_period_of_a_season_but_no_past_night():
    summer()
    assert prices_on("2025-06-09", "2025-06-10", "2025-06-14", "2025-10-03") == [None, 80, 80, 80]
    # From Thursday to Sunday.
    assert prices_on("2025-07-10", "2025-07-11", "2025-07-12", "2025-07-13") == [103, 120, 120, 103]
    lines = RateChange.objects.latest("pk").lines.all()
    assert {(line.after, line.weekdays) for line in lines} == {("103", "01236"), ("120", "45")}
    change(weekend="56")
    assert prices_on("2025-07-11", "2025-07-12", "2025-07-13") == [103, 120, 120]


def test_a_departure_is_asked_about_and_kept_until_it_is_reset():
    summer()
    set_calendar(1, 2, price=Decimal(95))
    set_calendar(5, 5, price=0, min_stay=3)
    with pytest.raises(Question, match="3 prices in the calendar were set by hand"):
        set_prices("Low", 85, accepted="")
    set_prices("Low", 85)
    assert prices_on("2025-06-10", "2025-06-11", "2025-06-15") == [85, 95, None]
    dearer, unpriced = departures()
    assert (len(dearer.cells), dearer.in_grid, dearer.in_calendar) == (2, [85], [95])
    reset_departures(year=2025, plan=standard_plan(), keys=[unpriced.key], user=None)
    assert prices_on("2025-06-11", "2025-06-15") == [95, 85]
    assert cell_on("2025-06-15").min_stay == 3
    set_calendar(1, 1, price=Decimal(99))
    with pytest.raises(Stale):
        reset_departures(year=2025, plan=standard_plan(), keys=[dearer.key], user=None)
    set_prices("Low", 90, replace_departures=True)
    assert departures() == []


def test_an_accepted_price_stays_and_its_list_price_follows_the_grid():
    summer()
    RateDay.objects.filter(date="2025-06-11").update(price=88, list_price=80)
    set_prices("Low", 85)
    cell = cell_on("2025-06-11")
    assert (cell.price, cell.list_price) == (88, 85)
    assert [each.is_recommended for each in departures()] == [True]


def test_prices_move_with_a_seasons_dates_after_a_question():
    summer()
    edits = [
        edit_of("2025-07-05", "High", "2025-07-05", "2025-09-05"),
        edit_of("2025-08-30", "Low", "2025-09-06", "2025-09-26"),
    ]
    with pytest.raises(Question) as asked:
        change(*edits, accepted="")
    assert "get the prices of High: Sat 30 Aug to Fri 5 Sep 2025" in str(asked.value)
    assert "no price any more for Double on Standard: Sat 27 Sep to Fri 3 Oct 2025" in str(asked.value)
    assert prices_on("2025-09-01", "2025-10-01") == [80, 80]
    change(*edits, accepted=asked.value.token)
    assert prices_on("2025-09-01", "2025-09-06", "2025-10-01") == [103, 80, None]


def test_a_period_takes_its_seasons_prices_and_a_renamed_season_keeps_them():
    summer()
    band = ChildBand.objects.create(up_to_age=5, percent=50)
    ChildPrice.objects.create(band=band, season="High", year=2025, amount=30)
    add_periods(("high", "2025-12-20", "2026-01-06"))
    assert prices_on("2026-01-05") == [103]
    change(edit_of("2025-12-20", "Low", "2025-12-20", "2026-01-06"))
    change(edit_of("2025-07-05", "Summer", "2025-07-05", "2025-08-29"))
    assert prices_on("2025-07-07", "2026-01-05") == [103, 80]
    assert ChildPrice.objects.get().season == "Summer"
    with pytest.raises(Question, match="Summer is removed from 2025"):
        change(edit_of("2025-07-05"), accepted="")


@pytest.mark.parametrize(
    ("year", "first", "last", "words"),
    [
        (2025, "2025-10-03", "2025-10-10", "Low and Autumn both have Fri 3 Oct 2025"),
        (2026, "2025-10-01", "2025-10-10", "Low of 2025 and Autumn both have"),
        (2025, "2025-11-03", "2025-11-01", "is before the first"),
        (2025, "2025-11-03", "2052-11-10", "is too far from 2025"),
    ],
)
def test_wrong_dates_are_refused(year, first, last, words):
    add_periods(("Low", "2025-08-30", "2025-10-03"))
    with pytest.raises(Refusal, match=words):
        add_periods(("Autumn", first, last), year=year)
    assert Season.objects.count() == 1


def test_stored_seasons_may_overlap_and_gaps_leave_out_closures():
    Season.objects.create(name="Summer", first_night=date(2025, 6, 1), last_night=date(2025, 9, 30))
    Season.objects.create(name="August", first_night=date(2025, 8, 1), last_night=date(2025, 8, 31))
    Closure.objects.create(reason="Rest", first_night=date(2025, 11, 1), last_night=date(2025, 12, 31))
    add_periods(("Autumn", "2025-10-08", "2025-10-31"))
    set_prices("Summer", 90)
    set_prices("August", 150)
    assert prices_on("2025-08-05") == [90]
    found = gaps(catalogue_of(Property.current()), 2025, date(2025, 6, 10))
    assert list(map(str, found)) == ["Wed 1 Oct to Tue 7 Oct 2025"]


def test_a_grid_is_proposed_from_the_calendar_and_changes_no_price():
    set_calendar(0, 115, price=Decimal(80))
    set_calendar(25, 80, price=Decimal(103))
    set_calendar(25, 80, weekdays=[4, 5], price=Decimal(120))
    set_calendar(8, 8, price=Decimal(60))
    changes = RateChange.objects.count()
    adopt_proposal(year=2025, plan=standard_plan(), user=None)
    assert periods_in(2025) == [
        ("Season A", "2025-06-10", "2025-07-04"),
        ("Season B", "2025-07-05", "2025-08-29"),
        ("Season A", "2025-08-30", "2025-10-03"),
    ]
    assert [str(each.nights) for each in departures()] == ["Wed 18 Jun 2025"]
    assert RateChange.objects.count() == changes
    assert not Proposal(Grid(), 2025, standard_plan()).cells
