"""The desk's booking, and the conditions that its buttons share with the actions."""

from datetime import timedelta

import pytest
from django.urls import reverse

from inquiries.inquiry_edits import record_inquiry
from reservations.models import Company, Guest, Reservation, Stay
from reservations.sales.new_reservation import PriceChanged
from resort.desk.views.stay_actions import offered_actions
from resort.workflows.cancellation import cancel
from resort.workflows.desk_booking import book_at_desk
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import pass_time, sell, stay_request


def buttons(stay):
    return set(offered_actions(Stay.objects.get(pk=stay.pk), Property.current()))


def test_profile_rooms_and_inquiry_change_together_or_not_at_all(rates, staff):
    guest = Guest.objects.create(name="Ada")
    inquiry = record_inquiry(guest="Ada")

    def book(**more):
        book_at_desk(
            reservation=Reservation(),
            guest=Guest.objects.get(),
            typed_contact={"email": "ada@example.com"},
            stay_requests=[stay_request()],
            user=staff["front_desk"],
            inquiry_id=inquiry.pk,
            **more,
        )

    with pytest.raises(PriceChanged):
        book(expected_total=1)
    assert Guest.objects.get().email == ""
    book()
    inquiry.refresh_from_db()
    assert Guest.objects.get().email == "ada@example.com"
    assert inquiry.reservation.guest == guest


@pytest.mark.parametrize(
    ("kind", "role"), [("company", "agent"), ("agent", "company"), ("portal", "company")]
)
def test_a_company_is_not_booked_in_the_wrong_role(rates, kind, role):
    partner = Company.objects.create(name="Partner", kind=kind)
    with pytest.raises(Refusal) as raised:
        sell(stay_request(), reservation=Reservation(**{role: partner}))
    assert (raised.value.code, raised.value.field) == ("company_in_wrong_role", role)
    assert not Reservation.objects.exists()


def test_staff_cannot_extend_a_visitors_hold(rates, as_role, clock):
    until = clock.now + timedelta(minutes=15)
    hold = sell(stay_request(), option_until=until)
    assert buttons(hold) == {"confirm", "extend-option", "cancel"}
    Stay.objects.update(is_online_hold=True)
    assert buttons(hold) == {"cancel"}
    sent = {"confirmed": "", "option_until": f"{until + timedelta(days=1):%Y-%m-%dT%H:%M}"}
    page = as_role("manager").post(reverse("stay_action", args=[hold.pk, "extend-option"]), sent)
    assert "Only they can book it" in page.text
    assert Stay.objects.get().option_until == until


def test_no_button_is_shown_for_what_is_too_late(rates, clock):
    expected = sell(stay_request(0, 1))
    cancelled = sell(stay_request(0, 1))
    cancel(stay=cancelled, user=None)
    assert buttons(cancelled) == {"reinstate"}
    pass_time(clock, days=1)
    assert buttons(cancelled) == set()
    assert buttons(expected) == {"check-in", "no-show", "cancel"}
    pass_time(clock, days=1)
    assert buttons(expected) == {"no-show", "cancel"}
