"""No change of dates, plan or type makes cancelling cheaper than it was."""

from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.models import Line
from online.models import SiteSettings
from reservations.models import RatePlan, Stay
from reservations.sales.cancellation import cancellation_fee
from resort.workflows.cancellation import cancel, mark_no_show
from resort_core.models import Property
from tests.api.conftest import api  # noqa: F401
from tests.site.conftest import Visitor
from tests.support.bills import balance, folio_of, set_terms
from tests.support.desk import change, pass_time, room_type, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.stay_pages import ChangePage, drag

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def stay(books):
    """Five nights at 100, three days away. Cancelling has cost all of it since last week."""
    set_terms(free_days=14, fee_percent=100)
    return sell(stay_request(3, 5))


def move(stay, arrival, nights):
    change(stay, arrival=day(arrival), departure=day(arrival + nights))


def cost_of_cancelling(stay):
    cancel(stay=stay, user=None)
    return balance(folio_of(stay))


def test_move_then_cancel_at_the_desk(stay, as_role):
    clerk = as_role("front_desk")
    page = ChangePage(clerk, stay, arrival=day(93), departure=day(98))
    assert "Cancelling will still cost at least €500.00" in page.preview()
    saved = page.save()
    assert "Cancelling costs €500.00" in saved
    assert "Free to cancel" not in saved
    address = f"/reservations/stays/{stay.pk}/cancel/"
    assert "a fee of €500.00 is charged" in clerk.get(address).text
    clerk.post(address, {"confirmed": ""})
    assert balance(folio_of(stay)) == 500


def test_move_then_cancel_on_the_tape_chart(stay, as_role):
    clerk = as_role("front_desk")
    later = {"arrival": day(30), "departure": day(35)}
    asked = drag(clerk, stay, **later)
    assert "Cancelling will still cost at least €500.00" in " ".join(asked["warnings"])
    assert "done" in drag(clerk, stay, **later, **asked["choices"][0])
    assert cost_of_cancelling(stay) == 500


def test_move_then_cancel_by_api(stay, api):  # noqa: F811
    moved = api("patch", f"stays/{stay.pk}/", {"arrival": day(93), "departure": day(98)}).json()
    api("post", f"stays/{stay.pk}/cancel/")
    assert balance(folio_of(stay)) == 500
    assert "at least €500.00" in moved["warnings"][0]


def test_move_then_cancel_on_the_guests_page():
    set_terms(free_days=14, fee_percent=100)
    SiteSettings.objects.create(is_open=True, unchecked_percent=100)
    guest = Visitor()
    booking = guest.book()
    stay = booking.reservation.stays.get()
    move(stay, 100, 2)
    assert "Cancelling costs €200.00" in guest.get(booking.get_absolute_url()).text
    address = f"{booking.get_absolute_url()}cancel/"
    guest.post(address, {f"room{stay.pk}": "0"})
    assert Stay.objects.get().status == "confirmed"
    guest.post(address, {f"room{stay.pk}": "200"})
    assert (Stay.objects.get().status, balance(folio_of(stay))) == ("cancelled", 200)


@pytest.mark.parametrize(
    ("moves", "before_cancelling"),
    [
        ([(93, 5), (200, 5)], 0),
        ([(93, 5), (93, 1)], 400),
        ([(93, 1)], 400),
        ([(93, 5), (93, 9), (93, 5)], 0),
        ([(93, 5), (93, 1), (93, 5)], 0),
        ([(3, 1), (4, 1), (5, 1), (6, 1)], 400),
    ],
    ids=["twice", "shortened", "shortened at once", "longer and back", "shorter and back", "night by night"],
)
def test_move_then_cancel_in_several_steps(stay, moves, before_cancelling):
    for arrival, nights in moves:
        move(stay, arrival, nights)
    assert balance(folio_of(stay)) == before_cancelling
    assert cost_of_cancelling(stay) == 500


def test_move_then_cancel_by_way_of_a_flexible_plan_or_a_cheaper_type(stay):
    change(stay, plan_id=RatePlan.objects.create(name="Flexible", parent=stay.plan).pk)
    assert cost_of_cancelling(stay) == 500
    suite = sell(stay_request(3, 5, "STE"))
    change(suite, room_type_id=room_type("DBL").pk)
    assert cost_of_cancelling(suite) == 1000


def test_move_then_cancel_is_free_once_waived_with_a_reason(stay, as_role):
    page = ChangePage(as_role("front_desk"), stay, arrival=day(93), departure=day(98), waive="Broken leg")
    assert "Reason: Broken leg" in page.save()
    assert cost_of_cancelling(stay) == 0


def test_a_move_while_cancelling_is_free_carries_no_fee():
    set_terms(free_days=14, fee_percent=100)
    stay = sell(stay_request(14, 5))
    move(stay, 93, 2)
    assert cost_of_cancelling(stay) == 0


@pytest.mark.parametrize(("price", "fee"), [(40, 500), (150, 750)])
def test_near_the_new_dates_the_higher_fee_counts_also_for_a_no_show(stay, clock, price, fee):
    set_calendar(9, 20, price=D(price))
    move(stay, 9, 5)
    pass_time(clock, days=9)
    assert mark_no_show(stay=stay, user=None) == fee


def test_a_corrected_price_lowers_the_fee(stay):
    change(stay, nightly_price=D(10))
    assert cost_of_cancelling(stay) == 50


@settings(max_examples=20)
@given(
    fee_nights=st.integers(0, 3),
    moves=st.lists(st.tuples(st.integers(10, 18), st.integers(1, 6)), min_size=1, max_size=4),
)
def test_no_move_lowers_what_giving_up_the_stay_costs(fee_nights, moves):
    def cost():
        charged = sum(Line.objects.values_list("amount", flat=True))
        return charged + cancellation_fee(stay, Property.current())

    with transaction.atomic():
        set_terms(free_days=14, fee_percent=50, fee_nights=fee_nights)
        set_calendar(0, 30, weekdays=[4, 5], price=D(170))
        stay = sell(stay_request(10, 4))
        for arrival, nights in moves:
            before = cost()
            move(stay, arrival, nights)
            assert cost() >= before
        transaction.set_rollback(True)
