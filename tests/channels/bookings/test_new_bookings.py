from decimal import Decimal

import pytest
from django.db import OperationalError

from billing.deposits import unpaid_deposits
from billing.models import Invoice
from reservations.models import Board, CityTax, Closure, Company, Extra, Guest, Reservation, Stay
from reservations.search import find
from resort.demo.portal_bookings import receive_portal_bookings
from resort.workflows.check_in import check_in
from resort.workflows.check_out import Settlement, check_out, preview_check_out
from resort.workflows.portal_bookings import receive, retry_waiting, tend_portal_bookings
from resort_channels.bookings.revision import Booker, PortalService, PortalTax
from resort_channels.bookings.store import is_known, needing_a_look
from resort_channels.models import Channel, PortalBooking
from resort_core.models import Property
from tests.support.bills import report, set_tax, set_terms
from tests.support.desk import (
    change,
    free,
    pass_time,
    prices,
    room_type,
    see_off,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day
from tests.support.portal_bookings import (
    NUMBER,
    city_tax,
    only_stay,
    owed,
    remarks_of,
    revision,
    send,
    sold,
    stays_of,
)

PARKING = (PortalService(name="Parking", amount=Decimal(24)),)


def levy(**tariff):
    CityTax.objects.create(valid_from=day(-100), **tariff)


def test_portal_booking_takes_room(channel, clock, monkeypatch):
    woken = []
    monkeypatch.setattr("resort.workflows.portal_bookings.intake.wake_worker", woken.append)
    set_tax("lodging", 10, included=False)
    set_tax("other", 22)
    set_terms(deposit=30, free_days=30, fee_percent=100)
    levy(amount=2, exempt_under=14)
    family = sold(1, (160, 160), "ste", child_ages=(9, 5), guest_name="Bo Sample", taxes=city_tax(8))
    rooms = [sold(0, (110, 110, 121), taxes=city_tax(12)), family]

    booking = send(
        channel,
        *rooms,
        services=PARKING,
        total=Decimal(705),
        commission=Decimal("99.15"),
        portal_collects=True,
    )

    first, second = stays_of(booking)
    reservation = booking.reservation
    assert (reservation.channel, reservation.portal_code) == ("Booking.com", NUMBER)
    assert (reservation.guest.name, reservation.country, second.guest.name) == (
        "Ada Example",
        "DE",
        "Bo Sample",
    )
    assert (prices(first), prices(second), second.ages) == ([110, 110, 121], [160, 160], (5, 9))
    assert (free(0), free(0, "STE"), free(1, "STE")) == (9, 2, 1)
    assert set(find(Property.current(), NUMBER).stays) == {first, second}
    assert woken == ["exchange_with_channels"]
    assert is_known(channel, f"booking-{NUMBER}") and not booking.needs_look
    assert owed(booking) == {"Ada Example": 0, "Booking.com": 705}
    assert not unpaid_deposits(Property.current())

    check_in(stay=first, user=None)
    pass_time(clock, days=1)
    check_in(stay=second, user=None)
    pass_time(clock, days=2)
    for stay in (first, second):
        check_out(stay=stay, user=None, invoice=True)
    issued = Invoice.objects.get()
    assert (issued.total, issued.folio.company.name, issued.folio.receivable) == (705, "Booking.com", 705)
    assert {row.percent: row.amount for row in issued.taxes.all() if row.percent} == {
        10: Decimal("60.09"),
        22: Decimal("4.33"),
    }
    assert report("commission", 0, 5)["Booking.com"]["Commission"] == Decimal("99.15")


def test_portal_oversells(channel, clock):
    sell(stay_request(0, 2, "STE"), stay_request(1, 1, "STE"), name="Earlier Guest")

    booking = send(channel, sold(0, (250, 250), "ste"))

    assert (only_stay(booking).status, free(1, "STE")) == ("confirmed", -1)
    assert remarks_of(booking) == {"oversold": "Oversold: no Suite was free on Wed 11 Jun 2025."}
    assert list(needing_a_look()) == [booking]

    stay = only_stay(booking)
    change(stay, upgrade_type_id=room_type("DBL").pk)
    check_in(stay=stay, user=None)
    pass_time(clock, days=2)
    [final] = preview_check_out(stay).folios
    settle = {final.folio.pk: Settlement(Decimal(500), "cash")}
    [issued] = check_out(stay=stay, user=None, settle=settle, invoice=True)
    assert issued.total == 500


def test_no_rule_refuses_what_a_portal_has_sold(channel, rates):
    set_calendar(3, 4, min_stay=7, stop_sell=True)
    Closure.objects.create(first_night=day(4), last_night=day(4))
    rates.is_active = False
    rates.save()

    booking = send(channel, sold(adults=9))

    assert only_stay(booking).adults == 9
    assert remarks_of(booking).keys() == {"oversold", "party"}
    assert "closed" in remarks_of(booking)["oversold"]


@pytest.mark.parametrize(
    ("tariff", "taxes", "total", "collects", "expected", "remarks"),
    [
        ({"amount": 2}, (), 231, True, (8, 231), set()),
        ({"amount": 2}, city_tax(8), 239, True, (0, 239), set()),
        ({"amount": 2}, city_tax(8), 231, True, (8, 231), set()),
        ({"amount": 2}, city_tax(8), 239, False, (239, None), set()),
        ({"amount": 2}, city_tax(6, is_included=True), 231, True, (0, 231), set()),
        ({"percent": Decimal("3.2")}, city_tax(7, is_included=True), 231, False, (231, None), set()),
        ({"amount": 2}, city_tax(12), 243, True, (0, 239), {"other_city_tax"}),
        ({"amount": 0}, city_tax(8), 239, False, (231, None), {"other_city_tax"}),
        ({"amount": 2}, (), 300, False, (239, None), {"other_total"}),
    ],
)
def test_city_tax_is_charged_once(channel, tariff, taxes, total, collects, expected, remarks):
    levy(**tariff)
    booking = send(channel, sold(taxes=taxes), total=Decimal(total), portal_collects=collects)
    assert (owed(booking)["Ada Example"], owed(booking).get("Booking.com")) == expected
    assert remarks_of(booking).keys() == remarks


def test_what_the_desk_adds_to_a_prepaid_stay_is_the_guests(channel):
    dog = Extra.objects.create(name="Dog", price=15)
    booking = send(channel, sold(services=PARKING), portal_collects=True)
    stay = only_stay(booking)

    change(stay, arrival=day(2), extra_ids=(*(extra["id"] for extra in stay.extras), dog.pk))

    assert owed(booking) == {"Ada Example": Decimal("130.50"), "Booking.com": 255}


def test_prices_that_are_not_given_by_night(channel):
    vat = (PortalTax(name="VAT", amount=Decimal(30), is_included=False),)
    no_prices = {"nightly_prices": {}}
    bookings = [
        send(channel, sold(3, (100, 200), taxes=vat), number="1"),
        send(channel, sold(6, (0, 0, 0), total=Decimal(100), **no_prices), number="2"),
        send(channel, sold(10, **no_prices), sold(10, (0,), **no_prices), total=Decimal(270), number="3"),
        send(channel, sold(20, **no_prices), number="4"),
    ]
    assert [[str(price.normalize() + 0) for price in prices(stays_of(each)[0])] for each in bookings] == [
        ["110", "220"],
        ["33.34", "33.33", "33.33"],
        ["90", "90"],
        ["100", "100"],
    ]
    assert [list(remarks_of(each)) for each in bookings] == [[], [], [], ["no_price"]]


def test_the_board_is_the_portals_or_the_mappings(channel):
    half_board = Board.objects.get(code="HB")
    half_board.price = 20
    half_board.save()
    channel.room_mappings.get(code="dbl").rates.update(board=half_board)

    booking = send(channel, sold(), sold(board="BB"), sold(plan_code="other"))

    assert [stay.board for stay in stays_of(booking)] == ["HB", "BB", ""]
    assert list(stays_of(booking)[0].nights.order_by("date").values_list("price", "board_price")) == [
        (110, 40),
        (121, 40),
    ]
    assert list(remarks_of(booking)) == ["plan_unmapped"]


def test_mapped_rooms_do_not_wait_for_an_unmapped_one(channel):
    booking = send(channel, sold(), sold(kind="attic"), commission=Decimal("46.20"))
    assert (booking.state, len(stays_of(booking))) == ("waiting", 1)

    channel.room_mappings.filter(code="ste").update(code="attic")
    assert retry_waiting(channel=channel, user=None) == 1

    booking.refresh_from_db()
    assert [stay.room_type.code for stay in stays_of(booking)] == ["DBL", "STE"]
    assert (booking.needs_look, booking.reservation.commission) == (False, 10)


def test_an_alpinebits_channel_without_a_mapping_goes_by_the_types_codes(books):
    channel = Channel.objects.create(name="Alpine portal", protocol="alpinebits", hotel_code="1")
    booking = send(channel, sold(kind="STE", board="HB"), portal="")
    assert (only_stay(booking).room_type.code, booking.reservation.channel) == ("STE", "Alpine portal")
    assert not booking.needs_look


@pytest.mark.parametrize(
    ("rooms", "more", "cause"),
    [
        ([sold(kind="attic")], {}, "not mapped"),
        ([sold(arrival=3, departure=day(3))], {}, "no night"),
        ([], {"unreadable": "No dates.\0"}, "cannot be read: No dates."),
        ([sold(-5)], {}, "ended on"),
        ([], {}, "0 rooms"),
        ([sold(departure=None)], {}, "no dates"),
        ([sold(children_without_age=10**9)], {}, "impossible"),
        ([sold(departure=day(2_000_000))], {}, "at most 365"),
    ],
)
def test_what_cannot_be_booked_is_kept_and_shown(channel, as_role, rooms, more, cause):
    booking = send(channel, *rooms, **more)
    assert cause in booking.error and booking.needs_look
    assert not Reservation.objects.exists() and not Company.objects.exists()
    assert cause in as_role("front_desk").get(booking.get_absolute_url()).text


@pytest.mark.parametrize(
    ("price", "more", "cause"),
    [(9000, {"currency": "THB"}, "in THB"), (-1, {}, "below zero"), ("NaN", {}, "no possible amount")],
)
def test_amounts_that_are_of_no_use_still_take_the_room(channel, price, more, cause):
    booking = send(channel, sold(prices=(price,)), services=PARKING, portal_collects=True, **more)
    assert (free(3), owed(booking)) == (9, {"Ada Example": 0, "Booking.com": 100})
    assert cause in remarks_of(booking)["no_price"]


def test_a_change_with_unreadable_amounts_keeps_those_that_were_known(channel):
    send(channel, sold(), services=PARKING)
    booking = send(channel, sold(prices=(1, 1, 1)), step=1, unreadable="A fault.")
    assert (prices(only_stay(booking)), owed(booking)) == ([110, 121, 100], {"Ada Example": 355})
    booking = send(channel, sold(), step=2, status="cancelled", unreadable="A fault.")
    assert free(3) == 10 and "fee_not_billed" in remarks_of(booking)


@pytest.mark.parametrize(("amount", "rate"), [("2222.22", "15"), ("2000.07", "13.5005")])
def test_the_report_has_the_portals_commission_to_the_cent(channel, clock, amount, rate):
    booking = send(channel, sold(0, ("14814.81",)), commission=Decimal(amount))
    stay = only_stay(booking)
    check_in(stay=stay, user=None)
    pass_time(clock, days=1)
    see_off(stay=stay)
    pass_time(clock, days=1)
    assert stay.reservation.commission == Decimal(rate)
    assert report("commission", 0, 5)["Booking.com"]["Commission"] == Decimal(amount)


@pytest.mark.parametrize(("error", "state"), [(KeyError, "waiting"), (OperationalError, "due")])
def test_a_failure_in_booking_loses_nothing(channel, monkeypatch, error, state):
    def fail(*arguments):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr("resort.workflows.portal_bookings.reservation.link_to_stays", fail)
        send(channel, sold())
    assert (needing_a_look().get().state, Stay.objects.count()) == (state, 0)

    tend_portal_bookings()
    assert Stay.objects.count() == (state == "due")
    retry_waiting(channel=channel, user=None)
    assert Stay.objects.count() == 1 and not needing_a_look()


def test_a_guest_who_books_after_the_night_audit_can_check_in(channel):
    booking = send(channel, sold(-1, (90,)))
    assert list(remarks_of(booking)) == ["arrival_past"]
    check_in(stay=only_stay(booking), user=None)
    assert owed(booking) == {"Ada Example": 90}


def test_a_known_guest_keeps_their_own_address(channel):
    known = Guest.objects.create(
        name="Ada Example", search_name="ada example", email="ada@example.com", phone="+49 171 2345678"
    )
    relay = "aexamp.123@guest.booking.com"

    def guest_of(number, **details):
        booker = Booker(**{"first_name": "Ada", "surname": "Example", "email": relay} | details)
        return send(channel, sold(number * 3), number=str(number), booker=booker).reservation

    by_phone = guest_of(1, phone="0171 2345678", country="DE", street="Weg 1", city="Bonn")
    known.refresh_from_db()
    assert (by_phone.guest, known.email, known.address) == (known, "ada@example.com", "Weg 1\nBonn")
    assert relay in by_phone.notes
    assert guest_of(2, email="ADA@example.com").guest == known
    assert guest_of(3, first_name="Bo", email="ada@example.com").guest != known
    stranger = guest_of(4).guest
    assert (stranger != known, stranger.email) == (True, relay)


def test_no_card_number_is_stored(channel):
    card = "4111 1111 1111 1111"
    service = PortalService(name=card, amount=Decimal(1))
    booking = receive(channel, revision(sold(), notes=f"Card {card}", services=(service,)))
    row = booking.revisions.get()
    assert card not in f"{row.terms} {row.people} {booking.reservation.notes} {booking.rooms.get().sold}"
    assert "•••• 1111" in booking.reservation.notes


def test_the_demo_has_each_kind_of_booking(channel):
    receive_portal_bookings(channel)
    bookings = PortalBooking.objects.order_by("key")
    assert [(each.state, each.portal_collects, each.is_cancelled, each.needs_look) for each in bookings] == [
        ("done", True, False, False),
        ("done", False, False, False),
        ("done", False, True, False),
        ("waiting", False, False, True),
    ]
    assert only_stay(bookings[1]).length == 5
