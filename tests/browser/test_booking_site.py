import re
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_billing import follow, press
from tests.browser.test_clerks_day import sign_in
from tests.support.fake_stripe import fake_stripe
from tests.support.installation import Installation
from tests.support.mail_server import mail_server
from tests.support.services import wait_for

pytestmark = pytest.mark.own_database

PREPARE = """
from datetime import timedelta
from reservations import models
from reservations.pricing.rate_calendar import edit_calendar
from resort_core.models import Property
from resort_core.models import User
from resort.demo.booking_site import open_site
from resort.demo.seller import install_invoice_settings

today, plan = Property.current().business_date, models.RatePlan.objects.get()
plan.deposit = models.DepositPolicy.objects.create(name="Deposit", percent=25)
plan.cancellation = models.CancellationPolicy.objects.create(name="Small fee", fee_percent=10)
plan.save()
models.Extra.objects.create(name="Dog", price=20, basis="night")
edit_calendar(
    plan=plan, types=models.RoomType.objects.all(), first=today, last=today + timedelta(200),
    values={"price": 100}, user=None,
)
install_invoice_settings(Property.current())
open_site(User.objects.get())
"""


@pytest.fixture(scope="module")
def resort(tmp_path_factory):
    with fake_stripe() as stripe, mail_server() as inbox:
        mail = {"EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}", "EMAIL_FROM": "desk@example.com"}
        installation = Installation(tmp_path_factory.mktemp("site"), **stripe.settings, **mail)
        installation.set_up()
        installation.python(PREPARE)
        with installation.serving() as server:
            server.stripe, server.inbox, stripe.webhook_url = stripe, inbox, f"{server.url}/book/stripe/"
            yield server


@pytest.fixture
def check(page):
    """Notes what axe finds on the page, and whether it scrolls sideways."""
    faults = []

    def look():
        page.wait_for_load_state()
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults.append((page.url, found["id"], [node["html"][:160] for node in found["nodes"][:2]]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((page.url, "scrolls sideways"))

    yield look
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(
    ("size", "address"), [((390, 844), "phone@example.com"), ((1440, 900), "desktop@example.com")]
)
def test_a_guest_books_pays_gets_the_mail_and_cancels(resort, page, check, size, address):
    def mail(words):
        def found():
            return [m for m in resort.inbox.messages if m["To"] == address and words in m["Subject"]]

        wait_for(found, f"the mail “{words}”")
        return found()[0]

    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(f"{resort.url}/book/")
    with page.expect_response(re.compile("/calendar/")):
        page.get_by_label("Later").click()
    expect(page.get_by_label("Earlier")).to_be_visible()
    for place in (10, 12):
        page.locator("[data-day]").nth(place).click()
    page.get_by_label("Children").first.select_option("1")
    page.get_by_label("Age of child 1").first.select_option("6")
    check()
    press(page, "See rooms and prices")
    expect(page.get_by_text("€200.00")).to_be_visible()
    check()
    page.get_by_role("button", name="Choose").click()

    page.get_by_label("Dog").check()
    expect(page.get_by_text("Pay €60.00 now by card")).to_be_visible()
    page.get_by_label("First and last name").fill("Zoë Müller")
    page.get_by_label("E-mail address").fill(address)
    page.get_by_label("Country").select_option("AT")
    check()
    press(page, "Book, with obligation to pay")
    press(page, "Pay 6000")
    expect(page.get_by_role("heading", name="Your booking is confirmed")).to_be_visible()
    check()

    confirmation = mail("at Test Resort")
    assert "BEGIN:VEVENT" in next(confirmation.iter_attachments()).get_content()
    page.context.clear_cookies()
    page.goto(re.search(r"http://\S+", confirmation.get_body().get_content())[0])
    follow(page, "Registration details")
    check()
    page.get_by_label("Home address").fill("Weg 1, Wien")
    press(page, "Save")
    follow(page, "Cancel the booking")
    expect(page.get_by_text("Fee: €20.00")).to_be_visible()
    check()
    refunds = len(resort.stripe.refunds)
    press(page, "Cancel for good")
    expect(page.get_by_role("heading", name="Your booking is cancelled")).to_be_visible()
    assert "Refunded: €40.00" in mail("is cancelled").get_body().get_content()
    wait_for(lambda: len(resort.stripe.refunds) > refunds, "the refund")
    assert (resort.stripe.refunds[-1]["amount"], page.context.cookies()) == (4000, [])

    far = datetime.now(UTC).date() + timedelta(210)
    page.goto(f"{resort.url}/book/de/rooms/?arrival={far}&departure={far + timedelta(2)}")
    expect(page.get_by_text("Die nächsten freien Termine")).to_be_visible()
    check()
    follow(page, "Angebot anfordern")
    check()


def test_axe_finds_nothing_serious_on_the_main_staff_pages(resort, page, check):
    page.goto(resort.url)
    check()
    sign_in(page, resort.url, "boss")
    follow(page, "Walk-in")
    page.get_by_label("Guest", exact=True).fill("Ada Example")
    expect(page.locator("#price .total")).to_be_visible()
    check()
    page.locator(".price-panel .button.primary").click()
    check()
    follow(page, "Open the bill")
    press(page, "Post tonight now")
    check()
    follow(page, "Check out")
    check()
    menu = page.get_by_role("navigation", name="Main").get_by_role("link")
    more = (
        "settings/site/",
        "settings/translations/",
        "settings/mail/",
        "billing/invoices/",
        "inquiries/new/",
        "forecast/data/",
        "forecast/studies/compare/",
        "forecast/studies/scenario/",
    )
    for address in [link.get_attribute("href") for link in menu.all()] + [f"/{rest}" for rest in more]:
        page.goto(resort.url + address, wait_until="networkidle")
        check()
