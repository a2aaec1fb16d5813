import csv
import uuid
from datetime import date
from decimal import Decimal
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forecasting import pickup_and_pace, track_record
from forecasting.action_dates import action_dates_of
from forecasting.between_runs import live_night
from forecasting.booking_curve import booking_curve
from forecasting.forecast_run import publish_forecast
from forecasting.methods.series.periods import Frequency
from forecasting.models import Budget, ForecastNight, Override
from forecasting.outlook import current_outlook
from forecasting.outlook_table import OutlookTable
from forecasting.overrides import override_forecast, withdraw_override
from forecasting.rooms_sold import Booked
from forecasting.staffing import staffing_table
from forecasting.types_and_segments import parts_of, parts_table
from reservations.catalogue import changed
from reservations.groups.blocks import release_block, reservation_in
from reservations.models import Board, Closure, Company, RateDay, RatePlan, Stay, TaxRate
from resort.workflows.cancellation import cancel
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import change, hold_block, pass_time, room_type, sell, set_calendar, stay_request
from tests.support.files import TODAY, day, stay
from tests.support.histories import weekly_stays

PAGES = ("", "actions/", "pickup/", "parts/", "staffing/", "record/", "budget/", f"nights/{day(3)}/")


def outlook():
    return current_outlook(Property.current())


def publish(**figures):
    """The forecast for each coming night is then as given."""
    publish_forecast()
    ForecastNight.objects.update(**figures)


def rows_by_heading(table):
    return [dict(zip((column.heading for column in table.columns), row, strict=True)) for row in table.rows]


def test_bookings_and_cancellations_move_the_figure_between_runs(rates):
    first = sell(stay_request(3, 1))
    publish(forecast=4, low=2, high=7)
    assert outlook().night(day(3)).forecast == pytest.approx(4)
    sell(stay_request(3, 1), stay_request(3, 1))
    more = outlook().night(day(3))
    assert 5 < more.forecast < 6
    assert more.high - more.forecast == pytest.approx(3)
    cancel(stay=first, user=None)
    assert 4 < outlook().night(day(3)).forecast < more.forecast


def test_a_group_that_picks_up_its_block_is_not_counted_twice(rates):
    block = hold_block(10)
    publish_forecast()
    assert outlook().night(day(20)).forecast == pytest.approx(6)
    sell(*[stay_request(20, 2)] * 5, reservation=reservation_in(block))
    assert outlook().night(day(20)).forecast == pytest.approx(5 + 5 * 0.6)
    release_block(block=block, user=None)
    assert outlook().night(day(20)).forecast == pytest.approx(5)


def test_a_new_houses_block_has_its_type_its_guests_and_a_price(rates):
    hold_block(2, kind="STE")
    publish_forecast()
    shown = outlook()
    night = shown.night(day(20))
    assert parts_of(shown, [night], "type")[day(20)][str(room_type("STE").pk)].rooms == pytest.approx(1.2)
    assert parts_of(shown, [night], "segment")[day(20)]["Groups"].rooms == pytest.approx(1.2)
    assert (night.revenue, night.expected(0, night.published.new_guests)) == pytest.approx((140, 2.4))


def test_a_history_without_booking_dates_has_no_pace_and_no_pickup(load):
    load([stay(str(n), n, 1, booked_on="") for n in (-370, -360, 4)])
    publish_forecast()
    assert outlook().night(day(4)).books_last_year is None
    assert (
        rows_by_heading(pickup_and_pace.pace_table(TODAY, "segment", 30, with_money=False))[0]["Pace"] is None
    )
    assert pickup_and_pace.pickup_in_all(TODAY)[1].new == 0


@given(
    *[st.integers(0, 15)] * 2,
    *[st.integers(0, 12)] * 2,
    *[st.floats(0, 1)] * 3,
    st.none() | st.integers(0, 20),
)
def test_forecast_within_capacity_whatever_happens_since(
    then, now, had, has, share, keep, time_left, override
):
    rooms = share * had
    night = ForecastNight(
        date=TODAY, forecast=rooms, low=rooms / 2, high=had, books=then, keep=keep, capacity=had
    )
    shown = live_night(
        night,
        Booked(now),
        held={},
        capacity=has,
        time_left=time_left,
        books_last_year=None,
        override=override,
    )
    assert 0 <= shown.low <= shown.forecast <= shown.high <= has
    unchanged = live_night(
        night, Booked(then), held={}, capacity=had, time_left=1, books_last_year=None, override=None
    )
    assert unchanged.forecast == pytest.approx(rooms, abs=1e-9)


def test_forecast_within_capacity_and_parts_that_add_up(rates, load):
    mixed = ({"segment": f"S{n % 3}", "room_type": "DBL" if n % 9 else "STE"} for n in range(10**4))
    load([row | more for row, more in zip(weekly_stays(40), mixed, strict=False)])
    Closure.objects.create(first_night=day(50), last_night=day(51), reason="Works")
    publish_forecast()
    Closure.objects.create(
        first_night=day(52), last_night=day(53), reason="Paint", room_type=room_type("DBL")
    )
    sell(stay_request(60, 1, "STE"), stay_request(60, 1, "STE"))
    shown, suite = outlook(), str(room_type("STE").pk)
    assert [night.high for night in shown.nights[50:54]] == [0, 0, 2, 2]
    for split in ("segment", "type"):
        parts = parts_of(shown, shown.nights, split)
        for night in shown.nights:
            assert sum(part.rooms for part in parts[night.date].values()) == pytest.approx(night.forecast)
            assert sum(part.revenue for part in parts[night.date].values()) == pytest.approx(night.revenue)
        for in_money in (False, True):
            rows = parts_table(shown, split=split, by=Frequency.WEEK, in_money=in_money).rows
            assert all(row[1] == sum(row[2:]) for row in rows)
    assert max(parts[night.date][suite].rooms for night in shown.nights) <= 2
    assert parts[day(52)][suite].rooms == pytest.approx(shown.nights[52].forecast)


def test_revenue_is_net_and_the_running_month_holds_its_past_nights(rates, load):
    TaxRate.objects.create(kind="lodging", percent=25, is_included=True, valid_from=day(-99))
    load([stay("past", -3, 2, status="stayed")])
    sell(stay_request(3, 2))
    Budget.objects.create(month=date(2025, 6, 1), rooms=60, revenue=Decimal(400))
    publish_forecast()
    ForecastNight.objects.filter(books=0).update(forecast=0, low=0)
    june = rows_by_heading(OutlookTable(outlook()).table(Frequency.MONTH, with_money=True))[0]
    assert (june["Forecast"], june["Against budget"], june["Occupancy"]) == (4, -56, pytest.approx(4 / 360))
    assert (june["Room revenue"], june["ADR"], june["Revenue against budget"]) == pytest.approx(
        (320, 80, -0.2)
    )
    assert rows_by_heading(OutlookTable(outlook()).table(Frequency.DAY, with_money=False))[0]["Budget"] == 2


def test_same_time_last_year_is_the_books_as_they_stood_then(load):
    load(
        [
            stay("start", -400, 1),
            stay("early", -354, 1, booked_on=day(-364), segment="Direct"),
            stay("late", -354, 1, booked_on=day(-363), segment="Direct"),
            stay("cancelled later", -354, 1, booked_on=day(-380), cancelled_on=day(-360), segment="Portal"),
            stay("cancelled before", -354, 1, booked_on=day(-380), cancelled_on=day(-364), segment="Portal"),
            stay("now", 10, 3, booked_on=day(-2), segment="Direct"),
        ]
    )
    rows = rows_by_heading(pickup_and_pace.pace_table(TODAY, "segment", 30, with_money=False))
    figures = (
        "Segment",
        "On the books",
        "Net since last week",
        "Same time last year",
        "Sold last year in the end",
    )
    assert [[row[name] for name in figures] for row in rows] == [
        ["Direct", 3, 3, 1, 2],
        ["Portal", 0, 0, 1, 0],
    ]
    assert booking_curve(day(-354), TODAY, 11) == [2, 2, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2]
    assert booking_curve(day(10), TODAY, 13)[:5] == [0, 1, 1, 1, None]


def test_pickup_counts_cancellations_but_not_changes_of_type(rates, clock):
    old, moved = sell(stay_request(30, 3)), sell(stay_request(30, 1))
    pass_time(clock, days=8)
    sell(stay_request(30, 2))
    pass_time(clock, days=3)
    cancel(stay=old, user=None)
    change(moved, room_type_id=room_type("STE").pk)
    sell(stay_request(40, 1))
    assert pickup_and_pace.pickup_in_all(day(11)) == ((1, 3, -2, -100), (3, 3, 0, 100))


def test_each_reason_for_action(rates, load):
    load([stay(f"then {n}", -334, 1, booked_on=day(-400)) for n in range(8)])
    load([stay(f"over {n}", 5, 1, room_type="STE") for n in range(3)])
    hold_block(4, release=7)
    hold_block(4, arrival=50, release=8)
    publish(forecast=1, low=0, high=2, held=0, block_share=0)
    ForecastNight.objects.filter(date__range=(day(60), day(68))).update(forecast=11.5, high=12)
    found = [
        (alert.kind, (alert.first - TODAY).days, (alert.last - TODAY).days)
        for alert in action_dates_of(outlook())
    ]
    assert found == [
        ("overbooked", 5, 5),
        ("release", 20, 21),
        ("behind", 30, 30),
        ("sell_out", 60, 66),
        ("sell_out", 67, 68),
    ]
    assert "has not picked up 8 room nights" in action_dates_of(outlook())[1].reason


def test_one_step_changes_rates_once_and_spares_contracts(rates, as_role):
    firm = RatePlan.objects.create(name="Firm", company=Company.objects.create(name="Firm"))
    set_calendar(0, 9, plan=firm, price=Decimal(70))
    sent = {"key": uuid.uuid4(), "first": day(3), "last": day(4), "change_percent": 10, "min_stay": 2}
    assert as_role("front_desk").post("/forecast/actions/", sent).status_code == 403
    for _ in range(2):
        assert as_role("revenue").post("/forecast/actions/", sent).status_code == 302
    cells = RateDay.objects.filter(date=day(4)).values_list("plan", "price", "min_stay")
    assert set(cells) == {(rates.pk, 110, 0), (rates.pk, 220, 0), (firm.pk, 70, 0), (None, None, 2)}
    assert RateDay.objects.get(date=day(5), plan=rates, room_type=room_type("DBL")).price == 100
    far = sent | {"key": uuid.uuid4(), "first": day(500), "last": day(500)}
    assert "no price to change" in as_role("revenue").post("/forecast/actions/", far).text
    assert not RateDay.objects.filter(date=day(500))


def test_both_an_override_and_the_forecast_are_kept_and_scored(rates, staff, clock):
    sell(stay_request(1, 1))
    publish_forecast()
    with pytest.raises(Refusal, match="has 12 rooms"):
        override_forecast(night=day(1), rooms=13, note="Wedding", user=staff["revenue"])
    for night in (1, 1, 2):
        override_forecast(night=day(night), rooms=5, note="Wedding", user=staff["revenue"])
    withdraw_override(night=day(2))
    publish_forecast()
    assert [(night.forecast, night.computed) for night in outlook().nights[1:3]] == [(5, 1), (0, 0)]
    sell(stay_request(1, 1), stay_request(1, 1), stay_request(1, 1))
    publish_forecast()
    pass_time(clock, days=2)
    Stay.objects.update(status="stayed")
    assert Override.objects.count() == 2
    assert track_record.override_record(day(2)).total[-2:] == [3, 1]
    [near] = rows_by_heading(track_record.track_record(day(2)))
    assert (near["Forecasts"], near["Forecast's error"], near["Too high by"]) == (2, 1.5, -1.5)
    assert (near["Books alone"], near["Last year"]) == (1.5, None)


def test_staffing_counts_those_who_have_yet_to_book(rates):
    Board.objects.update(is_active=True)
    changed()
    sell(stay_request(1, 2, board="BB", adults=2))
    publish(new_guests=2, new_arrivals=1)
    ForecastNight.objects.update(forecast=0, low=0)
    ForecastNight.objects.filter(date__in=(day(1), day(2))).update(forecast=3, high=3)
    names = ("Rooms", "Guests", "Arrivals", "Departures", "Rooms to clean", "Breakfast", "Dinner")
    rows = [[row[name] for name in names] for row in rows_by_heading(staffing_table(outlook(), 4))]
    assert rows[1:] == [[3, 6, 3, 0, 0, 0, 0], [3, 6, 2, 2, 3, 6, 0], [0, 0, 0, 3, 3, 6, 0]]


def test_the_budget_is_checked_and_not_overwritten_unseen(as_role):
    client = as_role("revenue")
    assert "June has 360 room nights" in client.post("/forecast/budget/", {"rooms_5": 9, "rooms_6": 361}).text
    assert not Budget.objects.exists()
    client.post("/forecast/budget/", {"rooms_6": 200, "revenue_6": "20000.50", "seen": 0})
    assert (
        "nothing more was saved"
        in client.post("/forecast/budget/", {"rooms_6": 1, "seen": 0}, follow=True).text
    )
    assert Budget.objects.values_list("rooms", "revenue").get(month__month=6) == (200, Decimal("20000.50"))


@pytest.mark.parametrize("page", PAGES)
def test_every_table_exports_and_text_stays_text(as_role, load, page):
    client = as_role("revenue")
    assert client.get(f"/forecast/{page}").status_code == 200
    load([stay(str(n), 3, 1, segment="=1+1<b>", booked_on=TODAY) for n in range(11)])
    publish_forecast()
    response = client.get(f"/forecast/{page}?split=segment")
    assert "1+1<b>" not in response.text
    for name in response.context["tables"]:
        address = f"/forecast/{page}?split=segment&table={name}&format="
        rows = list(csv.reader(client.get(address + "csv").content.decode("utf-8-sig").splitlines()))
        sheet = openpyxl.load_workbook(BytesIO(client.get(address + "xlsx").content)).active
        assert sheet.max_row == len(rows)
        assert not any(cell.startswith("=") for row in rows for cell in row)


def test_the_front_desk_sees_no_revenue(as_role, rates):
    sell(stay_request(3, 1))
    publish_forecast()
    for page in ("", "pickup/", "parts/?measure=revenue&", f"nights/{day(3)}/"):
        for query in ("", "format=csv"):
            text = as_role("front_desk").get(f"/forecast/{page}{'?' * ('?' not in page)}{query}").text
            assert not any(word in text for word in ("€", "Room revenue", "Value since")), page


def test_board_takes_more_of_a_cheap_seasons_prices(load):
    Board.objects.filter(code="BB").update(price=20)
    load([stay(str(n), n - 364, 1, board="BB", nightly_rate=rate) for n, rate in ((50, 40), (150, 200))])
    nights = publish_forecast().nights
    assert [nights.get(date=day(n)).net_share for n in (52, 152)] == pytest.approx([0.5, 0.9])
