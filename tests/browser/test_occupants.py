from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.test_clerks_day import go, sign_in
from tests.support.occupants import BEN, passport_lines

pytestmark = pytest.mark.own_database

PREPARE = """
from datetime import timedelta
from decimal import Decimal
from reservations import models
from reservations.pricing.stay_request import StayRequest
from reservations.sales.new_reservation import book
from resort_core.models import Property

Property.objects.update(country="IT")
today = Property.current().business_date
stay_request = StayRequest(
    room_type_id=models.RoomType.objects.get().pk, plan_id=models.RatePlan.objects.get().pk,
    arrival=today, departure=today + timedelta(2), nightly_price=Decimal(100), child_ages=(8, 11),
)
guest = models.Guest(name="Ada Müller", country="DE")
book(reservation=models.Reservation(), guest=guest, stay_requests=[stay_request], user=None)
"""


def test_a_family_is_typed_and_scanned_without_the_mouse(installation, page):
    installation.set_up()
    installation.python(PREPARE)
    with installation.serving() as server:
        sign_in(page, server.url, "boss")
        go(page, "Day lists")
        page.get_by_role("link", name="Occupants 0 of 4").click()
        people = page.locator(".person")
        expect(people.first.get_by_label("Born on")).to_be_focused()
        page.keyboard.type("090384\nf\nd\np\nC01X00T47\nLena\n030718\nf\nPaul\n210215\nm\n")
        expect(people.nth(2).get_by_label("Born in")).to_have_value("Germany")

        # The scanner begins in the field that has the cursor.
        page.keyboard.type(passport_lines(replace(BEN, surname="Mueller")) + "\n")
        expect(page.locator("#scan-result")).to_contain_text("Benedikt Müller is filled in")
        expect(people.nth(3).get_by_label("Given names")).to_have_value("Benedikt")
        expect(page.locator(".is-missing")).to_have_count(0)

        page.get_by_role("button", name="Save and check in").press("Enter")
        expect(page.get_by_text("Ada Müller is checked in")).to_be_visible()
        expect(page.get_by_role("link", name="Occupants", exact=True)).to_be_visible()
