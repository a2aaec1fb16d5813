"""All the rooms of a reservation get other dates in one step."""

from decimal import Decimal as D

import pytest

from billing.ledger import open_ledger
from online.letters.dispatch import send_letter
from reservations.models import Guest, Night, Stay
from reservations.sales.new_reservation import PriceChanged
from resort.workflows.cancellation import cancel, release_with_fees, tell_of_release
from resort.workflows.check_in import check_in
from resort.workflows.reservation_dates import change_dates
from resort_core.models import Mail
from tests.api.conftest import api  # noqa: F401
from tests.support.bills import balance, folio_of, set_terms
from tests.support.desk import change, prices, room, rooms_of, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.stay_pages import hidden_fields

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def clerk(as_role):
    return as_role("front_desk")


def cancel_at_once(rooms, **options):
    """As one batch of a group's rooms is."""
    with open_ledger(None) as ledger:
        rooms = [Stay.objects.get(pk=stay.pk) for stay in rooms]
        charged = release_with_fees(ledger, rooms, **options)
        tell_of_release(ledger, rooms)
    return charged


def address_of(stay):
    return f"/reservations/{stay.reservation_id}/dates/"


def preview(client, stay, arrival, departure):
    """Its text, and the form as it then stands."""
    form = hidden_fields(client.get(address_of(stay))) | {
        "arrival": day(arrival),
        "departure": day(departure),
    }
    page = client.post(address_of(stay), form, headers={"HX-Request": "true"})
    return page.text, form | hidden_fields(page)


def dates_of(*rooms):
    booked = Stay.objects.filter(pk__in=[stay.pk for stay in rooms]).order_by("id")
    return list(booked.values_list("arrival", "departure"))


def test_a_familys_rooms_change_dates_together_as_previewed(clerk):
    family = sell(stay_request(3, 2), stay_request(3, 2, "STE"))
    set_calendar(0, 30, types=["DBL", "STE"], price=D(150))
    assert address_of(family[0]) in clerk.get(f"/reservations/{family[0].reservation_id}/").text
    shown, form = preview(clerk, family[0], 4, 7)
    assert "€900.00" in shown and "+€300.00" in shown
    assert (dates_of(*family), Night.objects.count()) == ([(day(3), day(5))] * 2, 4)
    clerk.post(address_of(family[0]), form)
    assert dates_of(*family) == [(day(4), day(7))] * 2
    assert [prices(stay) for stay in family] == [[100, 150, 150], [200, 150, 150]]
    assert "nothing more was saved" in clerk.post(address_of(family[0]), form, follow=True).text


def test_if_the_last_room_does_not_fit_none_changes(clerk):
    family = sell(stay_request(3, 2), stay_request(3, 2, "STE"), stay_request(3, 2, "STE"))
    sell(stay_request(10, 1, "STE"))
    shown, form = preview(clerk, family[0], 9, 11)
    assert "Suite is sold out on Fri 20 Jun" in shown
    assert "Suite is sold out on Fri 20 Jun" in clerk.post(address_of(family[0]), form).text
    assert dates_of(*family) == [(day(3), day(5))] * 3


def test_no_other_total_than_the_one_shown_is_booked(clerk):
    family = sell(stay_request(), stay_request())
    _, form = preview(clerk, family[0], 9, 11)
    set_calendar(9, 9, price=D(120))
    assert "The total is €440.00" in clerk.post(address_of(family[0]), form).text
    assert dates_of(*family) == [(day(3), day(5))] * 2


def test_rooms_are_kept_where_they_are_free_and_nobody_else_moves():
    first, second = sell(stay_request(room_id=room("102")), stay_request(room_id=room("101")))
    other = sell(stay_request(9, 2, room_id=room("102")))
    change_dates(reservation=first.reservation, arrival=day(9), departure=day(10), user=None)
    assert (rooms_of(first), rooms_of(second), rooms_of(other)) == (["103"], ["101"], ["102", "102"])


def test_guests_in_the_house_keep_arrival_and_room_and_who_makes_space_is_named(clerk):
    inside, coming = sell(stay_request(0, 2, room_id=room("101")), stay_request(1, 1))
    check_in(stay=inside, user=None)
    other = sell(stay_request(2, 2, room_id=room("101")), name="Bo Later")
    shown, form = preview(clerk, inside, 1, 4)
    assert "Bo Later, Thu 12 Jun to Sat 14 Jun 2025, moves from room 101 to room 102." in shown
    clerk.post(address_of(inside), form | {"accepted_moves": ""})
    assert rooms_of(other) == ["101", "101"]
    clerk.post(address_of(inside), form)
    assert dates_of(inside, coming) == [(day(0), day(4)), (day(1), day(4))]
    assert (rooms_of(inside), rooms_of(other)) == (["101"] * 4, ["102", "102"])


def test_move_then_cancel_with_all_rooms(clerk):
    set_terms(free_days=14, fee_percent=100)
    first, _ = sell(stay_request(3, 3), stay_request(3, 3))
    shown, form = preview(clerk, first, 93, 95)
    assert "a fee of €200.00. Cancelling will still cost at least €400.00." in shown
    clerk.post(address_of(first), form)
    cancel(stay=first, user=None, all_rooms=True)
    assert balance(folio_of(first)) == 600


def test_the_api_changes_all_rooms_or_none_and_reports_the_fee(api):  # noqa: F811
    set_terms(free_days=14, fee_percent=100)
    family = sell(stay_request(), stay_request())
    address = f"reservations/{family[0].reservation_id}/dates/"
    later = {"arrival": day(93), "departure": day(95)}
    assert api("post", address, later | {"expected_total": 390}).json()["error"]["code"] == "price_changed"
    assert dates_of(*family) == [(day(3), day(5))] * 2
    assert api("post", address, later).json()["warnings"] == ["Cancelling will still cost at least €400.00."]
    assert dates_of(*family) == [(day(93), day(95))] * 2


def test_the_guest_gets_one_letter_for_a_change_and_one_for_a_cancellation(staff):
    first, _ = sell(stay_request(), stay_request())
    Guest.objects.update(email="ada@example.com")
    asked = {"reservation": first.reservation, "user": staff["manager"]}
    send_letter(kind="confirmation", language="en", origin="http://testserver", **asked)
    change_dates(arrival=day(9), departure=day(11), **asked)
    assert Mail.objects.count() == 2
    cancel_at_once(list(Stay.objects.all()))
    assert Mail.objects.count() == 3


def test_many_reservations_are_cancelled_at_the_fee_shown_or_not_at_all():
    set_terms(fee_percent=50)
    group = [sell(stay_request()), sell(stay_request())]
    change(group[1], departure=day(6))
    with pytest.raises(PriceChanged, match=r"€250\.00"):
        cancel_at_once(group, expected_fee=D(200))
    assert Stay.objects.filter(status="confirmed").count() == 2
    assert cancel_at_once(group, expected_fee=D(250)) == 250
    assert [balance(folio_of(stay)) for stay in group] == [100, 150]
