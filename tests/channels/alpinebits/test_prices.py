from collections import Counter
from decimal import Decimal
from itertools import combinations_with_replacement
from random import Random

import pytest
from django.db import transaction

from reservations.models import Board, ChildBand, ChildPrice, RatePlan, Reservation, RoomType, Season, TaxRate
from reservations.pricing.stay_request import StayRequest
from reservations.sales.proposal import Seller
from resort_channels.adapters import adapter_for
from resort_channels.models import RateMapping
from resort_channels.sending.grid import Topic
from resort_channels.sending.preview import preview
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.channels.alpinebits import random_hotels
from tests.support.alpinebits_channel import alpinebits_channel, plan_code
from tests.support.desk import room_type, set_calendar
from tests.support.fake_alpinebits import VERSIONS, fake_alpinebits
from tests.support.files import day, public_format

AGES = (0, 2, 3, 7, 8, 13, 14, 17)


def seller():
    return Seller(Property.current(), Reservation(), day(0), day(30), None)


def our_price(seller, plan, kind, board=None, **stay):
    request = StayRequest(room_type_id=kind.pk, plan_id=plan.pk, board=board.code if board else "", **stay)
    try:
        proposal = seller.propose(request)
    except Refusal:
        return None
    return None if proposal.broken_rules else proposal.quote.total


def their_price(portal, plan, kind, *, arrival, departure, **party):
    return portal.price(plan_code(plan), kind.code, arrival, (departure - arrival).days, **party)


def send_all(channel):
    """Returns the reasons for what was left out."""
    topics = preview(Property.current(), channel)
    for topic in (Topic.ROOMS, Topic.RATES):
        for message in topics[topic].messages:
            assert not adapter_for(channel).send(message).rejections
    return topics[Topic.RATES].refusals


def reasons_given(refusals, plan, kind, stay):
    """The codes of those that bear on this stay."""
    codes = set()
    for refusal in refusals:
        values = refusal.values["closed"].values if "closed" in refusal.values else refusal.values
        if values["plan"].split(",")[0] != plan.name or kind.name not in values.get("rooms", [kind.name]):
            continue
        if "last" in values and not (
            values["first"] < stay["departure"] and stay["arrival"] <= values["last"]
        ):
            continue
        if refusal.code != "alpinebits_two_adults_or_more" or stay["adults"] == 1:
            codes.add(refusal.code.removeprefix("alpinebits_"))
    return codes


def compare_random_stays(chance, portal, boards, refusals):
    """Counts how each came out."""
    outcomes = Counter()
    selling = seller()
    for plan, board in boards.items():
        for kind in RoomType.objects.all():
            for _ in range(25):
                stay = random_hotels.draw_stay(chance, kind)
                ours = our_price(selling, plan, kind, board, **stay)
                theirs = their_price(portal, plan, kind, **stay)
                reasons = reasons_given(refusals, plan, kind, stay)
                if ours == theirs:
                    outcomes["refused by both" if ours is None else "same price"] += 1
                elif theirs is None and reasons - {"adults_unlimited"}:
                    outcomes["left out with a reason"] += 1
                elif stay["adults"] > kind.max_adults and "adults_unlimited" in reasons:
                    outcomes["too many adults, as announced"] += 1
                else:
                    raise AssertionError(f"{plan}, {kind}, {stay}: ours is {ours}, and theirs {theirs}")
    return outcomes


def random_channel(chance, portal, settings):
    boards = random_hotels.draw_hotel(chance)
    channel = alpinebits_channel(portal, settings, is_live=False, days_ahead=30)
    for plan, board in boards.items():
        RateMapping.objects.filter(plan=plan).update(board=board)
    return channel, boards


@pytest.mark.parametrize("chance_of_lack", [0, 0.4])
def test_portal_price_equals_ours(hotel, settings, chance_of_lack):
    TaxRate.objects.create(kind="lodging", percent=10, valid_from=day(-1))
    TaxRate.objects.create(kind="board", percent=13, valid_from=day(-1))
    outcomes = Counter()
    plans_sent = []
    with fake_alpinebits(schemas=public_format("alpinebits")) as portal:
        for seed in range(25):
            chance = Random(f"{chance_of_lack} {seed}")
            portal.versions = [chance.choice(VERSIONS)]
            portal.lacks = {each for each in random_hotels.CAPABILITIES if chance.random() < chance_of_lack}
            portal.plans.clear()
            with transaction.atomic():
                channel, boards = random_channel(chance, portal, settings)
                outcomes += compare_random_stays(chance, portal, boards, send_all(channel))
                plans_sent += [plan_code(plan) in portal.plans for plan in boards]
                transaction.set_rollback(True)
    assert min(outcomes["same price"], outcomes["refused by both"]) > 500
    assert outcomes["same price"] > 2 * outcomes["left out with a reason"]
    assert sum(plans_sent) > 0.85 * len(plans_sent)


@pytest.fixture
def half_board(hotel):
    """The usual plan: by the person, with a single supplement and children's percentages."""
    Board.objects.filter(code="HB").update(price=30, is_active=True)
    for age, percent in ((2, 0), (7, 50), (13, 70)):
        ChildBand.objects.create(up_to_age=age, percent=percent)
    board = Board.objects.get(code="HB")
    plan = RatePlan.objects.create(
        name="Half board", per_person=True, single_supplement=25, included_board=board
    )
    set_calendar(0, 9, types=["DBL", "STE"], plan=plan, price=Decimal("89.50"))
    return plan


def differences(portal, plan, code="DBL", arrival=0):
    """Ours and theirs, for every party of up to five for which they differ."""
    selling = seller()
    kind = room_type(code)
    found = {}
    for adults in range(6):
        for children in range(6 - max(adults, 1) - (adults < 2)):
            for ages in combinations_with_replacement(AGES, children):
                stay = {
                    "arrival": day(arrival),
                    "departure": day(arrival + 1),
                    "adults": adults,
                    "child_ages": ages,
                }
                ours = our_price(selling, plan, kind, **stay)
                theirs = their_price(portal, plan, kind, **stay)
                if ours != theirs:
                    found[adults, ages] = (ours, theirs)
    return found


def codes(refusals):
    return [refusal.code.removeprefix("alpinebits_") for refusal in refusals]


def limit_adults(code, adults):
    kind = room_type(code)
    kind.max_adults = adults
    kind.save()


def test_half_board_and_a_plain_room_price_share_a_channel(connect, rates, half_board):
    limit_adults("DBL", 2)
    limit_adults("STE", 3)
    portal, channel = connect(is_live=False)
    assert send_all(channel) == []
    assert portal.price(plan_code(half_board), "DBL", day(0), 2, 1, (5, 12)) == Decimal("393.80")
    assert portal.price(plan_code(half_board), "DBL", day(0), 1, 1) == Decimal("114.50")
    assert portal.plans[plan_code(half_board)].find(".//{*}MealsIncluded").get("MealPlanCodes") == "12"
    for plan in (half_board, rates):
        assert differences(portal, plan, "DBL") == differences(portal, plan, "STE") == {}


def test_children_by_season_and_at_fixed_amounts_are_sold_to_every_party(connect, half_board):
    Season.objects.create(name="High", first_night=day(1), last_night=day(2))
    prices = {2: {"amount": 10}, 7: {"amount": 60}, 13: {"percent": 40}}
    for band in ChildBand.objects.all():
        ChildPrice.objects.create(band=band, season="High", year=day(1).year, **prices[band.up_to_age])
    limit_adults("DBL", 2)
    limit_adults("STE", 3)
    portal, channel = connect(is_live=False)
    assert send_all(channel) == []
    # 89.50 for the adult, and for the child half of it on the first night and 60.00 on the second.
    assert portal.price(plan_code(half_board), "DBL", day(0), 2, 1, (5,)) == Decimal("283.75")
    assert differences(portal, half_board, "DBL", arrival=1) == {}


def test_the_comparison_notices_a_cent_in_any_amount(connect, half_board):
    portal, channel = connect(is_live=False)
    send_all(channel)
    rate = portal.plans[plan_code(half_board)].find(".//{*}Rate[@InvTypeCode='DBL']")
    amounts = [(each, name) for each in rate.iter() for name in each.attrib if name.startswith("Amount")]
    assert len(amounts) == 7
    for element, name in amounts:
        right = element.get(name)
        element.set(name, str(Decimal(right) + Decimal("0.01")))
        with pytest.raises(AssertionError, match="ours is"):
            for seed in range(20):
                compare_random_stays(Random(seed), portal, {half_board: None}, [])
        element.set(name, right)


def test_a_room_price_with_further_guests_is_sold_to_all_unless_half_board_shares_the_room(
    connect, rates, half_board
):
    rates.extra_guest = 40
    rates.single_supplement = -20
    rates.save()
    portal, channel = connect(is_live=False)
    assert codes(send_all(channel)) == ["two_adults_or_more"]
    assert differences(portal, half_board) == {}
    assert {(adults, theirs) for (adults, _), (_, theirs) in differences(portal, rates).items()} == {
        (1, None)
    }

    RateMapping.objects.filter(plan=half_board).delete()
    assert send_all(channel) == []
    assert differences(portal, rates) == {}


def test_only_the_nights_that_would_be_a_cent_off_are_closed(connect, half_board):
    # Half of an odd cent rounds up, and twice that is a cent too much.
    set_calendar(1, 1, plan=half_board, price=Decimal("89.55"))
    set_calendar(2, 2, plan=half_board, price=Decimal("89.53"))
    portal, channel = connect(is_live=False)
    [refusal] = send_all(channel)
    assert "Half board is closed for Double on 2 nights" in str(refusal)
    assert "“round each guest's price to the cent”" in str(refusal)
    assert [bool(portal.price(plan_code(half_board), "DBL", day(each))) for each in range(4)] == [1, 0, 0, 1]

    channel.rounds_each_guest = True
    assert send_all(channel) == []
    for arrival in (1, 2):
        gaps = {
            abs(ours - theirs) for ours, theirs in differences(portal, half_board, "DBL", arrival).values()
        }
        assert gaps == {Decimal("0.01")}


def test_remainders_that_never_add_up_to_a_cent_close_nothing(connect, half_board):
    # 70% of it is 62.664, which one child in a room for two may pay, and two children may not.
    set_calendar(0, 0, types=["DBL", "STE"], plan=half_board, price=Decimal("89.52"))
    suite = room_type("STE")
    suite.max_guests = suite.max_adults = 2
    suite.save()
    portal, channel = connect(is_live=False)
    [refusal] = send_all(channel)
    assert "closed for Double on Tue" in str(refusal)
    assert differences(portal, half_board, "STE") == {}


def test_a_markup_is_on_every_amount(connect, half_board):
    portal, channel = connect(is_live=False, columns={"markup": Decimal(20)})
    assert send_all(channel) == []
    assert portal.price(plan_code(half_board), "DBL", day(0), 1, 1, (5, 12)) == Decimal("196.90") * Decimal(
        "1.2"
    )
