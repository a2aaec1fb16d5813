from datetime import timedelta
from decimal import Decimal

import pytest

from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Quotation
from reservations.models import (
    CancellationPolicy,
    ChildBand,
    Closure,
    Extra,
    Promotion,
    RateDay,
    RatePlan,
    Reservation,
    Room,
    RoomType,
)
from reservations.sales.new_reservation import propose
from reservations.sales.price_promises import PricePromise
from resort_core.models import Property
from tests.support.desk import hold_block, prices, room_type, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.forms import notes_on, press


@pytest.fixture
def manager(as_role, rates):
    return as_role("manager")


@pytest.fixture
def winter(rates):
    """A plan with ten prices, a derived plan, an age band and a code of its own."""
    plan = RatePlan.objects.create(name="Winter")
    set_calendar(0, 9, plan=plan, price=Decimal(80))
    RatePlan.objects.create(name="Winter saver", parent=plan, adjust_percent=-10)
    ChildBand.objects.create(plan=plan, up_to_age=5, percent=30)
    Promotion.objects.create(code="SNOW", percent=5, plan=plan)
    return plan


def ask_to_delete(client, slug, item):
    return client.get(f"/settings/{slug}/{item.pk}/delete/")


def test_deleting_plan_names_losses(manager, winter):
    question = ask_to_delete(manager, "plans", winter)
    assert RateDay.objects.filter(plan=winter).count() == 10
    for loss in ("10 prices", "Winter saver", "Children up to 5", "SNOW"):
        assert loss in notes_on(question, "warning")[0]

    assert notes_on(press(manager, question, "Delete"), "success") == ["Winter is deleted."]
    assert RatePlan.objects.count() == 1
    assert not (ChildBand.objects.exists() or Promotion.objects.exists())
    assert "deleted already" in press(manager, question, "Delete").text


def test_deleting_plan_names_losses_and_retires_one_in_use(manager, winter):
    stay = sell(stay_request(plan_id=RatePlan.objects.get(name="Winter saver").pk))
    question = ask_to_delete(manager, "plans", winter)
    assert "1 stay" in notes_on(question, "warning")[0]
    assert "off sale" in notes_on(press(manager, question, "Take it off sale"), "success")[0]
    assert list(RatePlan.objects.filter(is_active=False).values_list("name", flat=True)) == [
        "Winter",
        "Winter saver",
    ]
    assert (RateDay.objects.filter(plan=winter).count(), prices(stay)) == (10, [72, 72])


def test_a_plan_that_came_into_use_meanwhile_is_not_deleted(manager, winter):
    question = ask_to_delete(manager, "plans", winter)
    sell(stay_request(plan_id=winter.pk))
    again = press(manager, question, "Delete")
    assert notes_on(again, "success") == []
    assert RatePlan.objects.get(pk=winter.pk).is_active


def test_a_plan_that_a_block_has_is_in_use(manager, rates):
    hold_block(2)
    assert "Choir" in notes_on(ask_to_delete(manager, "plans", rates), "warning")[0]


def test_a_plan_in_an_open_offer_is_in_use(manager, winter, clock):
    hotel = Property.current()
    [proposal] = propose(hotel, Reservation(), [stay_request(plan_id=winter.pk)], None)
    quotation = Quotation.objects.create(
        inquiry=record_inquiry(guest="Ada"), sent_at=clock.now, expires_at=clock.now + timedelta(hours=1)
    )
    quotation.offers.create(rooms=[PricePromise.of(proposal, hotel.business_date).stored()], total=160)
    assert "an open offer" in notes_on(ask_to_delete(manager, "plans", winter), "warning")[0]
    clock.now += timedelta(hours=1)
    assert "10 prices" in notes_on(ask_to_delete(manager, "plans", winter), "warning")[0]


def test_a_booked_extra_or_code_is_retired(manager):
    dog = Extra.objects.create(name="Dog", price=10)
    code = Promotion.objects.create(code="SUN", percent=5)
    sell(stay_request(extra_ids=(dog.pk,), promotion="sun"))
    for slug, item in (("extras", dog), ("promotions", code)):
        press(manager, ask_to_delete(manager, slug, item), "Take it off sale")
        item.refresh_from_db()
        assert not item.is_active


def test_a_policy_in_use_names_its_plans(manager, rates):
    policy = CancellationPolicy.objects.create(name="Strict")
    RatePlan.objects.create(name="Saver", cancellation=policy)
    question = ask_to_delete(manager, "cancellation", policy)
    assert "Saver" in notes_on(question, "warning")[0]
    manager.post(question.wsgi_request.path, {"accepted": question.context["question"].token})
    assert CancellationPolicy.objects.filter(pk=policy.pk).exists()


def test_a_room_type_goes_with_its_prices_once_it_has_no_rooms(manager):
    suite = room_type("STE")
    assert "201" in notes_on(ask_to_delete(manager, "room-types", suite), "warning")[0]
    press(manager, manager.get("/settings/rooms/"), "Save", **{"rooms-1-numbers": ""})
    question = ask_to_delete(manager, "room-types", suite)
    assert "408 prices" in notes_on(question, "warning")[0]
    press(manager, question, "Delete")
    assert (RoomType.objects.count(), Room.objects.count()) == (1, 10)


def test_deleting_a_closure_says_what_goes_on_sale(manager):
    closure = Closure.objects.create(first_night=day(5), last_night=day(7), reason="Works")
    assert "3 nights" in notes_on(ask_to_delete(manager, "closures", closure), "warning")[0]
