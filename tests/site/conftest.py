import re
from urllib.parse import urlencode

import pytest
from django.test import Client

from inquiries.inquiry_edits import record_inquiry
from inquiries.offers.dispatch import send_quotation
from inquiries.offers.drafts import draft
from online.models import Booking, SiteSettings
from resort_core.models import Property
from tests.support.desk import room_type, standard_plan
from tests.support.fake_stripe import fake_stripe
from tests.support.files import day


def query(arrival=10, nights=2, **more):
    return urlencode({"arrival": day(arrival), "departure": day(arrival + nights)} | more, doseq=True)


def pick(kind="DBL", board="RO", plan=None):
    return f"{room_type(kind).pk}-{(plan or standard_plan()).pk}-{board}"


def send_offers():
    """For two adults, to Ada's address."""
    inquiry = record_inquiry(
        guest="Example", email="ada@example.com", arrival=day(10), departure=day(12), adults=2, source="Mail"
    )
    return send_quotation(
        inquiry=inquiry,
        offers=[(offer, None) for offer in draft(inquiry, Property.current())],
        days=3,
        language="en",
        subject="Offer",
        body="{link}",
        origin="http://testserver",
        user=None,
    )


class Visitor(Client):
    """A guest's browser, at an address of its own."""

    def __init__(self, address="203.0.113.1", language="en"):
        super().__init__(REMOTE_ADDR=address, enforce_csrf_checks=True)
        self.site = f"/book/{language}"

    def search(self, **asked):
        return self.get(f"{self.site}/rooms/?{query(**asked)}")

    def hold(self, chosen=None, **asked):
        response = self.post(f"{self.site}/rooms/?{query(**asked)}", {"pick": chosen or pick()}, follow=True)
        self.checkout = response.request["PATH_INFO"]
        return response

    def order(self, total, way="hotel", **more):
        data = {
            "name": "Ada Example",
            "email": "ada@example.com",
            "country": "PT",
            "way": way,
            "expected_total": total,
        }
        response = self.post(self.checkout, data | more)
        if response.status_code == 200:
            self.checkout = re.search(r'action="([^"]+)" id="order"', response.text)[1]
        return response

    def book(self, total=200, way="hotel", details={}, **asked):  # noqa: B006
        self.hold(**asked)
        assert self.order(total, way, **details).status_code == 302
        return Booking.objects.get(token=self.checkout.split("/")[-2])


@pytest.fixture(autouse=True)
def open_site(books):
    SiteSettings.objects.create(is_open=True, unchecked_percent=100)


@pytest.fixture
def guest():
    return Visitor()


@pytest.fixture
def stripe(settings, clock):
    with fake_stripe(lambda: clock.now.timestamp()) as fake:
        for name, value in fake.settings.items():
            setattr(settings, name, value)

        def deliver(kind, subject=None, **options):
            body, signature = fake.event(kind, subject or fake.last, **options)
            headers = {"Stripe-Signature": signature}
            return Visitor().post("/book/stripe/", body, "application/json", headers=headers).status_code

        fake.deliver = deliver
        yield fake
