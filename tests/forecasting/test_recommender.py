"""The recommender on small simulated hotels."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from forecasting.methods.prices.bounds import Bounds, Breach, Cell, breaches, within_bounds
from forecasting.methods.prices.price_settings import PriceSettings
from forecasting.methods.prices.proposals import Reason, Response
from forecasting.methods.prices.recommender import recommend
from forecasting.methods.prices.sales_record import NOT_RELEASED, UNKNOWN_DAY, CellChanges, Stays, TurnedAway
from tests.support import sales_records
from tests.support.sales_records import (
    AHEAD,
    PRICES,
    ROOMS,
    TODAY,
    accept,
    book,
    free_on,
    price_on,
    with_calendar,
)

DEFAULTS = PriceSettings()
NIGHT = TODAY + 20
hotel = cache(sales_records.hotel)
hotels = st.builds(hotel, st.sampled_from([0.5, 0.9, 1.5]), st.sampled_from([60, 400]))


def amounts(low, high):
    return st.integers(low, high).map(Decimal)


any_bounds = st.builds(
    Bounds,
    floor_percent=amounts(50, 100),
    ceiling_percent=amounts(100, 200),
    step_percent=amounts(1, 50),
    dead_band_percent=amounts(0, 5),
    rounding=st.sampled_from(["0.01", "0.5", "1", "5"]).map(Decimal),
    floor_amounts=st.dictionaries(st.integers(0, 1), amounts(80, 110)),
    ceiling_amounts=st.dictionaries(st.integers(0, 1), amounts(100, 130)),
    locked_nights=st.frozensets(st.integers(TODAY, TODAY + AHEAD), max_size=15),
)
any_settings = st.builds(
    PriceSettings, st.integers(2, 50), st.integers(0, 120), st.integers(1, 7), any_bounds
)


def nearly_full(record, left=2):
    return book(record, NIGHT, free_on(record, NIGHT) - left)


@settings(max_examples=20, deadline=None, derandomize=True, phases=[Phase.generate])
@given(hotels, any_settings)
def test_recommendation_within_bounds(record, chosen):
    bounds = chosen.bounds
    found = recommend(record, chosen)
    for each in found.prices:
        listed = Decimal(PRICES[each.room_type])
        assert listed * bounds.floor_percent <= each.price * 100 <= listed * bounds.ceiling_percent
        assert bounds.floor_amounts.get(each.room_type, 0) <= each.price
        assert each.price <= bounds.ceiling_amounts.get(each.room_type, each.price)
        assert 0 < abs(each.price - listed) * 100 <= listed * bounds.step_percent
        assert each.price % bounds.rounding == 0
        assert price_on(record, found, each.night, 0) <= price_on(record, found, each.night, 1)
        assert each.gain >= 0
    assert all(each.min_stay <= chosen.longest_min_stay for each in found.min_stays)
    assert not {each.night for each in found.prices + found.min_stays} & bounds.locked_nights


@settings(max_examples=100, deadline=None, derandomize=True)
@given(any_bounds, st.lists(st.tuples(amounts(85, 125), amounts(90, 115), amounts(50, 200)), max_size=4))
def test_what_is_proposed_may_be_accepted(bounds, rows):
    cells = {row: Cell(price, listed) for row, (price, listed, _) in enumerate(rows)}
    new = within_bounds(bounds, TODAY, cells, {row: wanted for row, (*_, wanted) in enumerate(rows)})
    assert breaches(bounds, TODAY, cells, new) == {}


@pytest.mark.parametrize(
    ("price", "breach"), [(79, Breach.FLOOR), (131, Breach.CEILING), (89, Breach.STEP), (106, Breach.ORDER)]
)
def test_a_breach_is_named(price, breach):
    cells = {0: Cell(Decimal(100), Decimal(100)), 1: Cell(Decimal(105), Decimal(105))}
    assert breaches(Bounds(), TODAY, cells, {0: Decimal(price)}) == {0: breach}


def test_a_price_goes_back_to_a_list_price_that_is_not_round():
    cells = {0: Cell(Decimal(110), Decimal("103.50"))}
    assert within_bounds(Bounds(rounding=Decimal(5)), TODAY, cells, {0: Decimal(104)}) == {
        0: Decimal("103.50")
    }


@settings(max_examples=15, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    hotels, st.integers(TODAY, TODAY + AHEAD - 1), st.integers(0, 1), st.integers(8, 30), st.integers(1, 6)
)
def test_more_demand_never_cheaper(record, night, room_type, loss_percent, more):
    chosen = PriceSettings(loss_percent, bounds=Bounds(step_percent=Decimal(30)))
    more = max(min(more, free_on(record, night, room_type) - 1), 0)
    fuller = book(record, night, more, room_type)
    before = price_on(record, recommend(record, chosen), night, room_type)
    assert price_on(fuller, recommend(fuller, chosen), night, room_type) >= before


@pytest.mark.parametrize("load", [0.9, 1.5])
def test_accepting_does_not_compound(load):
    record = hotel(load)
    found = recommend(record, DEFAULTS)
    again = recommend(accept(record, found), DEFAULTS)
    assert found.prices
    assert (again.prices, again.min_stays) == ([], [])


def test_an_accepted_price_rests_until_the_books_grow_or_a_week_has_passed():
    chosen = PriceSettings(bounds=Bounds(step_percent=Decimal(3)))
    record = nearly_full(hotel())
    accepted = accept(record, recommend(record, chosen))

    def price_after(days, rooms=0):
        later = replace(book(accepted, NIGHT, rooms, on=TODAY + 1), today=TODAY + days)
        return price_on(later, recommend(later, chosen), NIGHT)

    assert [price_after(2), price_after(2, rooms=1), price_after(7)] == [103, 106, 106]


def test_a_night_that_fills_gets_dearer_and_goes_back_when_its_rooms_do():
    record = nearly_full(hotel())
    found = recommend(record, DEFAULTS)
    (rise,) = [each for each in found.prices if (each.night, each.room_type) == (NIGHT, 0)]
    assert (rise.price, rise.reason, rise.free) == (110, Reason.FILLING, 2)
    assert 0 < rise.gain <= 2 * 10

    emptied = with_calendar(hotel(), price=accept(record, found).calendar.price)
    back = [
        each for each in recommend(emptied, DEFAULTS).prices if (each.night, each.room_type) == (NIGHT, 0)
    ]
    assert [(each.price, each.reason) for each in back] == [(100, Reason.BACK_TO_LIST)]


@pytest.mark.parametrize("loss_percent", [2, 15, 50])
def test_the_assumption_alone_moves_no_price(loss_percent):
    found = recommend(hotel(0.2), PriceSettings(loss_percent))
    assert (found.prices, found.response) == ([], Response(loss_percent, is_learnt=False))


def test_a_manager_who_expects_few_guests_gets_a_cut_unless_guests_do_not_mind_the_price():
    record = hotel(1.1)
    books = sum(ROOMS) - record.calendar.free[:, record.ahead(AHEAD)].sum(axis=0)
    record = replace(record, forecast=np.minimum(books + 6.0, 17), is_overridden=np.ones(AHEAD, bool))
    assert price_on(record, recommend(record, DEFAULTS), TODAY + 35) == 90
    assert Reason.SLOW not in {each.reason for each in recommend(record, PriceSettings(5)).prices}


def with_surcharge(record, is_dearer):
    """30% more on the list, and the manager expects only two more rooms to sell on each night."""
    calendar = record.calendar
    price = calendar.price * np.where(
        is_dearer(calendar.first_night + np.arange(calendar.price.shape[1])), 1.3, 1
    )
    books = sum(ROOMS) - calendar.free[:, record.ahead(AHEAD)].sum(axis=0)
    record = with_calendar(record, price=price, list_price=price)
    return replace(record, forecast=books + 2.0, is_overridden=np.ones(AHEAD, bool))


def is_weekend(nights):
    return nights % 7 >= 5


@pytest.mark.parametrize(
    ("load", "is_dearer", "low", "high"),
    [
        (0.7, is_weekend, 104, 110),
        (0.2, is_weekend, 130, 130),
        (0.7, lambda nights: nights > NIGHT, 117, 130),
    ],
    ids=["weekends that may fill", "weekends that never fill", "a dearer season"],
)
def test_an_empty_weekend_loses_most_of_a_surcharge_for_scarce_rooms(load, is_dearer, low, high):
    record = with_surcharge(hotel(load), is_dearer)
    found = recommend(record, PriceSettings(bounds=Bounds(step_percent=Decimal(30))))
    saturday = TODAY + 25
    assert low <= price_on(record, found, saturday) <= high


def test_the_last_room_gets_even_a_small_rise():
    record = nearly_full(hotel(), left=1)
    found = recommend(record, PriceSettings(bounds=Bounds(ceiling_percent=Decimal(103))))
    assert price_on(record, found, NIGHT) == 103


def test_sold_out_nights_do_not_hide_demand():
    usual = recommend(hotel(1.5), DEFAULTS).sale.demand.usual
    # The estimate is cautious: between the rooms that were sold and the true demand.
    assert 1.15 < usual.sum(axis=0).mean() / sum(ROOMS) < 1.6


def test_guests_who_were_turned_away_add_to_the_demand():
    record = nearly_full(hotel(), left=0)
    asked = TurnedAway(np.full(30, NIGHT), np.ones(30, int), np.full(30, TODAY - 1), np.ones(30))
    with_them = recommend(replace(record, turned_away=asked), DEFAULTS)
    assert with_them.demand[0, 20] > 1.15 * recommend(record, DEFAULTS).demand[0, 20]


def test_a_minimum_stay_comes_and_goes_but_never_below_a_persons():
    quiet = hotel(0.7, lengths=(1, 5))
    record = book(quiet, NIGHT, free_on(quiet, NIGHT) - 1, is_contracted=True)
    found = recommend(record, DEFAULTS)
    assert (NIGHT, 0, Reason.BLOCKS_LONGER_STAYS) in {
        (m.night, m.room_type, m.reason) for m in found.min_stays
    }

    ones = quiet.calendar.min_stay
    quiet = with_calendar(hotel(0.2), min_stay=4 * ones, list_min_stay=2 * ones)
    lifted = recommend(quiet, DEFAULTS).min_stays
    assert {(each.min_stay, each.reason) for each in lifted} == {(2, Reason.ROOM_FOR_SHORT_STAYS)}


@pytest.mark.parametrize("past", [0, 3])
def test_a_new_hotel_gets_no_recommendations(past):
    found = recommend(hotel(0.04, past), DEFAULTS)
    assert (found.prices, found.min_stays, found.has_history) == ([], [], False)
    assert np.isnan(found.demand).all()


def test_closed_unpriced_and_overbooked_nights_are_left_alone():
    closed = tuple(range(TODAY + 25, TODAY + AHEAD))
    record = hotel(1.5, closed=closed)
    record = book(record, TODAY + 24, free_on(record, TODAY + 24) + 3)
    price = record.calendar.price.copy()
    price[:, NIGHT - record.calendar.first_night] = np.nan
    found = recommend(with_calendar(record, price=price), DEFAULTS)
    cells = {(each.night, each.room_type) for each in found.prices + found.min_stays}
    assert cells
    assert not cells & {(night, 0) for night in (*closed, NIGHT, TODAY + 24)}
    assert np.isfinite(found.ladders[..., 1:]).all()


def test_unknown_booking_days_give_a_like_demand():
    record = hotel()
    imported = replace(record.stays, booked_on=np.full_like(record.stays.booked_on, UNKNOWN_DAY))
    found = recommend(replace(record, stays=imported), DEFAULTS)
    assert found.demand.sum() == pytest.approx(recommend(record, DEFAULTS).demand.sum(), rel=0.3)


def with_past_rises(loss_percent, follow_the_books):
    """Half of the past nights became 20% dearer 15 days ahead, in a hotel that never fills."""
    random = np.random.default_rng(1)
    first = TODAY - 1000
    nights = np.arange(first, TODAY)
    arrival = nights.repeat(random.poisson(random.gamma(20, 1.5, len(nights))))
    lead = random.exponential(25, len(arrival)).astype(int)
    early = np.bincount(arrival - first, lead > 14)
    is_raised = early > np.median(early) if follow_the_books else random.random(len(nights)) < 0.5
    books = (
        (lead > 14) | ~is_raised[arrival - first] | (random.random(len(lead)) < (1 - loss_percent / 100) ** 2)
    )
    ones = np.ones(books.sum(), int)
    stays = Stays(arrival[books], ones, 0 * ones, (arrival - lead)[books], NOT_RELEASED * ones, ones < 0)
    raised = nights[is_raised]
    ones = np.ones(len(raised), int)
    changes = CellChanges(raised - 14, raised, 0 * ones, 100.0 * ones, 120.0 * ones, ones > 0)
    record = hotel(0, 1000)
    price = record.calendar.price.copy()
    price[0, raised - first] = 120
    rooms = 20 * record.calendar.rooms
    return replace(
        with_calendar(record, price=price, rooms=rooms, free=rooms), stays=stays, price_changes=changes
    )


@pytest.mark.parametrize(("true_loss", "low", "high"), [(4, 7, 12), (30, 20, 30)])
def test_the_response_is_learnt_from_real_changes(true_loss, low, high):
    response = recommend(with_past_rises(true_loss, follow_the_books=False), DEFAULTS).response
    assert response.is_learnt
    assert low < response.loss_percent < high


def test_rises_that_follow_high_demand_teach_nothing_false():
    assert recommend(with_past_rises(15, follow_the_books=True), DEFAULTS).response == Response(15)
