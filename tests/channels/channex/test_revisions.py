"""Reading Channex's revisions: its documented examples, and what they do not show."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from resort_channels.channex.revisions import revision_in
from tests.support.fake_channex import FakeChannex, stay
from tests.support.files import day, public_format


def examples(pattern):
    found = []
    for path in sorted(public_format("channex").glob(f"{pattern}.json")):
        data = json.loads(path.read_text())["data"]
        found += map(revision_in, data if isinstance(data, list) else [data])
    return found


def entry(**attributes):
    booked = FakeChannex(lambda: datetime(2025, 6, 10, tzinfo=UTC)).book("room", "plan", day(3), **attributes)
    return {"id": booked["id"], "attributes": booked}


def room_with(**details):
    return stay("room", "plan", day(3))["rooms"][0] | details


def test_every_example_is_read_and_its_nights_add_up():
    revisions = examples("booking-*") + examples("*feed*") + examples("revision")
    assert len(revisions) == 14
    assert {revision.portal for revision in revisions} == {"Airbnb", "Booking.com", "Expedia", "Goibibo"}
    for revision in revisions:
        assert (revision.unreadable, revision.revised_at.tzinfo) == ("", UTC)
        assert revision.booking_id != revision.revision_id
        assert revision.rooms
        for room in revision.rooms:
            assert sum(room.nightly_prices.values()) == room.total
            assert min(room.nightly_prices) == next(iter(room.nightly_prices)) == room.arrival


def test_two_rooms_with_children_and_taxes():
    [revision] = examples("made-feed-1-*")
    _, family = revision.rooms
    assert (family.key, family.arrival, family.child_ages) == ("52", date(2027, 7, 11), (5, 9))
    taxes = [(tax.amount, tax.is_included, tax.is_city_tax) for tax in family.taxes]
    assert taxes == [(Decimal("29.09"), True, False), (8, False, True)]
    assert (revision.total, revision.currency, revision.portal_collects) == (681, "EUR", True)
    assert (revision.booker.name, revision.booker.country, revision.booker.language) == (
        "Ada Example",
        "DE",
        "de",
    )


def test_only_a_stated_fee_is_a_cancellation_fee():
    fees = {revision.portal: revision.cancellation_fee for revision in examples("booking-*-cancelled*")}
    assert fees == {"Airbnb": None, "Booking.com": Decimal("76.50"), "Expedia": None}


def test_who_collects():
    collects = {revision.portal: revision.portal_collects for revision in examples("booking-*")}
    assert collects == {"Airbnb": True, "Booking.com": False, "Expedia": True, "Goibibo": True}
    said = entry(payment_collect="property", guarantee={"is_virtual": True})
    assert not revision_in(said).portal_collects


def test_services_commission_and_what_goes_into_the_notes():
    [revision] = examples("revision")
    assert [(service.name, service.amount) for service in revision.services] == [("Breakfast", 20)]
    assert revision.commission == 10
    assert revision.notes.splitlines()[1:] == ["Arrival time: 10:00", "Company: Company Name 1123331"]


@pytest.mark.parametrize(
    ("ages", "read"), [(None, ((), 2, 1)), ([7, None], ((7,), 1, 1)), ([7, 9, 0], ((7, 9, 0), 0, 0))]
)
def test_ages(ages, read):
    occupancy = {"adults": 2, "children": 2, "infants": 1, "ages": ages}
    [room] = revision_in(entry(rooms=[room_with(occupancy=occupancy)])).rooms
    assert (room.child_ages, room.children_without_age, room.infants_without_age) == read


def test_an_occupancy_or_a_derived_plan_counts_as_its_parent_unless_it_is_mapped():
    booked = entry(rooms=[room_with(meta={"parent_rate_plan_id": "parent"})])
    assert revision_in(booked, {"parent"}).rooms[0].plan_code == "parent"
    assert revision_in(booked, {"parent", "plan"}).rooms[0].plan_code == "plan"


def test_a_cancelled_room_leaves_a_booking_that_goes_on():
    rooms = [room_with(is_cancelled=True), room_with(ota_unique_id=2)]
    assert [room.key for room in revision_in(entry(rooms=rooms)).rooms] == ["2"]


def test_blanks_and_placeholders_are_nothing():
    customer = {"name": "Ada", "city": ".", "zip": 39012, "country": "it", "language": "de-AT", "mail": None}
    revision = revision_in(entry(customer=customer, ota_commission="", services=None))
    booker = revision.booker
    assert (booker.city, booker.postcode, booker.country, booker.language) == ("", "39012", "IT", "de")
    assert (revision.commission, revision.unreadable) == (None, "")


@pytest.mark.parametrize("broken", [{}, {"amount": "4111111111111111 EUR"}])
def test_no_card_gets_past_the_reader(broken):
    card = {"card_number": "5555555555554444", "cardholder_name": "Card Holder", "cvv": "737"}
    booked = entry(guarantee=card, raw_message=json.dumps(card), notes="Use 4111-1111-1111-1111", **broken)
    revision = revision_in(booked)
    assert revision.notes == "Use •••• 1111"
    assert bool(revision.unreadable) == bool(broken)
    for secret in (b"4111", b"5555", b"Card Holder"):
        assert secret not in msgspec.json.encode(revision)


_JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 500) | st.text(max_size=8),
    lambda parts: st.lists(parts, max_size=2) | st.dictionaries(st.text(max_size=3), parts, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(sorted(entry()["attributes"])), st.sampled_from(sorted(room_with(meta=1))), _JUNK)
def test_whatever_comes_is_a_revision(name, name_in_room, junk):
    spoilt = entry()
    spoilt["attributes"][name] = junk
    assert revision_in(spoilt).revision_id == spoilt["id"]
    revision = revision_in(entry(rooms=[room_with(**{name_in_room: junk})]))
    assert revision.code == "4000000001"
    assert revision.rooms or revision.unreadable
    assert revision_in(junk).unreadable
