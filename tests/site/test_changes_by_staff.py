"""What the guest reads after staff have moved their stay or changed a tax."""

from decimal import Decimal as D

import pytest

from online.letters.dispatch import write_letter
from reservations.models import Stay
from resort_core.models import Mail, Property
from tests.site.conftest import pick, query
from tests.site.test_true_pages import figures, inputs
from tests.support.bills import set_terms
from tests.support.desk import change, room, set_calendar
from tests.support.files import day
from tests.workflows.test_tax_changes import NEW_CITY_TAX, city_tax, save


@pytest.mark.parametrize(("price", "later"), [(100, ""), (150, " After Mon 1 Sept 2025 it costs €150.00.")])
def test_a_stay_that_was_moved_inside_the_fee_period_is_not_called_free_to_cancel(guest, price, later):
    set_terms(free_days=7, fee_percent=50)
    set_calendar(90, 91, price=D(price))
    address = guest.book(arrival=3).get_absolute_url()
    change(Stay.objects.get(), arrival=day(90), departure=day(92))
    page = guest.get(address)
    for text in (page.text, Mail.objects.latest("id").body):
        assert f"Cancelling costs €100.00, as it did before the stay was changed.{later}" in text
        assert "Free cancellation" not in text
    assert not page.context["can_change"]
    assert figures(guest.get(f"{address}cancel/")) == {"Fees": 100, "Left to pay": 100}


def test_a_new_city_tax_is_shown_and_explained_and_asks_for_no_further_deposit(guest, stripe, as_role):
    set_terms(deposit=30)
    booking = guest.book(way="card")
    guest.get(stripe.pay()["success_url"])
    assert "a tax has changed" not in guest.get(booking.get_absolute_url()).text
    save(as_role("manager"), NEW_CITY_TAX, city_tax(2))
    booking.refresh_from_db()
    page = guest.get(booking.get_absolute_url())
    assert figures(page) == {"Stay and extras": 208, "Paid so far": 60, "Left to pay": 148}
    for text in (page.text, write_letter("arrival", booking, Property.current()).body):
        assert "€208.00" in text
        assert "a tax has changed" in text
    assert "Please pay a deposit" not in page.text


def test_a_familys_rooms_move_together_and_keep_their_numbers(guest):
    address = f"{guest.book(400, rooms=2, pick=pick()).get_absolute_url()}dates/"
    change(Stay.objects.first(), room_id=room("105"))
    preview = guest.get(f"{address}?{query(20, 3)}")
    assert "All your rooms move" in preview.text
    mails = Mail.objects.count()
    guest.post(address, inputs(preview))
    assert set(Stay.objects.values_list("arrival", "departure")) == {(day(20), day(23))}
    assert (Stay.objects.first().room_id, Mail.objects.count()) == (room("105"), mails + 1)
