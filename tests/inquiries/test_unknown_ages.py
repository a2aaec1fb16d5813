import re

import pytest

from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry, Quotation
from tests.support.files import day


@pytest.fixture
def address(books):
    stay = {"arrival": day(20), "departure": day(22), "adults": 2, "children_ages": [-1, -1]}
    return f"/inquiries/{record_inquiry(guest='Ada', email='ada@example.com', **stay).pk}/offers/"


def test_unknown_ages_are_asked(address, as_role):
    desk = as_role("front_desk")
    asked = desk.get(address, follow=True)
    assert "How old are the children?" in asked.text
    target = asked.request["PATH_INFO"]
    for wrong in ("4", "4, ?", "4, 40"):
        assert desk.post(target, {"ages": wrong}).context["form"].errors
    drafts = desk.post(target, {"ages": "4, 9"}, follow=True)
    assert drafts.context["rows"][0]["total"]
    assert Inquiry.objects.get().children_ages == [4, 9]


def test_unknown_ages_are_asked_and_the_clerk_may_go_on_without(address, as_role):
    desk = as_role("front_desk")
    [link] = re.findall(r'href="([^"]*offers/\?[^"]*)"', desk.get(address, follow=True).text)
    page = desk.get(link)
    assert "priced as 17" in page.text
    form = page.context["editor"].data.dict() | {"confirmed": "", "offer0-total": 200, "offer1-total": 400}
    desk.post(address, form)
    assert not Quotation.objects.exists()
    desk.post(address, form | {"without_ages": "on"})
    assert Quotation.objects.exists()
