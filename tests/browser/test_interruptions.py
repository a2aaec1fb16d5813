from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_clerks_day import drag, go, point, row, sign_in

pytestmark = pytest.mark.own_database


def type_date(field, day):
    """Digit by digit, in the order of the browser's language."""
    field.blur()
    field.focus()
    field.page.keyboard.type(f"{day:%m%d%Y}")


def check_typing_the_arrival(page):
    arrival = page.get_by_label("Arrival")
    departure = page.get_by_label("Departure")
    year = date.fromisoformat(arrival.input_value()).year + 1
    arrival.fill(f"{year}-06-25")
    departure.fill(f"{year}-07-05")
    # On the way it reads 25 July, which is after the departure.
    type_date(arrival, date(year, 7, 1))
    assert (arrival.input_value(), departure.input_value()) == (f"{year}-07-01", f"{year}-07-05")
    type_date(arrival, date(year, 7, 10))
    assert date.fromisoformat(departure.input_value()) == date(year, 7, 10) + timedelta(10)


def lose_connection_during(page, action):
    page.context.set_offline(True)
    action()
    expect(page.locator("#connection")).to_contain_text("Nothing was saved", timeout=10_000)
    page.context.set_offline(False)


def test_typing_arrival_keeps_departure_and_lost_connection_is_shown(installation, page):
    installation.set_up()
    installation.open_for_business()
    with installation.web() as url:
        sign_in(page, url, "boss")
        page.goto(f"{url}/reservations/new/")
        check_typing_the_arrival(page)

        page.goto(f"{url}/reservations/new/")
        page.get_by_label("Room", exact=True).select_option(label="101")
        lose_connection_during(page, lambda: page.get_by_label("Adults").fill("1"))
        page.get_by_label("Adults").fill("2")
        expect(page.locator("#connection")).to_be_hidden()

        page.get_by_label("Guest", exact=True).fill("Al")
        book = page.get_by_role("button", name="Book", exact=True)
        lose_connection_during(page, book.click)
        book.click()
        expect(page.get_by_text("Al is booked")).to_be_visible()

        go(page, "Housekeeping")
        lose_connection_during(page, page.get_by_role("button", name="Dirty").first.click)

        go(page, "Tape chart")
        expect(row(page, "101")).to_contain_text("Al")
        with page.expect_response(lambda response: "have=" in response.url):
            lose_connection_during(page, lambda: drag(page, point(page, "101", 0.4), point(page, "103", 0.4)))
        # The chart's next poll has worked, and the news of the lost move is still there.
        expect(page.locator("#connection")).to_contain_text("Nothing was saved. Try again")
        expect(page.locator("#connection")).to_be_visible()
        expect(row(page, "101")).to_contain_text("Al")
