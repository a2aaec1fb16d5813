"""Random work at the desk, while answers get lost and workers die, against both stand-ins at once."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest

from reservations.groups.blocks import release_block, reservation_in
from reservations.inventory.outages import take_out_of_order
from reservations.models import Block, Closure, RatePlan, Room, RoomType, Stay
from resort.workflows.cancellation import cancel
from resort_channels.models import Channel
from resort_channels.sending.going_live import go_live, pause, resend, resume
from resort_channels.sending.sender import due_sendings
from resort_channels.sending.status import troubles
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.web import url_fetch
from tests.support.alpinebits_channel import alpinebits_channel, plan_code
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import change, hold_block, pass_time, sell, set_calendar, stay_request
from tests.support.examples import examples
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.files import day
from tests.support.portal_truth import channex_price, desk_prices, free_rooms

# Few nights and few values, so that a cell often returns to what was last confirmed.
NIGHTS = 6
PORTALS = [{}, {"lacks": ["accept_deltas"]}, {"versions": ["2018-10"]}]


class Killed(BaseException):
    """Nothing catches it, so nothing more is written."""


class Desk:
    def __init__(self, random, clock):
        self.random, self.clock = random, clock

    def any(self, rows):
        if not (rows := list(rows)):
            raise Refusal("none", "There is none.")
        return self.random.choice(rows)

    def night(self):
        return (Property.current().business_date - day(0)).days + self.random.randrange(NIGHTS)

    def request(self):
        return stay_request(self.night(), self.random.randint(1, 3), self.any(["DBL", "STE"]))

    def stay(self):
        return self.any(Stay.objects.filter(status__in=Stay.EXPECTED).order_by("id"))

    def do_sell(self):
        sell(self.request())

    def do_hold(self):
        sell(self.request(), option_until=self.clock.now + timedelta(seconds=self.any([15, 200, 9000])))

    def do_change(self):
        stay = self.stay()
        change(stay, departure=stay.departure + timedelta(self.any([-1, 1])))

    def do_cancel(self):
        cancel(stay=self.stay(), user=None)

    def do_block(self):
        hold_block(2, self.night() + 1, 2, release=self.night() + 1)

    def do_pick_up_or_release(self):
        block = self.any(Block.objects.order_by("id"))
        if self.any([True, False]):
            release_block(block=block, user=None)
        else:
            sell(self.request(), reservation=reservation_in(block))

    def do_outage(self):
        night = day(self.night())
        room = self.any(Room.objects.order_by("id"))
        take_out_of_order(room=room, first_night=night, last_night=night, reason="Leak", user=None)

    def do_close_or_open(self):
        if not Closure.objects.all().delete()[0]:
            night = day(self.night())
            kind = self.any([None, *RoomType.objects.all()])
            Closure.objects.create(first_night=night, last_night=night, reason="Works", room_type=kind)

    def do_price(self):
        first = self.night()
        price = Decimal(self.any(["100", "100", "87.50", "0"]))
        set_calendar(first, first + self.random.randrange(3), price=price)

    def do_restrict(self):
        name = self.any(["min_stay", "max_stay", "closed_to_arrival", "closed_to_departure", "stop_sell"])
        value = 2 if name.endswith("_stay") else True
        plan = self.any(RatePlan.objects.all())
        first = self.night()
        set_calendar(first, first + 1, plan=plan, **{name: self.any([value, value, type(value)()])})

    def do_change_set_up(self):
        plan = RatePlan.objects.get(parent=None)
        plan.single_supplement = self.any([0, -20])
        plan.save()

    def do_steer(self):
        self.any([pause, resume, resume, resend])(channel=self.any(Channel.objects.all()), user=None)


ACTIONS = [name for name in vars(Desk) if name.startswith("do_")]


class Line:
    """Between Resort and the portals."""

    def __init__(self, random, call):
        self.random, self.call, self.is_bad, self.faults = random, call, True, Counter()

    def __call__(self, *arguments, **options):
        fault = (
            self.random.choice(["dies before", "dies after", "lost", *[None] * 6]) if self.is_bad else None
        )
        self.faults[fault] += 1
        if fault == "dies before":
            raise Killed
        reply = self.call(*arguments, **options)
        if fault == "dies after":
            raise Killed
        if fault == "lost":
            raise Refusal("lost", "Lost.")
        return reply


def tick(clock, seconds=10):
    pass_time(clock, seconds=seconds)
    for sending in due_sendings():
        with suppress(Killed):
            sending()


@pytest.mark.parametrize("seed", range(examples(6)))
def test_portal_converges(rates, channex, settings, clock, monkeypatch, seed):
    random = Random(seed)
    RatePlan.objects.create(name="Saver", parent=rates, adjust_percent=-10)
    with fake_alpinebits(**PORTALS[seed % len(PORTALS)]) as alps:
        go_live(channel=mapped_channel(channex), user=None)
        alpinebits_channel(alps, settings, days_ahead=30)
        line = Line(random, url_fetch.call)
        monkeypatch.setattr(url_fetch, "call", line)
        desk = Desk(random, clock)
        for round_number in range(2):
            line.is_bad = True
            for action in random.sample(ACTIONS * 2, 2 * len(ACTIONS)):
                with suppress(Refusal):
                    getattr(desk, action)()
                tick(clock, random.choice([10, 10, 70]))

            line.is_bad = False
            for channel in Channel.objects.all():
                resume(channel=channel, user=None)
            for _ in range(4):
                tick(clock, 150)
            assert (due_sendings(), troubles(), alps.refused) == ([], [], [])
            assert_equal(channex, alps)
            assert 429 not in {call.status for call in channex.calls}
            # Only now comes the night, whose comparison would hide a fault above.
            pass_time(clock, days=1 - round_number)
        assert line.faults.total() > line.faults[None]


def assert_equal(channex, alps):
    today = Property.current().business_date
    nights = nights_between(today, today + timedelta(NIGHTS + 3))
    for (code, night), free in free_rooms(nights).items():
        assert channex.availability[room_id(code)][night] == free, (code, night)
        assert alps.free(code, night) == free, (code, night)
    plans = list(RatePlan.objects.all())
    codes = {(kind.code, plan): plan_id(kind.code, plan) for kind in RoomType.objects.all() for plan in plans}
    for key, price in desk_prices(nights, plans).items():
        code, plan, *stay = key
        assert channex_price(channex, codes[code, plan], *stay) == price, key
        assert alps.price(plan_code(plan), code, *stay) == price, key
