"""Specials apply by themselves, combine by one rule, and are frozen when promised. A night costs 100."""

import random
from decimal import Decimal as D

import pytest

from reservations.models import Board, CityTax, Promotion, RatePlan, Reservation, Special
from reservations.pricing.special_savings import specials_of_stay
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.proposal import Seller
from resort_channels.bookings.room_quotes import proposal_at
from resort_core.models import Property
from tests.support.bills import company, set_tax
from tests.support.desk import (
    change,
    hold_block,
    pass_time,
    prices,
    quote_of,
    room_type,
    sell,
    set_calendar,
    standard_plan,
    stay_request,
)
from tests.support.files import day
from tests.support.specials import early_booking, last_minute, long_stay, seven_for_six, short_stay

pytestmark = pytest.mark.usefixtures("rates")


def proposal(arrival, nights, reservation=None, **more):
    request = stay_request(arrival, nights, **more)
    return Seller.propose_all(Property.current(), reservation or Reservation(), [request], None)[0]


def quoted(arrival, nights, **more):
    return [night.price for night in proposal(arrival, nights, **more).quote.nights]


def in_price(stay):
    return {special.name: special.amount for special in specials_of_stay(stay, quote_of(stay))}


def test_seven_for_six():
    seven_for_six()
    stay = sell(stay_request(3, 7))
    assert (quote_of(stay).total, in_price(stay)) == (600, {"7 for 6": -100})
    change(stay, departure=day(9))
    assert (quote_of(stay).total, in_price(stay)) == (600, {})
    change(stay, departure=day(10))
    assert prices(stay) == [100] * 6 + [0]


def test_the_last_nights_of_each_full_run_within_the_dates_are_free():
    special = seven_for_six()
    assert quoted(1, 15) == ([100] * 6 + [0]) * 2 + [100]
    special.delete()
    seven_for_six(nights=5, paid_nights=3, first_night=day(3), last_night=day(11))
    assert quoted(1, 6) == [100] * 6
    assert quoted(1, 13) == [100] * 5 + [0, 0] + [100] * 6


def test_a_percentage_goes_by_the_whole_stay_and_is_for_the_nights_within_the_dates():
    long_stay(last_night=day(2))
    short_stay(first_night=day(2))
    assert (quoted(1, 5), quoted(1, 3), quoted(1, 2)) == ([90, 90, 100, 100, 100], [100] * 3, [100, 120])


def test_early_booking_and_last_minute_go_by_the_days_to_the_arrival():
    early_booking(book_by=day(0))
    early_booking(book_by=day(-1), percent=50)
    last_minute()
    assert [quoted(arrival, 1) for arrival in (3, 4, 9, 10)] == [[80], [100], [100], [90]]


def test_the_best_reduction_counts_and_a_surcharge_a_code_and_a_discount_follow():
    seven_for_six()
    early_booking()
    short_stay()
    short_stay(name="One night", max_stay=1, percent=D("33.335"))
    Promotion.objects.create(code="SUN", percent=5)
    assert (sum(quoted(10, 7)), sum(quoted(10, 11))) == (600, 990)
    stay = sell(stay_request(10, 2))
    assert (prices(stay), in_price(stay)) == ([108, 108], {"Early": -24, "Short": 40})
    # 110.5747, which rounding at each step would make 110.58.
    assert quoted(10, 1, promotion="SUN", discount=D("3.0058")) == [D("110.57")]


def test_specials_are_only_for_their_plans_and_types_and_never_for_a_price_that_was_agreed():
    firm = company()
    contract = RatePlan.objects.create(name="Firm", parent=standard_plan(), company=firm)
    other = RatePlan.objects.create(name="Other", parent=standard_plan())
    last_minute(days_ahead=30, plans=[standard_plan().pk, contract.pk], room_types=[room_type("DBL").pk])
    last_minute(percent=50, is_active=False)
    assert quoted(1, 1) == [80]
    assert quoted(1, 1, plan_id=other.pk) == [100]
    assert quoted(1, 1, plan_id=contract.pk, reservation=Reservation(company=firm)) == [100]
    assert quoted(20, 1, reservation=Reservation(block=hold_block(2))) == [100]
    assert quoted(1, 1, nightly_price=D(95)) == quoted(1, 1, agreed_total=D(95)) == [95]
    assert quoted(1, 0) == [50]
    assert not proposal(1, 1, kind="STE").specials


def test_a_free_night_has_no_board_share_or_tax_and_still_pays_city_tax():
    set_tax("lodging", 10, included=False)
    set_tax("board", 20, included=False)
    CityTax.objects.create(valid_from=day(-9), amount=2)
    Board.objects.filter(code="BB").update(price=10, is_active=True)
    seven_for_six()
    offered = proposal(1, 7, board="BB")
    assert [(line.label, line.amount) for line in offered.quote.lines] == [
        ("Lodging", 600),
        ("Board", 120),
        ("City tax", 28),
    ]
    assert (offered.quote.total, offered.specials[0].amount) == (832, -134)


def test_an_early_booking_price_holds_for_the_nights_that_it_was_promised_for(clock):
    early_booking()
    last_minute(percent=15)
    stay = sell(stay_request(10, 2))
    pass_time(clock, days=8)
    change(stay, adults=1)
    assert prices(stay) == [90, 90]
    change(stay, departure=day(13))
    assert prices(stay) == [90, 90, 100]
    change(stay, arrival=day(20), departure=day(22))
    assert prices(stay) == [90, 90]
    change(stay, arrival=day(15), departure=day(17))
    assert prices(stay) == [100, 100]


def test_a_special_that_was_changed_added_or_deleted_since_is_only_for_new_nights():
    special = long_stay()
    stay = sell(stay_request(3, 5))
    special.percent = 30
    special.save()
    change(stay, departure=day(9))
    assert (prices(stay), in_price(stay)) == ([90] * 5 + [70], {"Long": -80})
    special.delete()
    change(stay, departure=day(10))
    assert prices(stay) == [90] * 5 + [70, 100]
    short_stay()
    change(stay, departure=day(5))
    assert prices(stay) == [100, 100]


def test_a_stay_that_loses_its_special_gets_the_next_best_of_the_day_it_was_booked(clock):
    seven_for_six()
    early_booking()
    stay = sell(stay_request(10, 7))
    pass_time(clock, days=2)
    change(stay, departure=day(15))
    assert prices(stay) == [90] * 5


def test_another_type_has_todays_specials_and_an_upgrade_keeps_the_booked_ones():
    special = early_booking()
    stay = sell(stay_request(10, 1))
    special.delete()
    set_calendar(10, 10, types=["STE"], price=D(200))
    change(stay, upgrade_type_id=room_type("STE").pk)
    assert prices(stay) == [90]
    change(stay, upgrade_type_id=None, room_type_id=room_type("STE").pk)
    assert (prices(stay), in_price(stay)) == ([200], {})


def test_an_own_price_sets_specials_aside_until_it_is_removed():
    early_booking()
    stay = sell(stay_request(10, 1))
    change(stay, nightly_price=D(95))
    assert (prices(stay), in_price(stay)) == ([95], {})
    change(stay, nightly_price=None)
    assert prices(stay) == [90]


def test_a_portals_price_takes_the_place_of_a_special():
    early_booking()
    stay = sell(stay_request(10, 2))
    before = StayAsBooked.of(stay, "EUR")
    for booked in (None, before):
        sold = proposal_at(Property.current(), before.stay_request, {day(10): D(120)}, (), booked)
        assert ([night.price for night in sold.quote.nights], sold.specials) == ([120, 100], [])


@pytest.mark.parametrize("seed", range(2))
def test_any_stay_gets_its_best_special_says_what_it_saved_and_is_changed_as_if_booked_anew(seed):
    chance = random.Random(seed)
    set_tax("lodging", 10, included=bool(seed % 2))
    for weekday in range(7):
        set_calendar(0, 40, weekdays=[weekday], price=D(chance.randrange(5000, 20000)) / 100)
    Promotion.objects.create(code="CODE", **{"amount" if seed else "percent": D("7.5")})
    more = {"promotion": "CODE", "discount": D(chance.randrange(8))}
    stays = [(chance.randrange(1, 14), chance.randrange(1, 12)) for _ in range(7)]

    def totals():
        return [proposal(*stay, **more).quote.total for stay in stays]

    def dates():
        return {"first_night": day(chance.randrange(6)), "last_night": day(chance.randrange(12, 25))}

    plain = totals()
    alone = []
    reductions = [seven_for_six(nights=4, paid_nights=3, **dates())]
    reductions += [
        make(percent=chance.randrange(5, 25), **dates()) for make in (early_booking, last_minute, long_stay)
    ]
    for special in reductions:
        Special.objects.update(is_active=False)
        special.save()
        alone.append(totals())
    Special.objects.update(is_active=True)
    special.save()
    for total, *singles in zip(totals(), *alone, strict=True):
        assert total == min(singles)
    short_stay(**dates())
    for stay, total in zip(stays, plain, strict=True):
        offered = proposal(*stay, **more)
        assert offered.quote.total == total + sum(special.amount for special in offered.specials)
        assert all(night.price >= 0 for night in offered.quote.nights)
    if not seed:
        booked = sell(stay_request(11, 3, **more))
        for arrival, nights in [(chance.randrange(10, 14), chance.randrange(1, 12)) for _ in range(6)]:
            change(booked, arrival=day(arrival), departure=day(arrival + nights))
            assert prices(booked) == quoted(arrival, nights, **more)
