from datetime import timedelta
from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from reservations import models
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import QuoteLine, totals
from reservations.pricing.rate_calendar import edit_calendar
from reservations.pricing.tax_rounding import Tax
from reservations.sales.cancellation import cancellation_fee
from reservations.sales.rate_search import find_offers
from reservations.sales.stay_change import change_details
from resort.desk.terms_wording import terms_in_words
from resort.workflows.cancellation import cancel, reinstate
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import (
    change,
    pass_time,
    prices,
    quote_of,
    room_type,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("rates")


def edit(item, **values):
    vars(item).update(values)
    item.save()
    return item


def board(code, price):
    return edit(models.Board.objects.get(code=code), price=price, is_active=True)


def tax(kind, percent, included=True, since=-100):
    models.TaxRate.objects.create(kind=kind, percent=percent, is_included=included, valid_from=day(since))


def bands():
    for age, percent in ((2, 0), (5, 30), (13, 50)):
        models.ChildBand.objects.create(up_to_age=age, percent=percent)


def lines(stay):
    return {line.label: (line.quantity, line.amount) for line in quote_of(stay).lines}


def test_child_age_prices(rates):
    edit(rates, per_person=True)
    edit(room_type("DBL"), max_guests=5)
    bands()
    assert prices(sell(stay_request(child_ages=(1, 4, 12)))) == [280, 280]
    assert prices(sell(stay_request(nights=1, adults=1, child_ages=(2, 3, 13, 14)))) == [280]
    models.ChildBand.objects.create(plan=rates, up_to_age=17, percent=10)
    assert prices(sell(stay_request(nights=1, child_ages=(1, 12)))) == [220]


def test_a_room_price_covers_its_guests_and_the_cheapest_pay_extra(rates):
    edit(rates, extra_guest=40, single_supplement=-15)
    bands()
    parties = [(1, ()), (2, ()), (1, (9,)), (3, ()), (2, (9, 1))]
    assert [prices(sell(stay_request(nights=1, adults=a, child_ages=c)))[0] for a, c in parties] == [
        85,
        100,
        100,
        140,
        120,
    ]


def test_a_single_room_has_no_single_supplement(rates):
    edit(rates, per_person=True, single_supplement=30)
    edit(room_type("STE"), max_guests=1, max_adults=1)
    assert [prices(sell(stay_request(nights=1, kind=kind, adults=1))) for kind in ("DBL", "STE")] == [
        [130],
        [200],
    ]


def test_extras_by_occupancy():
    extras = [models.Extra.objects.create(name=basis, price=12, basis=basis) for basis in models.Extra.Basis]
    stay = sell(stay_request(nights=5, extra_ids=tuple(extra.pk for extra in extras)))
    assert [lines(stay)[basis][0] for basis in ("stay", "night", "person", "person_night")] == [1, 5, 2, 10]
    edit(extras[-1], price=99)
    change(stay, departure=day(9))
    assert lines(stay)["person_night"] == (12, 144)


@pytest.mark.parametrize("discount", [{"discount": D(10)}, {"promotion": "ten"}])
def test_discount_covers_board(discount):
    board("BB", 5)
    models.Promotion.objects.create(code="TEN", percent=10)
    stay = sell(stay_request(board="BB", **discount))
    assert quote_of(stay).total == 198
    assert lines(stay) == {"Lodging": (2, 180), "Board": (2, 18)}


def test_a_package_is_split_into_lodging_and_board(rates):
    edit(rates, included_board_id=board("BB", 11).pk)
    board("HB", 30)
    tax("lodging", 7)
    tax("board", 19)
    stay = sell(stay_request(nights=1))
    assert (stay.board, lines(stay)) == ("BB", {"Lodging": (1, 78), "Board": (1, 22)})
    assert [amount for _, amount in quote_of(stay).totals.taxes] == [D("5.10"), D("3.51")]
    assert lines(sell(stay_request(nights=1, board="HB"))) == {"Lodging": (1, 78), "Board": (1, 60)}
    with pytest.raises(Refusal, match="includes Breakfast"):
        sell(stay_request(board="RO"))


def test_derived_plans_follow_their_parent(rates):
    less = models.RatePlan.objects.create(name="Less", parent=rates, adjust_percent=D("-12.5"))
    more = models.RatePlan.objects.create(name="More", parent=rates, adjust_amount=15)
    set_calendar(4, 4, price=D("99.99"))
    assert prices(sell(stay_request(plan_id=less.pk))) == [D("87.50"), D("87.49")]
    assert prices(sell(stay_request(plan_id=more.pk))) == [115, D("114.99")]


def test_a_contracted_rate_needs_its_company(rates):
    firm = models.Company.objects.create(name="Firm")
    contract = models.RatePlan.objects.create(name="Contract", parent=rates, adjust_amount=-20, company=firm)
    with pytest.raises(Refusal, match="contracted with Firm"):
        sell(stay_request(plan_id=contract.pk))
    assert prices(sell(stay_request(plan_id=contract.pk), reservation=models.Reservation(company=firm))) == [
        80,
        80,
    ]


def test_a_promotion_covers_only_its_nights():
    models.Promotion.objects.create(code="SUN", amount=30, first_night=day(4), min_stay=2, book_by=day(0))
    stay = sell(stay_request(promotion="sun"))
    assert prices(stay) == [100, 70]
    for wanted, cause in [
        (stay_request(4, 1, promotion="sun"), "at least 2"),
        (stay_request(0, promotion="sun"), "these nights"),
    ]:
        with pytest.raises(Refusal, match=cause):
            sell(wanted)
    with pytest.raises(Refusal, match="not known"):
        sell(stay_request(promotion="moon"))


def test_gross_price_rounding_and_mixed_tax_rates():
    small = totals([QuoteLine("other", "", 1, D(7), Tax(D(7)))] * 6, "EUR")
    assert (small.total, small.taxes[0].amount) == (42, D("2.75"))
    mixed = totals(
        [
            *[QuoteLine("lodging", "", 1, D(110), Tax(D(10)))] * 2,
            QuoteLine("spa", "", 1, D("24.40"), Tax(D(22))),
        ],
        "EUR",
    )
    assert (mixed.total, [amount for _, amount in mixed.taxes]) == (D("244.40"), [20, D("4.40")])


def test_added_tax_follows_its_dates():
    tax("lodging", 10, included=False)
    tax("lodging", 20, included=False, since=4)
    assert quote_of(sell(stay_request())).total == 230


@pytest.mark.parametrize(("nights", "amount"), [(3, 15), (10, 35)])
def test_city_tax_exemptions(nights, amount):
    models.CityTax.objects.create(valid_from=day(-1), amount=D("2.50"), exempt_under=14, max_nights=7)
    stay = sell(stay_request(nights=nights, child_ages=(9,)))
    assert lines(stay)["City tax"][1] == amount
    change(stay, arrival=day(1))
    assert lines(stay)["City tax"][1] == min(amount + 10, 35)


def test_city_tax_as_a_percentage_is_of_net_lodging_for_those_who_pay():
    tax("lodging", 25)
    board("BB", 10)
    models.CityTax.objects.create(valid_from=day(-1), percent=5, exempt_under=18)
    assert lines(sell(stay_request(nights=1, board="BB", child_ages=(4, 17))))["City tax"] == (1, 2)


def test_currency_without_cents():
    Property.objects.update(currency="JPY")
    tax("lodging", D("7.7"), included=False)
    quote = quote_of(sell(stay_request(discount=D("33.33"))))
    assert [night.price for night in quote.nights] == [67, 67]
    assert quote.total == 144


def test_day_use_and_complimentary_stays():
    assert lines(sell(stay_request(nights=0))) == {"Day use": (1, 50)}
    board("BB", 10)
    assert quote_of(sell(stay_request(board="BB", is_complimentary=True))).total == 0


def test_a_night_without_a_price_is_not_sold_for_nothing():
    with pytest.raises(Refusal, match="no price for Double"):
        sell(stay_request(400, 2))
    assert prices(sell(stay_request(400, 2, nightly_price=D(90)))) == [90, 90]


def test_the_desk_gives_discounts_up_to_its_limit(staff):
    clerk = staff["front_desk"]
    stay = sell(stay_request(discount=D(10)), user=clerk)
    too_much = [
        {"discount": D(11)},
        {"nightly_price": D(89)},
        {"nightly_price": D(95), "discount": D(10)},
        {"is_complimentary": True},
    ]
    for concession in too_much:
        with pytest.raises(Refusal, match="needs a manager"):
            sell(stay_request(**concession), user=clerk)
        with pytest.raises(Refusal, match="needs a manager"):
            change(stay, user=clerk, **concession)
    change(stay, user=staff["manager"], discount=D(50))
    change(stay, user=clerk, departure=day(4), adults=1)
    assert prices(stay) == [50]


@pytest.mark.parametrize(
    "concession", [{"is_complimentary": True}, {"discount": D(50)}, {"nightly_price": D(60)}]
)
def test_a_managers_concession_does_not_spread_to_more_nights_or_a_dearer_type(staff, concession):
    stay = sell(stay_request(**concession), user=staff["manager"])
    for more in ({"departure": day(9)}, {"room_type_id": room_type("STE").pk}):
        with pytest.raises(Refusal, match="needs a manager"):
            change(stay, user=staff["front_desk"], **more)


def test_set_up_changes_do_not_reach_a_stay_whose_party_changes(rates):
    edit(rates, extra_guest=40)
    bands()
    tax("board", 20, included=False)
    board("BB", 10)
    code = models.Promotion.objects.create(code="HALF", percent=50)
    stay = sell(stay_request(child_ages=(9,), board="BB", promotion="HALF"))
    edit(rates, extra_guest=99)
    edit(code, percent=5)
    board("BB", 30)
    edit(models.ChildBand.objects.get(up_to_age=13), percent=90)
    assert change(stay, child_ages=(10, 1)).price_difference == 0


def test_a_code_ends_with_its_conditions():
    code = models.Promotion.objects.create(code="LONG", percent=30, min_stay=3)
    stay = sell(stay_request(nights=3, promotion="LONG"))
    edit(code, is_active=False)
    change(stay, departure=day(7))
    change(stay, adults=1)
    assert prices(stay) == [70, 70, 70, 100]
    change(stay, departure=day(4))
    assert prices(stay) == [100]


def test_a_derived_plan_can_include_a_board_of_its_own(rates):
    plan = models.RatePlan.objects.create(
        name="With breakfast", parent=rates, adjust_amount=20, included_board=board("BB", 10)
    )
    assert lines(sell(stay_request(nights=1, plan_id=plan.pk))) == {"Lodging": (1, 100), "Board": (1, 20)}


def test_bulk_edits_by_date_range_and_weekday(rates):
    set_calendar(0, 13, weekdays=[4, 5], price=D(150))
    edit_calendar(
        plan=rates,
        types=[room_type("DBL")],
        first=day(4),
        last=day(5),
        values={},
        change_percent=D(10),
        user=None,
    )
    assert prices(sell(stay_request(2, 5))) == [100, 150, 165, 110, 100]
    assert prices(sell(stay_request(3, 1, "STE"))) == [200]


def test_terms_are_frozen_when_booked(rates, clock):
    policy = models.CancellationPolicy.objects.create(name="Week", free_days=7, fee_percent=50, fee_nights=1)
    edit(rates, cancellation_id=policy.pk, deposit_id=models.DepositPolicy.objects.create(name="Some").pk)
    stay = sell(stay_request(7))
    edit(policy, fee_percent=100, free_days=None)
    assert terms_in_words(Terms.of_stay(stay), day(0), stay.arrival, quote_of(stay)) == [
        "Free to cancel until Tue 10 Jun 2025, then €50.00 (50% of the first night).",
        "Leaving early costs the same for the nights given up.",
        "A deposit of €60.00 is due by Tue 17 Jun 2025.",
    ]
    assert cancellation_fee(stay, Property.current()) == 0
    pass_time(clock, days=1)
    assert cancellation_fee(stay, Property.current()) == 50


@given(
    st.decimals(1, 999, places=2),
    st.booleans(),
    st.booleans(),
    st.integers(0, 9),
    st.integers(1, 2),
    st.lists(st.integers(0, 17), max_size=2),
    st.sampled_from(["", "HB"]),
)
def test_search_and_booking_agree_to_the_cent(
    rates, price, per_person, included, nights, adults, ages, meals
):
    with transaction.atomic():
        edit(rates, per_person=per_person, extra_guest=D("17.35"), single_supplement=D("9.99"))
        set_calendar(0, 20, price=price)
        bands()
        board("HB", D("23.33"))
        tax("lodging", D("7.7"), included)
        tax("board", 19, not included)
        models.CityTax.objects.create(valid_from=day(0), percent=D("3.2"), exempt_under=12, max_nights=5)
        party = {"adults": adults, "child_ages": tuple(ages), "board": meals}
        [offer] = find_offers(
            Property.current(), arrival=day(3), departure=day(3) + timedelta(nights), **party
        )[0].offers
        stay = sell(stay_request(3, nights, **party), expected_total=offer.total)
        assert quote_of(stay).total == offer.total
        assert not change(stay).differences
        transaction.set_rollback(True)


def test_the_city_taxs_cap_moves_with_the_arrival():
    models.CityTax.objects.create(valid_from=day(0), amount=1, max_nights=3)
    stay = sell(stay_request(3, 5))
    change(stay, arrival=day(4))
    assert [night.city_tax for night in quote_of(stay).nights] == [2, 2, 2, 0]


def test_a_contracted_stay_is_not_reinstated_without_its_company(rates, staff):
    firm = models.Company.objects.create(name="Firm")
    plan = models.RatePlan.objects.create(name="Contract", parent=rates, company=firm)
    stay = sell(stay_request(plan_id=plan.pk), reservation=models.Reservation(company=firm))
    without = {
        "reservation": stay.reservation,
        "guest": None,
        "user": staff["front_desk"],
        "company_id": None,
    }
    with pytest.raises(Refusal, match="contracted with Firm"):
        change_details(**without)
    cancel(stay=stay, user=None)
    change_details(**without)
    with pytest.raises(Refusal, match="contracted with Firm"):
        reinstate(stay=stay, user=None)
