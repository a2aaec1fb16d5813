"""Specials, children's amounts, codes, a board taken off and stepped fees in one stay."""

from decimal import ROUND_HALF_UP
from decimal import Decimal as D
from random import Random

import pytest
from django.utils import translation

from billing.invoices.missing_details import Standard
from billing.models import Line
from online.room_summary import RoomSummary
from online.terms_wording import leaving_in_words
from reservations.models import Board, ChildBand, ChildPrice, Promotion, Season
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.special_savings import specials_of_stay
from resort.desk.terms_wording import terms_in_words
from resort.workflows.board_by_night import change_board_by_night
from resort.workflows.cancellation import cancel, reinstate
from resort.workflows.check_in import check_in
from resort.workflows.check_out import preview_check_out
from resort_core.models import Property
from tests.support.bills import arrive, balance, closed_figures, folio_of, invoice, set_tax, set_terms
from tests.support.desk import change, pass_time, prices, quote_of, see_off, sell, set_calendar, stay_request
from tests.support.e_invoices import ITALIAN_GUEST, fatturapa_figures, move_to, xml
from tests.support.files import day
from tests.support.specials import last_minute, long_stay, seven_for_six, short_stay

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def half_board(rates):
    """100 a person, with half board at 30 in it. Breakfast is 12."""
    for code, price in (("BB", 12), ("HB", 30)):
        Board.objects.filter(code=code).update(price=price, is_active=True)
    rates.per_person = True
    rates.included_board = Board.objects.get(code="HB")
    rates.save()


def dine_out(stay, night, board=""):
    change_board_by_night(stay=stay, boards={day(night): board}, user=None)


def in_price(stay):
    return {special.name: special.amount for special in specials_of_stay(stay, quote_of(stay))}


def final_balance(stay):
    return preview_check_out(stay).folios[0].folio.balance


def test_the_best_special_is_judged_before_a_code_for_an_amount_comes_off():
    seven_for_six()
    long_stay()
    Promotion.objects.create(code="TWENTY", amount=20)
    # The free night saves only the 80 that the code leaves, and 10% of nine nights is 90.
    assert prices(sell(stay_request(3, 9, promotion="TWENTY"))) == [70] * 9


def test_a_surcharge_and_a_reduction_are_told_apart_under_a_code_for_an_amount():
    short_stay()
    last_minute(percent=10)
    Promotion.objects.create(code="TWENTY", amount=20)
    stay = sell(stay_request(1, 2, promotion="TWENTY"))
    assert (prices(stay), in_price(stay)) == ([88, 88], {"Late": -24, "Short": 40})


@pytest.mark.parametrize(("code", "total"), [({"amount": 20}, 200), ({"percent": 20, "min_stay": 4}, 240)])
def test_guests_with_a_code_who_leave_early_pay_the_surcharge_of_a_short_stay(clock, code, total):
    short_stay()
    Promotion.objects.create(code="CODE", **code)
    stay = arrive(4, promotion="CODE")
    pass_time(clock, days=2)
    assert final_balance(stay) == total


def test_a_special_and_a_code_that_both_end_are_told_as_what_the_price_rises_by():
    long_stay()
    Promotion.objects.create(code="WEEK", percent=20, min_stay=5)
    stay = sell(stay_request(3, 5, promotion="WEEK"))
    costs = change(stay, departure=day(5)).costs
    assert (prices(stay), costs.specials.amount + costs.promotion.discount) == ([100, 100], 200 - 144)


def test_a_longer_stay_gets_the_special_that_saves_most_on_the_nights_to_come(clock):
    seven_for_six()
    long_stay(percent=20)
    stay = arrive(4)
    pass_time(clock, days=3)
    change(stay, departure=day(7))
    assert prices(stay) == [100] * 6 + [0]


def test_a_special_saves_nothing_on_meals_that_were_taken_off(half_board):
    special = long_stay()
    stay = sell(stay_request(3, 5))
    dine_out(stay, 4)
    assert (prices(stay)[1], in_price(stay)) == (126, {"Long": -94})
    special.delete()
    seven_for_six()
    stay = sell(stay_request(3, 7))
    dine_out(stay, 9, "BB")
    assert (prices(stay)[6], in_price(stay)) == (0, {"7 for 6": -164})
    change(stay, departure=day(11), arrival=day(4))
    assert prices(stay)[5:] == [164, 0]


def test_meals_that_were_taken_off_are_not_charged_when_a_free_night_or_a_code_ends(half_board, clock):
    seven_for_six(nights=4, paid_nights=2)
    Promotion.objects.create(code="LONG", percent=10, min_stay=4)
    stay = arrive(4, promotion="LONG")
    dine_out(stay, 0)
    dine_out(stay, 2)
    pass_time(clock, days=3)
    see_off(stay=stay)
    sums = [sum(line.amount for line in Line.objects.filter(kind=kind)) for kind in ("lodging", "board")]
    assert sums == [420, 60]


@pytest.mark.parametrize(("first", "last"), [(1, 7), (2, 6)])
def test_the_next_best_special_is_no_way_around_a_fee(first, last):
    set_terms(fee_percent=100)
    seven_for_six()
    long_stay(min_stay=3)
    stay = sell(stay_request(3, 7))
    change(stay, arrival=day(3 + first), departure=day(3 + last))
    assert sum(prices(stay)) + balance(folio_of(stay)) == 600
    change(stay, arrival=day(3), departure=day(10))
    assert (sum(prices(stay)), balance(folio_of(stay))) == (600, 0)


def test_giving_up_the_free_night_leaves_the_step_and_the_price_in_the_house_as_they_were(clock):
    set_terms(free_days=30, steps=[[7, "40"]], fee_percent=100)
    seven_for_six()
    long_stay()
    expected = sell(stay_request(10, 7))
    change(expected, departure=day(16))
    cancel(stay=expected, user=None)
    assert balance(folio_of(expected)) == 240
    staying = arrive(7)
    pass_time(clock, days=2)
    change(staying, departure=day(6))
    pass_time(clock, days=4)
    assert final_balance(staying) == 600


def test_a_fee_of_less_than_the_price_with_its_tax_on_top_does_not_keep_a_special():
    set_tax("lodging", 13, included=False)
    set_terms(fee_percent=90)
    long_stay()
    stay = sell(stay_request(3, 5))
    change(stay, departure=day(7))
    assert (prices(stay), balance(folio_of(stay))) == ([100] * 4, D("91.53"))


def test_leaving_early_is_told_truly_where_the_steps_are_for_the_first_nights():
    set_terms(free_days=30, steps=[[7, "40"]], fee_percent=90, fee_nights=2)
    stay = sell(stay_request(10, 5))
    terms = Terms.of_stay(stay)
    told = "Leaving early costs 90% of the first 2 nights given up."
    assert terms_in_words(terms, day(0), day(10), quote_of(stay))[-1] == told
    with translation.override("en"):
        assert leaving_in_words(terms, quote_of(stay)) == told


def test_the_difference_is_named_after_the_special_that_causes_it(clock):
    seven_for_six()
    short_stay()
    stay = arrive(7)
    pass_time(clock, days=2)
    see_off(stay=stay)
    assert Line.objects.filter(date=day(2)).values_list("text", "amount").get() == ("Short", 40)


def test_guests_are_warned_only_where_a_shorter_stay_can_cost_more_per_night():
    def is_warned(nights, **more):
        stay = sell(stay_request(3, nights, **more))
        with translation.override("en"):
            return "shorter stay" in RoomSummary(stay, quote_of(stay), Property.current()).conditions

    seven_for_six()
    long_stay()
    assert [is_warned(nights) for nights in (4, 5, 7)] == [False, True, False]
    short_stay()
    assert [is_warned(2), is_warned(3), is_warned(3, nightly_price=D(90))] == [False, True, False]


def cents(amount):
    return amount.quantize(D("0.01"), ROUND_HALF_UP)


class PriceList:
    """A random one, with the manual's arithmetic. It shares none with the product."""

    def __init__(self, chance):
        self.rates = [D(chance.randrange(6000, 14000)) / 100 for _ in range(7)]
        for night, rate in enumerate(self.rates):
            set_calendar(0, 12, weekdays=[day(night).weekday()], price=rate)
        band = ChildBand.objects.create(up_to_age=9, percent=50)
        Season.objects.create(name="High", first_night=day(2), last_night=day(3))
        ChildPrice.objects.create(band=band, season="High", year=day(0).year, amount=35)
        self.long = chance.randrange(5, 30)
        seven_for_six(nights=4, paid_nights=3)
        long_stay(min_stay=3, percent=self.long)
        short_stay()
        self.code = {chance.choice(["percent", "amount"]): chance.randrange(5, 30)}
        Promotion.objects.create(code="CODE", **self.code)

    def nights(self, first, count, children, dined_out):
        def price(night, factor):
            rate = self.rates[night % 7]
            full = 2 * rate + children * (35 if night in (2, 3) else rate / 2)
            less_code = cents(full * factor * (100 - self.code.get("percent", 0)) / 100)
            price = max(less_code - self.code.get("amount", 0), 0)
            return price, price * (60 + 15 * children) / full if night == dined_out else 0

        factors = [[D("1.2") if count <= 2 else D(1)] * count]
        if count >= 3:
            factors = [[D(100 - self.long) / 100] * count, [D(place % 4 < 3) for place in range(count)]]
        choices = [[price(first + place, factor) for place, factor in enumerate(row)] for row in factors]
        best = min(choices, key=lambda nights: sum(price for price, _ in nights))
        return [price - credit for price, credit in best]


@pytest.mark.parametrize("seed", range(2))
def test_any_stay_costs_what_the_price_list_says_up_to_its_e_invoice(half_board, clock, seed):
    chance = Random(seed)
    move_to("IT")
    set_tax("lodging", 10)
    set_tax("board", 22)
    price_list = PriceList(chance)
    stay = sell(stay_request(0, 5, promotion="CODE"))
    dine_out(stay, 1)
    for first, count in [(chance.randrange(2), chance.randrange(2, 9)) for _ in range(3)] + [(0, 5)]:
        children = chance.randrange(2)
        change(stay, arrival=day(first), departure=day(first + count), child_ages=(6,) * children)
        assert prices(stay) == pytest.approx(price_list.nights(first, count, children, 1), abs=D("0.011"))
    promised = quote_of(stay)
    cancel(stay=stay, user=None)
    reinstate(stay=stay, user=None)
    assert quote_of(stay) == promised
    check_in(stay=stay, user=None, accept_dirty=True)
    slept = chance.randrange(2, 6)
    pass_time(clock, days=slept)
    closed = closed_figures(day(0), day(slept - 1))
    see_off(stay=stay)
    issued = invoice(folio_of(stay), buyer=ITALIAN_GUEST)
    posted = sum(night.price for night in promised.nights[:slept])
    owed = max(posted, sum(price_list.nights(0, slept, children, 1)))
    assert issued.total == pytest.approx(owed, abs=D("0.03"))
    assert fatturapa_figures(xml(issued, Standard.FATTURAPA)).total == issued.total
    assert not Line.objects.filter(amount__lt=0).exists()
    assert closed_figures(day(0), day(slept - 1)) == closed
