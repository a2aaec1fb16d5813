from decimal import Decimal

from inquiries.inquiry_edits import record_inquiry
from reservations import catalogue
from reservations.models import Board
from tests.support.bills import arrive, report, set_tax
from tests.support.desk import pass_time, sell, stay_request
from tests.support.files import day, stay

ATTACK = "<img src=x onerror=alert(1)>"


def test_todays_figures(load, as_role):
    load(
        [
            stay("expected", 0, adults=2, children=1, deposit_paid="40"),
            stay("arrived", 0, status="in_house"),
            stay("cancelled", 0, cancelled_on=day(-1), deposit_paid="25"),
            stay("due out", -2, status="in_house"),
            stay("left", -2, status="stayed", deposit_paid="10"),
            stay("staying", -1, 3),
        ]
    )
    today = as_role("manager").get("/").context["today"]
    counts = [today.counts[name] for name in ("arrivals", "to_arrive", "departures", "to_leave")]
    assert (counts, today.staying_on) == ([2, 1, 2, 1], 1)
    assert (today.occupancy, today.month_so_far.revenue, today.owed["deposits"]) == (3 / 12, 800, -40)


def test_the_month_so_far_has_the_reports_adr(books, as_role):
    set_tax("lodging", 10)
    Board.objects.filter(code="HB").update(price=20, is_active=True)
    catalogue.changed()
    arrive(2, board="HB")
    # Of 140 a night, 100 are for the room, and 90.91 without tax.
    assert report("performance", -9, 0)["Total"]["ADR"] == Decimal("90.91")
    assert "€90.91 ADR" in " ".join(as_role("revenue").get("/").text.split())


def test_housekeeping_sees_rooms_but_no_names_or_money(load, as_role):
    load([stay("REF77", 0, guest_name="Ada Example", room="107")])
    record_inquiry(guest="Bo Example")
    page = as_role("housekeeping").get("/").text
    assert "107" in page
    assert not any(secret in page for secret in ("Example", "REF77", "€"))


def test_the_desk_starts_with_arrivals_and_revenue_with_the_forecast(as_role):
    desk, revenue = as_role("front_desk").get("/").text, as_role("revenue").get("/").text
    assert desk.index('id="arrivals"') < desk.index('id="inquiries"') < desk.index("Occupancy forecast")
    assert revenue.index("Occupancy forecast") < revenue.index('id="inquiries"')


def test_users_text_stays_text(load, as_role):
    load([stay(ATTACK, 0, guest_name=ATTACK, room_type=ATTACK, segment=ATTACK)])
    inquiry, client = record_inquiry(guest=ATTACK, message=ATTACK), as_role("manager")
    for address in (
        "/",
        "/reservations/",
        "/lists/",
        "/guests/",
        "/search/?q=onerror",
        "/reservations/without-room/",
        f"/inquiries/{inquiry.pk}/",
        "/settings/rooms/",
    ):
        page = client.get(address).text
        assert "&lt;img src=x" in page
        assert ATTACK not in page


def test_only_stays_that_should_have_come_or_gone_are_overdue(books, as_role, clock):
    sell(stay_request(0, 3))
    sell(stay_request(2, 3))
    arrive(1)
    arrive(3)
    pass_time(clock, days=2)
    assert as_role("front_desk").get("/").context["today"].counts["overdue"] == 2
