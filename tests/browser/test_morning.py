import pytest
from playwright.sync_api import expect

from tests.browser.test_billing import follow, press
from tests.browser.test_booking_site import check  # noqa: F401
from tests.browser.test_clerks_day import sign_in

pytestmark = pytest.mark.own_database

# Nineteen of the twenty rooms are booked for tonight and tomorrow, and one more was cancelled.
PREPARE = """
from datetime import timedelta
from decimal import Decimal
from forecasting.forecast_run import publish_forecast
from resort.workflows.cancellation import cancel
from reservations.models import Guest, RatePlan, Reservation, RoomType
from reservations.pricing.rate_calendar import edit_calendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales.new_reservation import book
from resort_core.models import Property
today, plan, kind = Property.current().business_date, RatePlan.objects.get(), RoomType.objects.get()
nights = {"first": today, "last": today + timedelta(9)}
edit_calendar(plan=plan, types=[kind], values={"price": Decimal(100)}, user=None, **nights)
departure = today + timedelta(2)
stay_request = StayRequest(room_type_id=kind.pk, plan_id=plan.pk, arrival=today, departure=departure)
for rooms in (19, 1):
    direct = Reservation(segment="Direct")
    last = book(reservation=direct, guest=Guest(name="Ada"), stay_requests=[stay_request] * rooms, user=None)
cancel(stay=last.stays.get(), user=None)
publish_forecast()
from forecasting.methods.prices.proposals import PriceProposal, Reason, Response
from forecasting.recommendations.publish import publish
rises = [
    PriceProposal(today.toordinal() + night, 0, 10 * night, Reason.FILLING, 2, 4, Decimal(100), Decimal(108))
    for night in (3, 5, 6, 8)
]
publish(today=today, plan_id=plan.pk, type_ids=[kind.pk], proposals=rises, response=Response(15))
# So that the nightly job does not replace that list meanwhile.
from resort_core.models import Job
Job.objects.update_or_create(key=f"nightly:{today}", defaults={"kind": "nightly", "state": "done"})
"""


def walk_the_list(page, check):  # noqa: F811
    """From the outlook, and back to it."""
    follow(page, "Recommendations for 4 nights")
    rows = page.get_by_role("article")
    expect(rows).to_contain_text(["€110", "€80", "€30"])
    rows.first.get_by_text("1 room type, 2 nights").click()
    expect(rows.first.get_by_role("cell", name="€100 → €108")).to_have_count(2)
    check()
    press(rows.first, "Accept")
    expect(page.get_by_text("Accepted: 2 prices")).to_be_visible()
    press(rows.first, "Lock")
    expect(rows).to_have_count(1)
    press(page, "Accept all")
    expect(page.get_by_text("Nothing waits for a decision")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("Undone: 1 price")).to_be_visible()
    follow(page.get_by_role("navigation", name="Rates"), "Calendar")
    expect(page.locator("#calendar td", has_text="108 list 100")).to_have_count(2)
    follow(page, "Forecast")


def test_a_revenue_managers_morning(installation, page, check):  # noqa: F811
    installation.set_up()
    installation.python(PREPARE)
    with installation.serving() as server:
        sign_in(page, server.url, "boss")
        page.get_by_role("navigation", name="Main").get_by_role("link", name="Forecast").click()
        expect(page.locator(".figure", has_text="since yesterday")).to_contain_text("40 new, 2 cancelled")
        expect(page.locator("#heat-map a")).to_have_count(365)
        for name in ("Weeks", "Months", "Against same time last year", "Against budget", "On the books"):
            press(page, name)
        expect(page.locator("#heat-map a").first).to_have_text("95")
        check()

        walk_the_list(page, check)

        follow(page, "Pickup and pace")
        expect(page.locator("#pace_by_segment").get_by_role("row", name="Direct")).to_contain_text("+38")
        check()

        follow(page, "Outlook")
        page.locator("#alerts").get_by_role("link", name="Act", exact=True).click()
        page.get_by_label("Change rates by %").fill("15")
        page.get_by_label("Minimum stay").fill("2")
        press(page, "Apply")
        expect(page.locator(".alert")).to_contain_text("From €115.00, minimum stay 2")
        check()

        page.locator(".alert h2 a").click()
        expect(page.locator("#explained")).to_contain_text("On the books19")
        expect(page.locator("#curve-chart .scatterlayer")).to_be_visible()
        page.get_by_label("Rooms you expect").fill("20")
        page.get_by_label("Why").fill("The last room always sells")
        press(page, "Override")
        expect(page.locator("#explained")).to_contain_text("Override20")
        check()

        follow(page, "Track record")
        expect(page.locator("#overrides")).to_contain_text("The last room always sells")
        follow(page, "Budget")
        for field in page.get_by_label("Rooms,").all():
            field.fill("300")
        # Key by key, because a number input would drop the comma.
        page.get_by_label("Revenue, June").press_sequentially("120,000")
        page.get_by_label("Revenue, July").press_sequentially("99,50")
        press(page, "Save")
        expect(page.get_by_text("is saved")).to_be_visible()
        expect(page.get_by_label("Revenue, June")).to_have_value("120000")
        expect(page.get_by_label("Revenue, July")).to_have_value("99.50")
        check()
        follow(page, "Outlook")
        expect(page.locator("#outlook").get_by_role("cell", name="300", exact=True).first).to_be_visible()

        follow(page, "Staffing")
        with page.expect_download() as download:
            follow(page, "CSV")
        assert download.value.path().read_text().splitlines()[1].split(",")[1:5] == ["20", "40", "20", "19"]
