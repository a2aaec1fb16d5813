import pytest
from playwright.sync_api import expect

from tests.browser.test_billing import follow, press
from tests.browser.test_booking_site import check  # noqa: F401
from tests.browser.test_clerks_day import sign_in
from tests.support.files import public_data

pytestmark = [pytest.mark.own_database, pytest.mark.trains]


def test_from_an_upload_to_a_comparison_and_a_scenario(installation, page, check):  # noqa: F811
    installation.set_up()
    with installation.serving() as server:
        sign_in(page, server.url, "boss")
        page.goto(f"{server.url}/forecast/data/")
        page.get_by_label("File").set_input_files(public_data("turkey_quarterly.csv"))
        press(page, "Upload")
        expect(page.get_by_text("6 series stored")).to_be_visible()

        follow(page, "Studies")
        follow(page, "Compare methods")
        page.get_by_label("Series", exact=True).select_option(label="visitors")
        for name in ("gru", "prophet", "covid"):
            page.get_by_label(name, exact=True).check()
        press(page, "Run")
        expect(page.locator("#errors")).to_contain_text("prophet", timeout=240_000)
        expect(page.locator("#errors")).to_contain_text("gru")
        expect(page.locator("#importance")).to_contain_text("covid")
        expect(page.locator(".chart .legend")).to_contain_text("Actual")
        check()

        page.goto(f"{server.url}/forecast/studies/scenario/")
        page.get_by_label("Name", exact=True).fill("The pandemic ends")
        for name in ("own:arrivals", "own:revenue"):
            page.locator(f"[name=series][value='{name}']").uncheck()
        page.get_by_role("group", name="Series").get_by_label("visitors").check()
        change = page.get_by_role("group", name="Change 1")
        change.get_by_label("Variable").select_option(label="covid")
        change.get_by_label("What it does").select_option("ends")
        change.get_by_label("From").fill("2022-04-01")
        press(page, "Run")
        expect(page.get_by_role("row", name="Q1 2022")).to_contain_text("0.0%")
        expect(page.get_by_text("no clear effect")).to_have_count(0)
        base, ended = page.get_by_role("row", name="In all").get_by_role("cell").all_inner_texts()[1:3]
        assert int(ended.replace(",", "")) > int(base.replace(",", ""))
        check()
