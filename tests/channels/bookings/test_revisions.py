from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from billing.models import Invoice, Line
from billing.night_postings import post_tonight
from reservations.models import Extra, Night, Reservation, Stay
from resort.workflows.cancellation import cancel, mark_no_show
from resort.workflows.check_in import check_in
from resort.workflows.portal_bookings import receive
from resort.workflows.stay_change import add_room
from resort_channels.bookings.revision import PortalService
from tests.support.bills import folio_of, invoice, reconcile, report, set_terms
from tests.support.desk import (
    change,
    free,
    pass_time,
    prices,
    quote_of,
    room,
    room_type,
    rooms_of,
    see_off,
    sell,
    stay_request,
)
from tests.support.files import day
from tests.support.portal_bookings import (
    bare_cancellation,
    only_stay,
    owed,
    remarks_of,
    revision,
    send,
    sold,
    stays_of,
)

ROOMS = st.builds(
    sold,
    arrival=st.integers(1, 3),
    prices=st.lists(st.sampled_from([90, 120]), min_size=1, max_size=3),
    kind=st.sampled_from(["dbl", "ste"]),
    child_ages=st.sampled_from([(), (4,)]),
    services=st.sampled_from([(), (PortalService(name="Parking", amount=Decimal(9)),)]),
)


@st.composite
def deliveries(draw):
    """A booking's revisions from first to last, and the order in which they come, some of them twice."""
    history = []
    for step in range(draw(st.integers(2, 4))):
        rooms = draw(st.lists(ROOMS, min_size=1, max_size=2))
        kind = draw(st.sampled_from(["stands", "stands", "cancelled", "bare"])) if step else "stands"
        fee = draw(st.sampled_from([None, Decimal(40), Decimal(55)]))
        if kind == "bare":
            history.append(bare_cancellation(step, cancellation_fee=fee))
        elif kind == "cancelled":
            history.append(revision(*rooms, step=step, status=kind, cancellation_fee=fee))
        else:
            history.append(revision(*rooms, step=step))
    repeats = draw(st.lists(st.sampled_from(history), max_size=2))
    return history, draw(st.permutations(history + repeats))


_CANCELLED_FIRST = [revision(sold()), bare_cancellation(cancellation_fee=Decimal(40))]


@settings(max_examples=25)
@given(deliveries())
@example((_CANCELLED_FIRST, _CANCELLED_FIRST[::-1]))
def test_revisions_out_of_order(channel, delivery):
    history, order = delivery
    latest = history[-1]
    rooms = () if latest.status == "cancelled" else latest.rooms
    with transaction.atomic():
        for each in order:
            booking = receive(channel, each)

        live = Night.objects.filter(released_on=None).values_list("room_type__code", "date", "price")
        assert sorted(live) == sorted(
            (each.room_code.upper(), *night) for each in rooms for night in each.nightly_prices.items()
        )
        assert sorted(stay.ages for stay in stays_of(booking)) == sorted(each.child_ages for each in rooms)
        total = sum(sum(each.nightly_prices.values()) + 9 * len(each.services) for each in rooms)
        to_pay = sum(owed(booking).values()) if booking.reservation else 0
        assert to_pay == total + (latest.cancellation_fee or 0)
        assert (booking.state, booking.revisions.count()) == ("done", len(history))
        assert Reservation.objects.count() <= 1
        assert remarks_of(booking).keys() <= {"party"}
        reconcile()
        transaction.set_rollback(True)


def test_revisions_out_of_order_without_the_portals_time(channel):
    receive(channel, bare_cancellation(revised_at=None))
    booking = send(channel, sold(), revised_at=None)
    assert (booking.is_cancelled, booking.guest_name, free(3)) == (True, "Ada Example", 10)


def test_revisions_out_of_order_show_the_desk_edits_that_they_contradict(channel):
    stay = only_stay(send(channel, sold()))
    change(stay, departure=day(7), adults=1, nightly_price=Decimal(80))

    booking = send(channel, sold(3, (110, 130, 130)), step=2)
    send(channel, sold(10), step=1)

    stay.refresh_from_db()
    assert (stay.departure, stay.adults, prices(stay)) == (day(6), 1, [80, 130, 130])
    assert remarks_of(booking) == {
        "desk_overruled": "The portal has overruled what was entered here: "
        "Dates Fri 13 Jun to Tue 17 Jun 2025 → Fri 13 Jun to Mon 16 Jun 2025, "
        "Price of 1 night €80.00 → €130.00."
    }


def test_desk_edits_that_a_revision_does_not_touch_stay(channel):
    dog = Extra.objects.create(name="Dog", price=15)
    booking = send(channel, sold(), notes="Quiet room")
    stay = only_stay(booking)
    suite = room_type("STE").pk
    change(stay, upgrade_type_id=suite, room_id=room("201"), extra_ids=(dog.pk,), departure=day(6))
    Reservation.objects.update(notes="Quiet room\nBirthday", commission=7)

    booking = send(channel, sold(adults=1), step=1, notes="Late arrival")

    stay.refresh_from_db()
    assert (stay.adults, stay.taken_type_id, rooms_of(stay)) == (1, suite, ["201"] * 3)
    assert (prices(stay), quote_of(stay).total) == ([110, 121, Decimal("115.50")], Decimal("361.50"))
    assert (stay.reservation.notes, stay.reservation.commission) == ("Quiet room\nBirthday\nLate arrival", 7)
    assert not booking.needs_look


def test_the_right_room_is_dropped_without_the_hotels_fee(channel):
    set_terms(free_days=30, fee_percent=100)
    double, suite = stays_of(send(channel, sold(), sold(kind="ste")))

    booking = send(channel, sold(3, (110, 121, 121), "ste"), step=1)

    assert stays_of(booking) == [suite]
    assert Stay.objects.get(pk=double.pk).status == "cancelled"
    assert owed(booking) == {"Ada Example": 352}


def test_the_cancellation_fee_is_the_portals_alone(channel):
    set_terms(free_days=30, fee_percent=100)
    stay = only_stay(send(channel, sold(0), portal_collects=True))
    assert mark_no_show(stay=stay, user=None) == 0

    booking = receive(channel, bare_cancellation(cancellation_fee=Decimal(110), commission=Decimal(11)))
    assert owed(booking) == {"Ada Example": 0, "Booking.com": 110}
    assert report("commission", 0, 5)["Booking.com"]["Commission"] == 11

    invoice(Line.objects.get().folio)
    booking = receive(channel, bare_cancellation(10))
    assert (list(remarks_of(booking)), Invoice.objects.count()) == (["fee_not_billed"], 1)


def test_a_room_that_the_desk_added_outlasts_the_cancellation(channel):
    reservation = send(channel, sold()).reservation
    add_room(reservation=reservation, stay_request=stay_request(), user=None)
    booking = receive(channel, bare_cancellation())
    assert (free(3), list(remarks_of(booking))) == (9, ["other_room"])


def test_a_stay_that_the_desk_cancelled_comes_back_only_with_news_of_it(channel):
    cancel(stay=only_stay(send(channel, sold())), user=None)

    booking = send(channel, sold(), step=1, notes="Hello")
    assert (free(3), list(remarks_of(booking))) == (10, ["released_here"])

    booking = send(channel, sold(4), step=2)
    assert (free(4), "booked_again" in remarks_of(booking)) == (9, True)


def test_guests_in_the_house_are_not_undone(channel, clock):
    stay = only_stay(send(channel, sold(0)))
    check_in(stay=stay, user=None)
    pass_time(clock, days=1)

    booking = send(channel, sold(1, (200, 200), "ste"), step=1)
    stay.refresh_from_db()
    assert (stay.arrival, prices(stay), rooms_of(stay)) == (day(0), [110, 200, 200], ["101"] * 3)
    assert remarks_of(booking).keys() == {"changed_in_house", "not_followed"}

    booking = receive(channel, bare_cancellation(cancellation_fee=Decimal(50)))
    assert only_stay(booking).status == "in_house"
    assert remarks_of(booking).keys() >= {"cancelled_after_arrival", "fee_not_billed"}
    assert owed(booking) == {"Ada Example": 510}


@pytest.mark.parametrize("has_left", [False, True])
def test_an_invoiced_stay_is_not_repriced(channel, clock, has_left):
    stay = only_stay(send(channel, sold(0, (110,))))
    check_in(stay=stay, user=None)
    post_tonight(owner=stay.reservation, user=None)
    invoice(folio_of(stay))
    if has_left:
        pass_time(clock, days=1)
        see_off(stay=stay)

    booking = send(channel, sold(0, (70,)), step=1)

    assert (prices(stay), Invoice.objects.count()) == ([110], 1)
    assert "€110.00 → €70.00" in remarks_of(booking)["not_followed"]


@pytest.mark.parametrize("is_in_house", [False, True])
def test_an_extension_is_booked_although_its_room_is_taken(channel, is_in_house):
    stay = only_stay(send(channel, sold(0)))
    change(stay, room_id=room("101"))
    if is_in_house:
        check_in(stay=stay, user=None)
    sell(stay_request(2, 1, room_id=room("101"), is_locked=True), name="Next Guest")

    booking = send(channel, sold(0, (110, 121, 99)), step=1)

    stay.refresh_from_db()
    assert (prices(stay), rooms_of(stay)) == ([110, 121, 99], ["101", "101"] if is_in_house else [])
    assert str(stay.why_it_needs_a_room) == "Room 101 is taken"
    assert "room_lost" in remarks_of(booking)


def test_a_change_of_who_collects_moves_the_bill(channel):
    send(channel, sold())
    assert owed(send(channel, sold(), step=1, portal_collects=True)) == {"Ada Example": 0, "Booking.com": 231}
    assert owed(send(channel, sold(), step=2)) == {"Ada Example": 231, "Booking.com": 0}


def test_a_low_portal_price_is_no_discount_of_the_clerk_who_gives_a_room(channel, staff):
    stay = only_stay(send(channel, sold(3, (40, 50))))
    change(stay, user=staff["front_desk"], room_id=room("101"), adults=1)
    assert (prices(stay), rooms_of(stay)) == ([40, 50], ["101", "101"])
