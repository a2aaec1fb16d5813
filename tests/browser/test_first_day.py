import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.files import public_data
from tests.support.installation import PASSWORD

pytestmark = [pytest.mark.own_database, pytest.mark.trains]


def sign_in_to_demo(page, demo, role):
    page.goto(demo.url)
    page.get_by_label("Username").fill(role)
    page.get_by_label("Password").fill(re.search(rf" {role} +(\w{{12}})\n", demo.log.read_text())[1])
    page.keyboard.press("Enter")
    expect(page.locator(".figures")).to_be_visible()


def expect_full_dashboard(page, *, scored=8):
    expect(page.locator("#forecast-chart .scatterlayer .trace")).to_have_count(4)
    expect(page.locator("#inquiries .chance")).to_have_count(scored)
    expect(page.locator("#arrivals tbody tr").first).to_be_visible()
    expect(page.locator(".demo-label")).to_contain_text("simulated")


def test_from_the_one_time_link_to_a_forecast_and_a_scored_inquiry(installation, page, tmp_path):
    with installation.serving(until="?token=") as server:
        page.goto(re.search(r"http\S+token=\w+", server.log.read_text())[0])
        page.get_by_label("Name", exact=True).fill("Owner")
        page.get_by_label("Username").fill("owner")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Name of the property").fill("Quinta do Teste")
        page.get_by_label("Country").select_option("PT")
        page.get_by_label("Currency").select_option("EUR")
        expect(page.get_by_label("Time zone")).to_have_value("Europe/Lisbon")
        page.get_by_role("button", name="Add a line").click()
        page.get_by_label("Room type").last.fill("Double")
        page.get_by_label("Sleeps").last.fill("2")
        page.get_by_label("Room numbers").last.fill("1-10")
        page.get_by_role("button", name="Finish set-up").click()

        page.get_by_role("link", name="Import your history").click()
        arrival, departure = (datetime.now(UTC) + timedelta(days) for days in (-2, 3))
        export = tmp_path / "export.csv"
        export.write_text(
            f"Nr;Arrival;Departure;Status;Room\n77;{arrival:%d %b %Y};{departure:%d %b %Y};Anwesend;4\n"
        )
        page.get_by_label("File", exact=True).set_input_files(export)
        page.get_by_role("button", name="Upload and check").click()
        page.get_by_label("Reference (required)").select_option("Nr")
        page.get_by_role("button", name="Check again").click()
        page.get_by_label("Anwesend").select_option("in_house")
        page.get_by_role("button", name="Check with these changes").click()
        expect(page.get_by_text("1 reservation: 1 in house.")).to_be_visible()
        page.get_by_role("button", name="Import", exact=True).click()
        page.get_by_role("link", name="Go to the dashboard").click()
        expect(page.locator("#figure-occupancy")).to_contain_text("1 of 10 rooms")
        expect(page.locator("#forecast-chart .main-svg").first).to_be_visible()

        page.get_by_role("link", name="New inquiry").click()
        page.get_by_label("Name").fill("Ada Example")
        page.keyboard.press("Enter")
        expect(page.locator("#score .big")).to_have_text("10%")

        page.get_by_role("link", name="Nightly job").click()
        page.get_by_role("button", name="Run now").click()
        expect(page.locator("tbody tr").first).to_contain_text("1 open inquiry scored")


def test_the_demo_on_the_real_history(installation, page):
    files = [
        "--history",
        public_data("algarve_resort.csv"),
        "--inquiries",
        public_data("dublin_inquiries.csv"),
    ]
    with installation.serving("demo", *files, "--rooms=187", "--as-of=2016-08-15") as demo:
        sign_in_to_demo(page, demo, "manager")
        expect_full_dashboard(page)
        expect(page.locator("#figure-occupancy")).to_contain_text("179 of 187 rooms")
