import csv
import random
import uuid
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from reservations.models import (
    Board,
    ChildBand,
    Closure,
    RateChange,
    RateChangeLine,
    RateDay,
    RatePlan,
    RoomType,
)
from reservations.pricing.rate_calendar import EMPTY_CELL, read_cells
from reservations.pricing.rate_change_outcomes import change_all_plans, change_rates
from reservations.pricing.rate_history import runs_of
from reservations.views import rate_history
from resort.api.tokens import make_token
from resort_core.dates import nights_between
from resort_core.refusals import Refusal
from tests.reservations.test_setup_pages import send
from tests.support.desk import room_type, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.forms import press

PAGE = "/rates/history/"


@pytest.fixture
def manager(as_role, rates):
    return as_role("manager")


def latest(*columns):
    """The lines of the last change."""
    lines = RateChange.objects.latest("id").lines
    return set(lines.values_list(*columns, "field", "before", "after"))


def nights_of(run):
    days = nights_between(run.first_night, run.last_night + timedelta(1))
    return [night for night in days if str(night.weekday()) in run.weekdays]


def delete(client, slug, item, button="Delete"):
    press(client, client.get(f"/settings/{slug}/{item.pk}/delete/"), button)


def test_the_calendar_page_records_who_changed_what_and_when(manager, rates, staff, clock):
    double = room_type("DBL")
    form = {"key": uuid.uuid4(), "plan": rates.pk, "types": [double.pk], "weekdays": range(7)}
    manager.post("/rates/", form | {"first": day(3), "last": day(5), "price": "120.50", "stop_sell": "true"})
    change = RateChange.objects.latest("id")
    assert (change.made_at, change.business_date, change.user) == (clock.now, day(0), staff["manager"])
    assert latest("plan_id", "room_type_id", "first_night", "last_night") == {
        (rates.pk, double.pk, day(3), day(5), "price", "100", "120.5"),
        (rates.pk, double.pk, day(3), day(5), "stop_sell", "false", "true"),
    }


def test_acting_on_a_critical_date_is_one_entry(manager):
    entries = RateChange.objects.count()
    form = {"key": uuid.uuid4(), "first": day(3), "last": day(3), "action": "rate_change"}
    manager.post("/forecast/actions/", form | {"change_percent": 10, "min_stay": 2})
    assert RateChange.objects.count() == entries + 1
    assert latest("plan_name", "room_type_name") == {
        ("Standard", "Double", "price", "100", "110"),
        ("Standard", "Suite", "price", "200", "220"),
        ("", "Double", "min_stay", "0", "2"),
        ("", "Suite", "min_stay", "0", "2"),
    }


def test_the_api_is_recorded(rates, staff, client):
    token = make_token(name="Tool", owner=staff["revenue"], user=None)
    sent = {
        "first": day(3),
        "last": day(3),
        "plan": rates.pk,
        "room_types": [room_type("DBL").pk],
        "price": "0",
    }
    client.post("/api/v1/rates/", sent, "application/json", headers={"Authorization": f"Bearer {token}"})
    assert latest("change__user") == {(staff["revenue"].pk, "price", "100", "")}


def test_what_changes_nothing_or_is_refused_leaves_no_entry(manager, rates):
    entries = RateChange.objects.count()
    set_calendar(3, 5, price=Decimal(100))
    with pytest.raises(Refusal):
        set_calendar(3, 5, min_stay=5, max_stay=2)
    assert send(manager, f"/settings/plans/{rates.pk}/", name="Flexible").status_code == 302
    assert RateChange.objects.count() == entries


@pytest.mark.parametrize("seed", range(5))
def test_replaying_the_record_gives_the_calendar(rates, staff, clock, seed):
    chance = random.Random(seed)
    types = list(RoomType.objects.all())
    edits = [
        {"values": {"price": Decimal(price)}, "change_percent": None} for price in ("0", "80", "99.90")
    ] + [
        {"values": {}, "change_percent": Decimal("7.5")},
        {"values": {"min_stay": 3, "closed_to_arrival": True}, "change_percent": Decimal(-4)},
        {"values": {"min_stay": 0, "stop_sell": True}, "change_percent": None},
    ]
    with CaptureQueriesContext(connection) as queries:
        for _ in range(12):
            clock.now += timedelta(hours=5)
            first = chance.randrange(40)
            nights = {"first": day(first), "last": day(first + chance.randrange(7, 40))}
            weekdays = chance.sample(range(7), chance.randint(1, 7))
            some_types = chance.sample(types, chance.randint(1, 2))
            change_rates(
                plan=rates, types=some_types, weekdays=weekdays, user=None, **nights, **chance.choice(edits)
            )
        change_all_plans(
            first=day(0), last=day(60), types=types, stop_sell=False, min_stay=2, user=staff["revenue"]
        )
    rewrites = [query["sql"] for query in queries if query["sql"].startswith(("UPDATE", "DELETE"))]
    assert rewrites
    assert not [sql for sql in rewrites if "ratechange" in sql]

    def parsed(text):
        words = {"": None, "true": True, "false": False}
        return words[text] if text in words else Decimal(text)

    replayed = defaultdict(lambda: EMPTY_CELL)
    for line in RateChangeLine.objects.order_by("id"):
        for night in nights_of(line):
            key = (line.plan_id, line.room_type_id, night)
            assert getattr(replayed[key], line.field) == parsed(line.before)
            replayed[key] = replayed[key]._replace(**{line.field: parsed(line.after)})
    assert {key: cell for key, cell in replayed.items() if cell != EMPTY_CELL} == read_cells(
        RateDay.objects.all()
    )


def test_runs_cover_exactly_their_nights():
    chance = random.Random(1)
    for _ in range(300):
        nights = sorted(day(number) for number in chance.sample(range(60), chance.randint(1, 60)))
        assert [night for run in runs_of(nights) for night in nights_of(run)] == nights


def test_years_of_weekend_prices_are_one_line_a_type(rates):
    set_calendar(500, 1590, types=["DBL", "STE"], weekdays=[4, 5], price=Decimal(150))
    assert latest("room_type_name", "weekdays") == {
        ("Double", "45", "price", "", "150"),
        ("Suite", "45", "price", "", "150"),
    }
    assert RateChange.objects.latest("id").lines.count() == 2


def test_changes_of_plans_children_and_boards_are_recorded(manager, rates):
    send(
        manager, f"/settings/plans/{rates.pk}/", single_supplement="-15", extra_guest="40", included_guests=3
    )
    assert latest("plan_id", "first_night") == {
        (rates.pk, None, "single_supplement", "0", "-15"),
        (rates.pk, None, "extra_guest", "0", "40"),
        (rates.pk, None, "included_guests", "2", "3"),
    }
    send(manager, "/settings/plans/new/", name="Saver", parent=rates.pk, adjust_percent="-12.5")
    assert latest("plan_name") >= {
        ("Saver", "parent", "", str(rates.pk)),
        ("Saver", "adjust_percent", "", "-12.5"),
    }
    send(manager, "/settings/children/new/", up_to_age=2, percent=0)
    assert latest("item") == {("2", "child_percent", "", "0")}
    send(manager, f"/settings/boards/{Board.objects.get(code='HB').pk}/", price="25", is_active=True)
    assert latest("item") == {("HB", "board_price", "0", "25"), ("HB", "board_on_sale", "false", "true")}
    send(manager, "/settings/extras/new/", name="Dog", price="12.50")
    assert ("Dog", "extra_price", "", "12.5") in latest("item")
    send(manager, "/settings/promotions/new/", code="SUN", percent=10, book_by=day(9))
    assert latest("item") >= {("SUN", "code_percent", "", "10"), ("SUN", "code_book_by", "", str(day(9)))}
    send(manager, f"/settings/room-types/{room_type('DBL').pk}/", overbooking_limit=2)
    assert latest("room_type_name") == {("Double", "overbooking_limit", "0", "2")}
    shown = {(row.what, row.after) for row in manager.get(PAGE).context["rows"]}
    assert shown >= {("Derived from", "Standard"), ("Last day to book with code: SUN", day(9))}


def test_a_closure_records_only_the_nights_that_close_or_open(manager):
    send(manager, "/settings/closures/new/", reason="Works", first_night=day(5), last_night=day(9))
    assert latest("first_night", "last_night") == {(day(5), day(9), "closed", "false", "true")}
    closure = Closure.objects.get()
    send(manager, f"/settings/closures/{closure.pk}/", first_night=day(7), last_night=day(12))
    assert latest("first_night", "last_night") == {
        (day(5), day(6), "closed", "true", "false"),
        (day(10), day(12), "closed", "false", "true"),
    }
    Closure.objects.create(reason="Winter", first_night=day(11), last_night=date.max)
    delete(manager, "closures", closure)
    assert latest("first_night", "last_night") == {(day(7), day(10), "closed", "true", "false")}


def test_the_record_outlives_a_plan_and_says_what_went_with_it(manager):
    winter = RatePlan.objects.create(name="Winter")
    set_calendar(0, 9, plan=winter, price=Decimal(80))
    RatePlan.objects.create(name="Saver", parent=winter, adjust_percent=-10)
    ChildBand.objects.create(plan=winter, up_to_age=5, percent=30)
    delete(manager, "plans", winter)
    assert not RatePlan.objects.filter(name="Winter").exists()
    assert latest("plan_name") >= {
        ("Winter", "price", "80", ""),
        ("Winter", "child_percent", "30", ""),
        ("Saver", "adjust_percent", "-10", ""),
    }
    rows = manager.get(PAGE, {"plan": winter.pk}).context["rows"]
    assert [(row.before, row.after) for row in rows if row.what == "Price"] == [(80, None), (None, 80)]


def test_the_record_outlives_a_room_type(manager):
    villa = RoomType.objects.create(code="VIL", name="Villa")
    set_calendar(0, 9, types=["VIL"], price=Decimal(500))
    delete(manager, "room-types", villa)
    rows = manager.get(PAGE, {"room_type": villa.pk}).context["rows"]
    assert [(row.room_type, row.before, row.after) for row in rows] == [
        ("Villa", 500, None),
        ("Villa", None, 500),
    ]


def test_a_plan_that_only_goes_off_sale_is_recorded(manager, rates):
    sell(stay_request())
    delete(manager, "plans", rates, "Take it off sale")
    assert latest("plan_id") == {(rates.pk, "plan_on_sale", "true", "false")}


def test_the_page_shows_what_bears_on_a_night_a_plan_and_a_type(as_role, rates):
    client = as_role("revenue")
    saver = RatePlan.objects.create(name="Saver", parent=rates, adjust_percent=-10)
    other = RatePlan.objects.create(name="Other")
    set_calendar(3, 30, weekdays=[day(3).weekday()], price=Decimal(120))
    set_calendar(3, 4, plan=None, min_stay=2)
    set_calendar(3, 4, plan=other, types=["STE"], price=Decimal(70))

    def shown(**asked):
        return [row.after for row in client.get(PAGE, asked).context["rows"]]

    assert shown() == [70, 2, 120, 200, 100]
    assert shown(night=day(10)) == [120, 200, 100]
    assert shown(night=day(11)) == [200, 100]
    assert shown(plan=other.pk) == [70, 2]
    assert shown(plan=saver.pk, room_type=room_type("DBL").pk) == [2, 120, 100]
    refused = client.get(PAGE, {"night": "soon", "format": "csv"})
    assert (refused.context["rows"], list(refused.context["form"].errors)) == ([], ["night"])


def test_the_page_is_paged_and_its_download_is_whole(manager, monkeypatch, tmp_path):
    plan = RatePlan.objects.create(name="=Winter")
    for night in range(55):
        set_calendar(night, night, plan=plan, price=Decimal(50 + night))
    asked = {"plan": plan.pk}
    assert [len(manager.get(PAGE, asked | {"page": page}).context["rows"]) for page in (1, 2)] == [50, 5]
    text = manager.get(PAGE, asked | {"format": "csv"}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert len(rows) == 55
    assert [rows[0][name] for name in ("First night", "Plan", "Before", "After")] == [
        str(day(54)),
        "'=Winter",
        "",
        "104.00",
    ]
    file = tmp_path / "history.xlsx"
    file.write_bytes(manager.get(PAGE, asked | {"format": "xlsx"}).content)
    assert (
        CalamineWorkbook.from_path(file).get_sheet_by_index(0, load_merged_cells=False).to_python()[1][-1]
        == 104
    )
    monkeypatch.setattr(rate_history, "MAX_DOWNLOAD_LINES", 54)
    assert "at most 54 lines" in manager.get(PAGE, asked | {"format": "csv"}).text


def test_the_rate_calendar_leads_to_it(manager):
    assert f'href="{PAGE}' in manager.get("/rates/").text
