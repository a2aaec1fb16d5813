"""The half-board guest who dines out."""

from decimal import Decimal as D
from random import Random

import pytest
from django.utils import translation

from billing.night_postings import post_tonight
from forecasting.pickup_and_pace import pickup_in_all
from online.room_summary import RoomSummary
from reservations.meals import meal_counts
from reservations.models import Board, ChildBand, CityTax, Night, Promotion, Stay
from resort.workflows.board_by_night import change_board_by_night
from resort.workflows.cancellation import cancel, reinstate
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import arrive, balance, closed_figures, folio_of, invoice, set_tax, standing
from tests.support.desk import (
    change,
    pass_time,
    prices,
    quote_of,
    room_type,
    see_off,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day
from tests.support.forms import notes_on, press
from tests.support.portal_bookings import mapped_channel, send, sold


@pytest.fixture(autouse=True)
def half_board(books, rates):
    """100 a person, with half board at 30 in it. Breakfast is 12, and a child pays half."""
    for code, price in (("BB", 12), ("HB", 30), ("FB", 50)):
        Board.objects.filter(code=code).update(price=price, is_active=True)
    rates.per_person = True
    rates.included_board = Board.objects.get(code="HB")
    rates.save()
    set_calendar(0, 20, types=["DBL", "STE"], price=D(100))
    ChildBand.objects.create(up_to_age=9, percent=50)


def have(stay, board, *nights, user=None):
    return change_board_by_night(stay=stay, boards={day(night): board for night in nights}, user=user)


def credit_at_most(amount):
    board = Board.objects.get(code="HB")
    board.credit = amount
    board.save()


def served(meal, first, days):
    return [sum(ages) for _, name, ages in meal_counts(Property.current(), day(first), days) if name == meal]


def test_only_the_board_is_credited_and_it_can_be_put_back():
    set_tax("lodging", 7)
    set_tax("board", 19)
    CityTax.objects.create(valid_from=day(-9), percent=5)
    stay = sell(stay_request(3, 3, child_ages=(6,), discount=D(10)))
    booked = quote_of(stay)
    have(stay, "BB", 4)
    have(stay, "", 5)
    nights = quote_of(stay).nights
    assert [night.board_price for night in nights] == [D("67.50"), 27, 0]
    assert {(night.lodging_price, night.city_tax) for night in nights} == {
        (D("157.50"), booked.nights[0].city_tax)
    }
    assert (served("dinner", 3, 3), served("breakfast", 4, 3)) == ([3, 0, 0], [3, 3, 0])
    with translation.override("de"):
        assert "Sa., 14. Juni nur Frühstück" in RoomSummary(stay, quote_of(stay), Property.current()).rate
    have(stay, "HB", 4, 5)
    assert (quote_of(stay), stay.lesser_boards) == (booked, None)
    assert have(stay, "HB", 4) is None


def test_the_credit_that_the_hotel_set_is_frozen_and_dining_out_is_no_pickup(clock):
    credit_at_most(10)
    stay = sell(stay_request(12, 2, child_ages=(6,)))
    credit_at_most(5)
    Night.objects.update(booked_on=day(-30))
    have(stay, "BB", 12)
    assert prices(stay) == [225, 250]
    assert not any(any(movement) for movement in pickup_in_all(day(0)))


def test_tonight_is_corrected_and_closed_days_stand(clock):
    stay = arrive(3)
    have(stay, "BB", 0)
    pass_time(clock, days=1)
    closed = closed_figures(day(0), day(0))
    folio = folio_of(stay)
    post_tonight(owner=folio.owner, user=None)
    for board, owed in (("", 304), ("HB", 364), ("BB", 328)):
        have(stay, board, 1)
        assert balance(folio) == owed
    with pytest.raises(Refusal, match="not a coming night"):
        have(stay, "HB", 0)
    change(stay, adults=1)
    assert prices(stay) == [164, 82, 100]
    assert sorted((line.text, line.amount) for line in standing(kind="board")) == [
        ("Breakfast", 12),
        ("Breakfast", 24),
    ]
    assert closed_figures(day(0), day(0)) == closed
    have(stay, "", 2)
    pass_time(clock, days=2)
    see_off(stay=stay)
    assert invoice(folio).total == 164 + 82 + 70


def test_an_invoiced_night_needs_somebody_who_may_credit_it(staff):
    stay = arrive(2)
    post_tonight(owner=folio_of(stay).owner, user=None)
    invoice(folio_of(stay))
    with pytest.raises(Refusal, match="credit note"):
        have(stay, "BB", 0, user=staff["front_desk"])
    assert (prices(stay), stay.lesser_boards) == ([200, 200], None)


def test_it_stays_with_its_night_through_later_changes(staff):
    stay = sell(stay_request(3, 3))
    have(stay, "BB", 4)
    change(stay, departure=day(7), room_type_id=room_type("STE").pk, child_ages=(6,))
    assert prices(stay) == [250, 205, 250, 250]
    # The credit is no discount, so the desk can still give all that it may.
    change(
        stay, board="FB", child_ages=(), discount=Property.current().discount_limit, user=staff["front_desk"]
    )
    change(stay, discount=D(0))
    cancel(stay=stay, user=None)
    reinstate(stay=stay, user=None)
    assert prices(stay) == [240, 164, 240, 240]
    change(stay, arrival=day(5))
    change(stay, arrival=day(4))
    assert (prices(stay), stay.lesser_boards) == ([240] * 3, None)


@pytest.mark.parametrize("seed", range(3))
def test_put_back_after_any_changes_the_price_is_that_of_a_stay_that_never_dined_out(seed):
    chance = Random(seed)
    set_tax("board", 19, included=False)
    Promotion.objects.create(code="OFF", amount=D("7.77"))
    credit_at_most(chance.choice([None, D("9.99")]))
    diner, twin = sell(stay_request(3, 3, promotion="OFF")), sell(stay_request(3, 3, promotion="OFF"))
    changes = [
        {"child_ages": (6,)},
        {"discount": D("12.5")},
        {"board": "FB"},
        {"departure": day(8)},
        {"nightly_price": D("55.55")},
    ]
    for values in chance.sample(changes, 3):
        have(diner, chance.choice(["", "BB"]), chance.randint(3, 5))
        for stay in (diner, twin):
            change(stay, **values)
        for less, full in zip(quote_of(diner).nights, quote_of(twin).nights, strict=True):
            assert less.lodging_price == full.lodging_price and 0 <= less.board_price <= full.board_price
        assert quote_of(diner).total < quote_of(twin).total
    have(diner, diner.board, 3, 4, 5)
    assert quote_of(diner) == quote_of(twin)


def test_an_own_price_is_credited_and_a_final_price_is_not():
    own = sell(stay_request(3, 2, nightly_price=D(150)))
    agreed = sell(stay_request(3, 2, agreed_total=D(301)))
    imported = sell(stay_request(3, 2))
    Stay.objects.filter(pk=imported.pk).update(conditions=None, plan=None)
    imported.nights.update(taxes=None, board_price=0, rate=None)
    for stay in (own, agreed, imported):
        have(stay, "BB", 3)
    assert [prices(stay) for stay in (own, agreed, imported)] == [[114, 150], [D("150.50")] * 2, [200, 200]]
    change(own, agreed_total=D(280))
    assert (prices(own), served("dinner", 3, 2)) == ([140, 140], [0, 6])


def test_a_portals_price_stands_and_its_next_revision_leaves_the_night_as_it_is():
    channel = mapped_channel()
    send(channel, sold(3, (210, 220)))
    stay = Stay.objects.get()
    have(stay, "BB", 4)
    send(channel, sold(3, (210, 220, 230)), step=1)
    assert (prices(stay), served("dinner", 3, 3)) == ([210, 220, 230], [2, 0, 2])


def test_a_lesser_board_that_a_guest_has_cannot_be_deleted(as_role):
    have(sell(stay_request(3, 2)), "BB", 3)
    page = as_role("manager").get(f"/settings/boards/{Board.objects.get(code='BB').pk}/delete/")
    assert "1 stay" in page.text


def test_the_clerk_chooses_on_the_stays_page(as_role):
    client = as_role("front_desk")
    stay = sell(stay_request(3, 2))
    address = f"/reservations/stays/{stay.pk}/board/"
    assert address in client.get(stay.reservation.get_absolute_url()).text
    page = client.get(address)
    assert "is none" in notes_on(press(client, page, "Save", **{str(day(3)): "FB"}), "error")[0]
    saved = press(client, page, "Save", **{str(day(3)): "BB"})
    assert notes_on(saved, "success") == ["Breakfast on Fri 13 Jun 2025. Total €400.00 → €364.00."]
    assert notes_on(press(client, page, "Save", **{str(day(4)): ""}), "warning")
    assert prices(stay) == [164, 200]
    assert "not HB this night" in client.get(f"/lists/?day={day(3)}").text
    cancel(stay=stay, user=None)
    assert "no night to come" in client.get(address, follow=True).text
