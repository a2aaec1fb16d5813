"""The sentences that the trail makes from stored events."""

from decimal import Decimal

import pytest

from reservations.models import Extra, RateDay
from resort_core import audit
from resort_core.dates import short, span
from resort_core.refusals import Refusal
from tests.support.desk import change, room_type, sell, set_calendar, stay_request
from tests.support.files import day


def last_entry(record):
    return audit.trail(record).first()


def test_a_booking_with_overrides(rates, staff):
    set_calendar(3, 5, min_stay=3, closed_to_arrival=True, closed_to_departure=True, stop_sell=True)
    rooms = [stay_request(discount=Decimal(10)), stay_request(is_complimentary=True)]
    stay, _ = sell(*rooms, user=staff["manager"], override=" Regulars ")
    dates = span(day(3), day(5))
    assert last_entry(stay.reservation).text == (
        f"Booked: Double, {dates}, €180.00, at a price of its own; Double, {dates}, €0.00, complimentary. "
        f"Overridden: Closed to arrival on {short(day(3))}. "
        f"Minimum stay of 3 nights for arrivals on {short(day(3))}. Closed to departure on {short(day(5))}. "
        f"Stop-sell on {short(day(3))}. Reason: Regulars"
    )


def test_an_override_is_stored_as_data(rates, staff):
    set_calendar(3, 3, max_stay=1)
    data = last_entry(sell(stay_request(), user=staff["manager"], override="Regulars").reservation).data
    assert data["overridden"] == [{"rule": "MaximumStay", "nights": 1, "arrival": str(day(3))}]
    assert data["reason"] == "Regulars"


def test_being_sold_out_names_the_limit(rates):
    suite = room_type("STE")
    suite.overbooking_limit = 1
    suite.save()
    with pytest.raises(Refusal) as refused:
        sell(*[stay_request(kind="STE")] * (suite.rooms.count() + 2))
    assert str(refused.value) == f"Suite is sold out on {short(day(3))}, with its overbooking limit of 1."


def test_changes_of_a_stay(rates):
    dog = Extra.objects.create(name="Dog", price=10)
    stay = sell(stay_request())
    change(stay, departure=day(6), adults=1, child_ages=(4, 7), extra_ids=(dog.pk,), discount=Decimal("7.5"))
    assert last_entry(stay.reservation).text == (
        f"Dates {span(day(3), day(5))} → {span(day(3), day(6))}. Adults 2 → 1. Children's ages none → 4, 7. "
        "Extras none → Dog. Discount none → 7.5%. Total €200.00 → €287.50."
    )
    change(stay, upgrade_type_id=room_type("STE").pk, room_id=0, is_locked=True, guest_name="Eve")
    assert last_entry(stay.reservation).text == (
        "At the booked price, in none → Suite. Room none → automatic. Room locked no → yes. "
        "Another guest in the room."
    )
    change(stay, discount=Decimal(0), agreed_total=Decimal(0), extra_ids=())
    assert last_entry(stay.reservation).text == (
        "Extras Dog → none. Discount 7.5% → none. Own price none → €0.00. Agreed total €0.00. "
        "Total €287.50 → €0.00."
    )


def test_edits_of_the_rate_calendar(rates):
    set_calendar(3, 9, types=["DBL", "STE"], weekdays=[5, 4], price=0, min_stay=2, stop_sell=True)
    assert last_entry(RateDay(pk=0)).text == (
        f"Standard; Double, Suite; {span(day(3), day(9))}, Fri Sat: price off, min stay 2, stop sell on"
    )
    set_calendar(3, 3, plan=None, min_stay=0, closed_to_arrival=False)
    assert (
        last_entry(RateDay(pk=0)).text
        == f"All plans; Double; {short(day(3))}: min stay 0, closed to arrival off"
    )
