"""Room types, plans, prices and restrictions drawn at random, and stays to price in them."""

from decimal import Decimal

from reservations import catalogue
from reservations.models import Board, ChildBand, ChildPrice, RateDay, RatePlan, RoomType, Season
from tests.support.files import day

NIGHTS = 10
# Most guests and most adults.
SIZES = [(1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 2), (4, 2), (4, 3), (4, 4), (5, 3), (6, 4), (6, 6)]
CAPABILITIES = [
    "occupancy_children",
    "accept_ArrivalDOW",
    "accept_DepartureDOW",
    "accept_RatePlan_BookingRule",
    "accept_RatePlan_RoomType_BookingRule",
]


def draw_hotel(chance):
    """Returns the plans, each with the board that it is mapped with."""
    for kind in RoomType.objects.all():
        kind.max_guests, kind.max_adults = chance.choice(SIZES)
        kind.save()
    for code, price in (("BB", 12), ("HB", 30), ("FB", 47)):
        Board.objects.filter(code=code).update(price=price, is_active=True)
    _draw_bands(chance, None)
    _draw_calendar(chance, None)
    plans = [_draw_plan(chance, name) for name in ("First", "Second")[: chance.randint(1, 2)]]
    if chance.random() < 0.5:
        adjustment = {
            "adjust_percent": chance.choice([0, -10, 20]),
            "adjust_amount": chance.choice([0, -5, 8]),
        }
        plans.append(RatePlan.objects.create(name="Derived", parent=plans[0], **adjustment))
        _draw_calendar(chance, plans[-1])
    _draw_child_prices(chance)
    catalogue.changed()
    full_board = Board.objects.get(code="FB")
    return {plan: full_board if chance.random() < 0.25 else None for plan in plans}


def _draw_plan(chance, name):
    plan = RatePlan.objects.create(
        name=name,
        per_person=chance.random() < 0.6,
        included_board=Board.objects.filter(code=chance.choice(["", "BB", "HB"])).first(),
        single_supplement=chance.choice([0, 0, 15, Decimal("22.50"), -20]),
        included_guests=chance.choice([1, 2, 2, 2, 3, 4]),
        extra_guest=chance.choice([0, 25, 40]),
    )
    if chance.random() < 0.3:
        _draw_bands(chance, plan)
    _draw_calendar(chance, plan)
    return plan


def _draw_bands(chance, plan):
    ages = sorted(chance.sample(range(18), chance.randint(0, 3)))
    percents = [chance.choice([0, 20, 30, 50, 70, 75, 100]) for _ in ages]
    # Mostly, older children pay more.
    for age, percent in zip(ages, sorted(percents) if chance.random() < 0.8 else percents, strict=True):
        ChildBand.objects.create(plan=plan, up_to_age=age, percent=percent)


def _draw_child_prices(chance):
    """Half of the hotels have fixed amounts and seasons, of which one has two periods."""
    if chance.random() < 0.5:
        return
    for name, first, last in (("Low", -3, 1), ("High", 4, 6), ("Low", 8, 20)):
        Season.objects.create(name=name, first_night=day(first), last_night=day(last))
    amounts = [0, 15, 35, Decimal("42.50")]
    for band in ChildBand.objects.order_by("id"):
        if chance.random() < 0.3:
            band.amount = chance.choice(amounts)
            band.save()
        for season in chance.sample(["Low", "High"], chance.randint(0, 2)):
            price = chance.choice(
                [{"percent": chance.choice([0, 40, 100])}, {"amount": chance.choice(amounts)}]
            )
            ChildPrice.objects.create(band=band, season=season, year=day(0).year, **price)


def _draw_calendar(chance, plan):
    cells = []
    for kind in RoomType.objects.all():
        for offset in range(NIGHTS + 1):
            cell = RateDay(plan=plan, room_type=kind, date=day(offset))
            if plan and not plan.parent and offset < NIGHTS and chance.random() < 0.97:
                cents = chance.randrange(100) if chance.random() < 0.1 else 0
                cell.price = chance.randint(40, 200) + Decimal(cents) / 100
            if chance.random() < 0.15:
                name = chance.choice(
                    ["closed_to_arrival", "closed_to_departure", "stop_sell", *["length"] * 3]
                )
                if name == "length":
                    setattr(cell, chance.choice(["min_stay", "max_stay"]), chance.randint(1, 4))
                else:
                    setattr(cell, name, True)
            cells.append(cell)
    RateDay.objects.bulk_create(cells)


def draw_stay(chance, kind):
    """Now and then with a guest or an adult too many, or with no adult."""
    arrival = chance.randrange(NIGHTS)
    adults = chance.randint(1, kind.max_adults)
    if chance.random() < 0.12:
        adults = chance.choice([0, kind.max_adults + 1, kind.max_adults + 1])
    children = chance.randint(0, max(kind.max_guests - adults, 0)) + (chance.random() < 0.05)
    return {
        "arrival": day(arrival),
        "departure": day(arrival + chance.choice([1, 1, 2, 2, 3, 5])),
        "adults": adults,
        "child_ages": tuple(chance.randrange(18) for _ in range(children)),
    }
