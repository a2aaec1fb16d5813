"""Channex's examples, from its feed to the invoice and the commission."""

import json
import re
from datetime import date
from decimal import Decimal

import pytest

from resort.workflows.check_in import check_in
from resort.workflows.check_out import preview_check_out
from resort.workflows.portal_bookings import receive
from resort_channels.channex.feed import poll
from resort_channels.models import PortalBooking
from resort_channels.sending.going_live import go_live
from tests.support.bills import report
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.city_tax import levy
from tests.support.desk import pass_time, see_off
from tests.support.fake_channex import PROPERTY
from tests.support.files import day, public_format
from tests.support.portal_bookings import only_stay


def for_today(name):
    """In euros and for the hotel's doubles."""
    text = public_format(f"channex/{name}.json").read_text()
    shift = day(0) - date.fromisoformat(re.search(r'"arrival_date": "(.+?)"', text)[1])
    text = re.sub(r'\d{4}-\d\d-\d\d(?=")', lambda at: str(date.fromisoformat(at[0]) + shift), text)
    data = json.loads(text)
    entry = data["data"][0] if isinstance(data["data"], list) else data["data"]
    mapped = {"room_type_id": room_id(), "rate_plan_id": plan_id()}
    rooms = [room | mapped for room in entry["attributes"]["rooms"]]
    return entry["attributes"] | {"property_id": PROPERTY, "currency": "EUR", "rooms": rooms}


@pytest.mark.parametrize(
    ("name", "debts", "commission"),
    [
        ("booking-bookingcom-new", {"Name Surname": "161"}, 10),
        ("booking-airbnb-new", {"Name Surname": "6", "Airbnb": "249.60"}, 0),
        ("made-feed-2-modified", {"Ada Example": "0", "Booking.com": "507.50"}, 0),
    ],
)
def test_each_payer_is_asked_once(books, channex, clock, name, debts, commission):
    levy(amount=2, exempt_under=14)
    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    channex.revise(for_today(name), "new")
    poll(channel, receive)
    booking = PortalBooking.objects.get()
    stay = only_stay(booking)
    check_in(stay=stay, user=None)
    pass_time(clock, days=(stay.departure - stay.arrival).days)

    folios = [final.folio for final in preview_check_out(stay).folios]
    assert {folio.payer_name: folio.balance for folio in folios} == {
        payer: Decimal(debt) for payer, debt in debts.items()
    }
    see_off(stay=stay)
    assert (report("commission", 0, 9)["Total"]["Commission"], booking.needs_look) == (commission, False)
