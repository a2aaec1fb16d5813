"""Reading an AlpineBits booking."""

from datetime import date
from decimal import Decimal

import pytest

from resort_channels.alpinebits import protocol
from resort_channels.alpinebits.guest_requests import guest_requests_in
from tests.support.alpinebits_requests import CARD, booked_room, booking, sample, valid
from tests.support.files import day

SERVICES = """<Services>
<Service ID="1" Type="16" ServiceCategoryCode="SPA" ServiceInventoryCode="M" ServiceRPH="1"
  Inclusive="false" Quantity="1" ServicePricingType="Per stay">
  <ServiceDetails><Total AmountAfterTax="60" CurrencyCode="EUR"/>
  <ServiceDescription><Text TextFormat="PlainText">Massage</Text></ServiceDescription>
</ServiceDetails></Service>
<Service ID="2" Type="16" ServiceCategoryCode="TOURISTTAX" ServiceInventoryCode="Tax" ServiceRPH="2"
  Inclusive="false" Quantity="1" ServicePricingType="Per stay">
  <ServiceDetails><Total AmountAfterTax="9" CurrencyCode="EUR"/>
</ServiceDetails></Service>
<Service ID="3" Type="16" ServiceCategoryCode="OTHER" ServiceInventoryCode="Garage" ServiceRPH="3"
  Inclusive="true" Quantity="1" ServicePricingType="Per stay">
  <ServiceDetails><Total AmountAfterTax="20" CurrencyCode="EUR"/>
</ServiceDetails></Service>
</Services>"""


def read(message, root="OTA_HotelResNotifRQ"):
    [item] = guest_requests_in(protocol.parse(message, root))
    return item.booking


def rate(first, amount, until=None, exclusive="true"):
    span = f' ExpireDate="{day(until)}" ExpireDateExclusiveInd="{exclusive}"' if until else ""
    base = f'<Base AmountAfterTax="{amount}" CurrencyCode="EUR"/>'
    return f'<Rate EffectiveDate="{day(first)}"{span}>{base}</Rate>'


def test_the_standards_sample_is_read_whole():
    revision = read(sample("RS-reservation"), "OTA_ResRetrieveRS")
    [room] = revision.rooms
    assert (room.room_code, room.plan_code, room.board) == ("bigsuite", "123456-xyz", "AI")
    assert (room.arrival, room.departure) == (date(2022, 1, 1), date(2022, 1, 12))
    assert (room.adults, room.child_ages, room.total, room.nightly_prices) == (2, (9, 3), 299, {})
    assert (revision.code, revision.currency, revision.commission_percent) == ("6b34fe24ac2ff810", "EUR", 15)
    booker = revision.booker
    assert (booker.name, booker.street, booker.country) == ("Otto Mustermann", "Musterstraße 1", "DE")
    for words in ("Sind Hunde erlaubt?", "Included: Parkplatz, Schwimmbad, Skipass", "Penalty is 50%"):
        assert words in revision.notes
    assert (revision.unreadable, revision.portal_collects) == ("", False)
    assert CARD not in repr(revision)


@pytest.mark.parametrize(
    ("rates", "total", "prices"),
    [
        (rate(20, 100, 22) + rate(22, 130), 330, [100, 100, 130]),
        (rate(20, 100, 21, exclusive="false") + rate(22, 130, 23), None, [100, 100, 130]),
        # A discount that only the total shows, and a night without a price.
        (rate(20, 100, 23), 280, []),
        (rate(20, 100, 22), 200, []),
    ],
)
def test_nightly_prices_count_where_they_make_the_total(rates, total, prices):
    message = booking(booked_room(20, 23, total=total, rates=rates))
    valid(message)
    [room] = read(message).rooms
    assert room.nightly_prices == {day(20 + night): price for night, price in enumerate(prices)}
    assert room.total == (total or 330)


@pytest.mark.parametrize("total", [300, 360])
def test_a_service_is_charged_once_with_its_room(total):
    pointer = '<ServiceRPHs><ServiceRPH RPH="1"/></ServiceRPHs>'
    second = booked_room(20, 23, total=total, rates=rate(20, 100, 23), more=pointer)
    message = booking(booked_room(20, 23), second).replace(
        b"</RoomStays>", f"</RoomStays>{SERVICES}".encode()
    )
    valid(message)
    revision = read(message)
    first, second = revision.rooms
    assert (first.services, second.total) == ((), 300)
    assert [(each.name, each.amount) for each in second.services] == [("Massage", 60)]
    assert [(tax.amount, tax.is_included, tax.is_city_tax) for tax in first.taxes] == [(9, False, True)]
    assert "Skipass, Garage" in revision.notes


def test_rooms_with_different_commissions_give_an_amount():
    fixed = '<Commission><CommissionPayableAmount Amount="12.50" CurrencyCode="EUR"/></Commission>'
    message = booking(booked_room(20, 23, total=300), booked_room(20, 23, commission=fixed))
    valid(message)
    revision = read(message)
    assert (revision.commission, revision.commission_percent) == (Decimal("42.50"), None)


@pytest.mark.parametrize(
    ("rooms", "fault"),
    [
        ([], "It names no room."),
        ([booked_room(20, 23, total="1.200,50")], "“1.200,50” is no amount."),
        ([booked_room(20, 23, total="NaN")], "“NaN” is no amount."),
        ([booked_room(20, 23), booked_room(20, 23).replace("EUR", "CHF")], "more than one currency"),
        ([booked_room(20, 23)] * 101, "more than 100 rooms"),
    ],
)
def test_what_cannot_be_read_is_named_and_stops_no_cancellation(rooms, fault):
    assert fault in read(booking(*rooms)).unreadable
    assert read(booking(*rooms, status="Cancelled")).unreadable == ""
