from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_clerks_day import go, sign_in
from tests.support.fake_channex import KEY, PROPERTY, fake_channex

pytestmark = pytest.mark.own_database

WORK = """
from resort_channels.models import Channel
from resort_channels.sending.sender import send_due
send_due(Channel.objects.get())
"""


def test_a_manager_connects_maps_previews_and_goes_live(installation, page):
    installation.env["CALENDAR_NETWORKS"] = "127.0.0.1"
    installation.set_up()
    installation.open_for_business()
    with (
        fake_channex(lambda: datetime.now(UTC), time_zone="Europe/Lisbon") as channex,
        installation.web() as url,
    ):
        double = channex.add_room("Double Room")
        plan = channex.add_plan(double, "Best Available Rate")
        channex.add_plan(channex.add_room("Twin Room"), "Best Available Rate")
        sign_in(page, url, "boss")
        go(page, "Channels")
        page.get_by_role("link", name="Connect Channex").click()
        page.get_by_label("Name", exact=True).fill("Channex")
        page.get_by_label("System").select_option(label="Another address")
        page.locator("[name=url]").fill(channex.url)
        page.get_by_label("Property id").fill(PROPERTY)
        page.get_by_label("API key").fill(KEY)
        page.keyboard.press("Enter")

        page.get_by_role("link", name="Map", exact=True).click()
        expect(page.get_by_label("Room type for Double Room").locator(":checked")).to_have_text("Double")
        twins_rate = page.get_by_label("Rate for Best Available Rate of Twin Room")
        expect(twins_rate).to_be_hidden()
        page.get_by_label("Rate for Best Available Rate of Double Room").select_option(label="Standard")
        expect(twins_rate.locator(":checked")).to_have_text("Standard")
        page.get_by_label("Rooms held back of Double Room").fill("3")
        page.get_by_label("Markup").fill("10")
        page.keyboard.press("Enter")

        expect(page.get_by_role("cell", name="17", exact=True)).to_have_count(14)
        expect(page.get_by_role("cell", name="110", exact=True)).to_have_count(14)
        page.get_by_role("button", name="Go live").click()
        expect(page.get_by_text("The latest changes are on their way.")).to_be_visible()

        installation.python(WORK)
        # The page refreshes itself.
        expect(page.locator(".exchanges .done")).to_have_count(2)
        assert set(channex.availability[double].values()) == {17}
        assert channex.held(plan, min(channex.availability[double]))["rates"][2] == 110
