"""The desk's form and the site's form keep to the same rules for an inquiry's dates."""

import uuid

import pytest

from inquiries.date_rules import check_inquiry_dates
from inquiries.inquiry_edits import correct_inquiry, enter_inquiry, record_inquiry, update_inquiry
from inquiries.models import Inquiry
from online.models import SiteSettings
from resort_core.refusals import Refusal
from tests.support.files import day


@pytest.mark.parametrize(
    ("arrival", "departure"),
    [(None, None), (day(0), None), (None, day(3)), (day(0), day(0)), (day(1), day(2))],
)
def test_dates_may_be_unknown_or_for_day_use(arrival, departure):
    assert check_inquiry_dates(arrival, departure, today=day(0)) is None


@pytest.mark.parametrize(
    ("arrival", "departure", "options", "code", "field"),
    [
        (day(-1), None, {}, "inquiry_arrival_past", "arrival"),
        (day(-1), day(2), {"stored_arrival": day(-2)}, "inquiry_arrival_past", "arrival"),
        (day(-2), day(-3), {"stored_arrival": day(-2)}, "inquiry_dates_reversed", "departure"),
        (day(2), day(1), {}, "inquiry_dates_reversed", "departure"),
        (day(2), day(2), {"allows_day_use": False}, "stay_without_a_night", "departure"),
    ],
)
def test_impossible_dates_are_refused(arrival, departure, options, code, field):
    with pytest.raises(Refusal) as raised:
        check_inquiry_dates(arrival, departure, today=day(0), **options)
    assert (raised.value.code, raised.value.field) == (code, field)


def test_the_desk_may_keep_an_arrival_that_has_passed_but_not_enter_one(as_role):
    inquiry = record_inquiry(guest="Ada", arrival=day(-2))
    client = as_role("front_desk")
    address = f"/inquiries/{inquiry.pk}/request/"
    assert "The arrival is in the past." in client.post(address, {"guest": "Eva", "arrival": day(-1)}).text
    assert client.post(address, {"guest": "Eva", "arrival": day(-2)}).status_code == 302
    assert Inquiry.objects.get().guest == "Eva"


@pytest.mark.parametrize(
    ("arrival", "departure", "refusal"),
    [(-1, 2, "Die Anreise liegt in der Vergangenheit."), (2, 2, "Die Abreise muss nach der Anreise")],
)
def test_the_site_refuses_in_the_guests_language(hotel, client, arrival, departure, refusal):
    SiteSettings.objects.create(is_open=True)
    contact = {"name": "Ada", "email": "ada@example.com", "key": uuid.uuid4()}
    page = client.post("/book/de/request/", contact | {"arrival": day(arrival), "departure": day(departure)})
    assert refusal in page.text
    assert not Inquiry.objects.exists()


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"guest": "Ada", "arrival": day(-1)}, "inquiry_arrival_past"),
        ({"guest": "Ada", "arrival": day(2), "departure": day(1)}, "inquiry_dates_reversed"),
        ({"guest": "", "message": "Any room?"}, "inquiry_without_contact"),
    ],
)
def test_what_a_person_may_not_enter_is_still_taken_from_a_mail(hotel, values, code):
    with pytest.raises(Refusal) as raised:
        enter_inquiry(**values)
    assert raised.value.code == code
    assert not Inquiry.objects.exists()
    assert record_inquiry(**values) == Inquiry.objects.get()


def test_a_correction_must_fit_the_stored_dates_unless_a_portal_sends_it(staff):
    inquiry = enter_inquiry(guest="", phone="0664 7770123", arrival=day(3), departure=day(5))
    with pytest.raises(Refusal, match="before the arrival"):
        correct_inquiry(inquiry, {"arrival": day(6)}, user=staff["front_desk"])
    assert Inquiry.objects.get().arrival == day(3)
    update_inquiry(inquiry, {"arrival": day(6)})
    assert Inquiry.objects.get().arrival == day(6)
