"""Every search on the booking site is written down with its outcome."""

import csv
from decimal import Decimal as D
from io import StringIO

import pytest
from django.db import DataError

from online.models import SiteSearch
from online.searches import record
from reservations.models import Closure, Promotion, RatePlan
from tests.site.conftest import Visitor, pick, query
from tests.support.desk import pass_time, room_type, sell, set_calendar, stay_request
from tests.support.files import day

BOTH = ["DBL", "STE"]


@pytest.fixture(autouse=True)
def nobody_has_searched():
    record._first_asked.clear()


def outcomes():
    return list(SiteSearch.objects.order_by("id").values_list("outcome", flat=True))


def repeats():
    return list(SiteSearch.objects.order_by("id").values_list("is_repeat", flat=True))


def fill(kind, rooms):
    for _ in range(rooms):
        sell(stay_request(11, 1, kind))


def test_a_search_is_recorded_with_what_it_found_and_nothing_else(clock):
    Promotion.objects.create(code="ADA-EXAMPLE", percent=10)
    Visitor(language="de").search(rooms=2, adults1=1, children1=1, age1_1=6, code="ada-example")
    [row] = SiteSearch.objects.values()
    del row["id"]
    assert row == {
        "at": clock.now,
        "business_date": day(0),
        "arrival": day(10),
        "departure": day(12),
        "rooms": 2,
        "adults": 3,
        "children": 1,
        "language": "de",
        "outcome": "offered",
        "room_types_offered": 2,
        "lowest_price": D(180),
        "is_repeat": False,
    }


@pytest.mark.parametrize(
    ("asked", "outcome"),
    [
        ({"adults1": 6}, "spread"),
        ({"adults1": 1, "children1": 6} | {f"age1_{child}": 5 for child in range(1, 7)}, "party_too_large"),
        ({"arrival": 500}, "no_price"),
        ({"nights": 31}, "too_long"),
        ({"arrival": 800}, "too_far_ahead"),
    ],
)
def test_what_is_asked_for_decides_the_outcome(guest, asked, outcome):
    guest.search(**asked)
    assert outcomes() == [outcome]


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ({"min_stay": 3}, "minimum_stay"),
        ({"max_stay": 1}, "restricted"),
        ({"stop_sell": True}, "restricted"),
        ({"closed_to_arrival": True}, "restricted"),
        ({"closed_to_departure": True}, "restricted"),
        ({"price": D(0)}, "no_price"),
    ],
)
def test_the_rate_calendar_is_blamed_only_while_a_room_is_free(guest, rule, outcome):
    fill("STE", 2)
    fill("DBL", 9)
    set_calendar(10, 12, types=BOTH, **rule)
    guest.search()
    guest.search(rooms=2)
    assert outcomes() == [outcome, "sold_out"]
    assert set(SiteSearch.objects.values_list("room_types_offered", "lowest_price")) == {(0, None)}


def test_a_closure_is_not_taken_for_a_full_hotel(guest):
    Closure.objects.create(
        first_night=day(11), last_night=day(11), reason="Works", room_type=room_type("DBL")
    )
    fill("STE", 2)
    guest.search()
    Closure.objects.create(first_night=day(20), last_night=day(20), reason="Winter")
    guest.search(arrival=19)
    assert outcomes() == ["sold_out", "closed"]


def test_without_a_plan_on_the_site_there_is_no_price(guest):
    plan = RatePlan.objects.get()
    plan.is_online = False
    plan.save()
    guest.search()
    assert outcomes() == ["no_price"]


def test_slips_in_the_form_and_choosing_a_room_are_no_searches(guest):
    guest.search(arrival=-3)
    guest.search(nights=0)
    guest.search(nights=31, children1=1)
    guest.get(f"/book/en/?{query()}")
    guest.search(rooms=2, pick=pick())
    guest.hold()
    assert outcomes() == []


def test_going_back_or_switching_the_language_is_marked_as_a_repeat(guest, clock):
    guest.search()
    guest.search(code="SUN")
    Visitor(language="it").search()
    assert repeats() == [False, True, True]
    guest.search(adults1=1)
    Visitor("203.0.113.2").search()
    pass_time(clock, minutes=61)
    guest.search()
    assert repeats()[3:] == [False, False, False]


def test_a_flood_ends_at_the_limit_of_pages(guest):
    statuses = [guest.search(arrival=800).status_code for _ in range(125)]
    assert (statuses.count(429), SiteSearch.objects.count()) == (5, 120)


def test_a_search_that_the_database_refuses_costs_the_guest_nothing(guest, monkeypatch, caplog):
    def refuse(rows):
        raise DataError("Out of range")

    monkeypatch.setattr(SiteSearch.objects, "bulk_create", refuse)
    assert "€200.00" in guest.search().text
    assert "The database refuses 1 searches" in caplog.text


def test_a_revenue_manager_reads_and_downloads_the_searches_by_arrival(as_role):
    client = as_role("revenue")
    assert "Nobody has searched" in client.get("/forecast/searches/").text
    set_calendar(10, 10, types=BOTH, min_stay=3)
    for number, asked in enumerate([{}, {}, {"nights": 3}, {"nights": 40}, {"arrival": 5}]):
        visitor = Visitor(f"203.0.113.{number}")
        visitor.search(**asked)
        visitor.search(**asked)

    page = client.get("/forecast/searches/")
    assert [(row.arrival, row.searches, row.found_nothing) for row in page.context["page"]] == [
        (day(5), 1, 0),
        (day(10), 4, 3),
    ]
    assert "2 × Minimum stay" in page.text
    file = client.get("/forecast/searches/?format=csv").content.decode("utf-8-sig")
    last = list(csv.DictReader(StringIO(file)))[-1]
    assert {name: value for name, value in last.items() if value != "0"} == {
        "Arrival": str(day(10)),
        "Searches": "4",
        "Found nothing": "3",
        "Minimum stay": "2",
        "Stay too long": "1",
    }


def test_the_page_keeps_to_its_period_and_shows_past_arrivals_apart(guest, as_role):
    guest.search(arrival=5)
    guest.search(arrival=6)
    SiteSearch.objects.filter(arrival=day(6)).update(business_date=day(-30), arrival=day(-1))
    client = as_role("revenue")

    def arrivals(asked):
        return [row.arrival for row in client.get(f"/forecast/searches/?{asked}").context["page"]]

    assert arrivals("days=90") == arrivals("days=x") == [day(5)]
    assert (arrivals("arrivals=past"), arrivals("arrivals=past&days=90")) == ([], [day(-1)])
