"""Runs inside the installation: a simulated hotel of 200 rooms in 10 types, with 5 plans."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from django.db.models import F

from reservations import catalogue
from reservations.inventory.rooms import TypeAndRooms, current_rooms, set_rooms
from reservations.models import Board, ChildBand, RateDay, RatePlan, RoomType
from reservations.pricing.stay_request import StayRequest
from resort_channels.models import Channel
from resort_core.dates import nights_between
from resort_core.models import Property
from tests.channel_benchmark.sizes import DAYS, PLANS, TYPES
from tests.support.desk import sell


def furnish():
    """Half board by the person, with another price for every type, plan and night, and 1,500 stays."""
    random = Random(0)
    others = [
        TypeAndRooms(name, name, [f"{floor}{number:02}" for number in range(20)])
        for floor, name in enumerate(TYPES[1:], start=2)
    ]
    set_rooms([*current_rooms(), *others], user=None)
    Board.objects.filter(code="HB").update(is_active=True, price=30)
    RatePlan.objects.bulk_create(RatePlan(name=name) for name in PLANS[1:])
    RatePlan.objects.update(
        per_person=True, single_supplement=25, included_board=Board.objects.get(code="HB")
    )
    ChildBand.objects.bulk_create(ChildBand(up_to_age=a, percent=p) for a, p in ((2, 0), (7, 50), (13, 70)))
    today = Property.current().business_date
    types = list(RoomType.objects.all())
    plans = list(RatePlan.objects.all())
    RateDay.objects.all().delete()
    RateDay.objects.bulk_create(
        RateDay(plan=plan, room_type=kind, date=night, price=Decimal(random.randrange(700, 2000)) / 10)
        for plan in plans
        for kind in types
        for night in nights_between(today, today + timedelta(DAYS + 2))
    )
    catalogue.changed()
    for _ in range(1500):
        arrival = today + timedelta(random.randrange(DAYS - 7))
        dates = {"arrival": arrival, "departure": arrival + timedelta(random.randint(2, 7))}
        sell(StayRequest(room_type_id=random.choice(types).pk, plan_id=plans[0].pk, **dates))


def set_state(state):
    Channel.objects.update(state=state, setup_stamp=F("setup_stamp") + 1)
