"""Random days at the desk, against a count that shares no code with availability."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from reservations.groups.blocks import reservation_in
from reservations.inventory.outages import end_outage, take_out_of_order
from reservations.inventory.rooms import current_rooms, set_rooms
from reservations.models import Assignment, Block, Night, Outage, Room, Stay
from reservations.pricing.stay_request import ANY_ROOM
from reservations.room_assignment.automatic_assignment import assign_rooms
from reservations.sales import options
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import undo_check_out
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import change, hold_block, pass_time, room, room_type, see_off, sell, stay_request
from tests.support.examples import examples
from tests.support.files import day

ROOMS = {"DBL": ["101", "102", "103"], "STE": ["201", "202"]}
AHEAD, NIGHTS, KIND, PICK = (
    st.integers(0, 3),
    st.integers(0, 4),
    st.sampled_from(list(ROOMS)),
    st.integers(0, 99),
)
ACTIONS = [
    cancel,
    reinstate,
    mark_no_show,
    options.confirm_option,
    check_in,
    see_off,
    undo_check_in,
    undo_check_out,
]


def test_random_books_changes_moves_and_cancellations_never_oversell(rates, clock):
    types = current_rooms()
    del types[0].numbers[3:]
    set_rooms(types, user=None)
    began, outcomes = clock.now, Counter()

    class Desk(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.undo = transaction.atomic()
            self.undo.__enter__()
            clock.now, self.today, self.stays, self.nights_seen = began, 0, [], set()

        def teardown(self):
            transaction.set_rollback(True)
            self.undo.__exit__(None, None, None)

        def attempt(self, name, action):
            try:
                action()
                outcomes[name] += 1
            except Refusal:
                outcomes["refused"] += 1

        def some_stay(self, pick):
            return Stay.objects.get(pk=self.stays[pick % len(self.stays)].pk)

        def some_room(self, kind, pick):
            choices = [None, ANY_ROOM, *map(room, ROOMS[kind])]
            return choices[pick % len(choices)]

        @rule(
            ahead=AHEAD,
            nights=NIGHTS,
            kind=KIND,
            pick=PICK,
            how=st.sampled_from(["firm", "firm", "option", "group", "walk-in"]),
        )
        def book(self, ahead, nights, kind, pick, how):
            wanted = stay_request(
                self.today + ahead * (how != "walk-in"),
                nights,
                kind,
                room_id=self.some_room(kind, pick),
                is_locked=pick % 7 == 2,
            )
            options = {
                "option_until": clock.now + timedelta(hours=20) if how == "option" else None,
                "reservation": how == "group"
                and Block.objects.exists()
                and reservation_in(Block.objects.last()),
                "check_in": how == "walk-in",
            }
            self.attempt("book", lambda: self.stays.append(sell(wanted, **options)))

        @precondition(lambda self: self.stays)
        @rule(pick=PICK, shift=st.integers(-1, 1), longer=st.integers(-2, 2))
        def change_dates(self, pick, shift, longer):
            stay = self.some_stay(pick)
            dates = {
                "arrival": stay.arrival + timedelta(shift),
                "departure": stay.departure + timedelta(shift + longer),
            }
            self.attempt("change", lambda: change(stay, **dates))

        @precondition(lambda self: self.stays)
        @rule(pick=PICK, kind=KIND, where=PICK)
        def move(self, pick, kind, where):
            target = {
                "room_type_id": room_type(kind).pk,
                "upgrade_type_id": None,
                "room_id": self.some_room(kind, where),
            }
            self.attempt("move", lambda: change(self.some_stay(pick), **target))

        @precondition(lambda self: self.stays)
        @rule(pick=PICK, action=st.sampled_from(ACTIONS))
        def act(self, pick, action):
            self.attempt(action.__name__, lambda: action(stay=self.some_stay(pick), user=None))

        @precondition(lambda self: Stay.objects.filter(status="in_house").exists())
        @rule()
        def leave(self):
            stay = Stay.objects.filter(status="in_house").earliest("id")
            self.attempt("see_off", lambda: see_off(stay=stay, user=None))

        @rule(ahead=AHEAD, kind=KIND)
        def block(self, ahead, kind):
            self.attempt("block", lambda: hold_block(1, self.today + ahead, 2, self.today + 1, kind))

        @rule(ahead=AHEAD, pick=PICK)
        def outage(self, ahead, pick):
            if pick % 2 and (outage := Outage.objects.last()):
                end_outage(outage=outage, user=None)
                return
            night, broken = day(self.today + ahead), Room.objects.get(number=ROOMS["DBL"][pick % 3])
            with suppress(Refusal):
                take_out_of_order(room=broken, first_night=night, last_night=night, reason="Leak", user=None)

        @rule(is_night=st.booleans())
        def assign_or_sleep(self, is_night):
            if is_night:
                self.today += 1
                pass_time(clock, days=1)
            else:
                assign_rooms(first=day(self.today), last=day(99), user=None)

        @invariant()
        def the_house_adds_up(self):
            today, sold = Property.current().business_date, Counter()
            nights, assignments = list(Night.objects.all()), list(Assignment.objects.select_related("room"))
            assert self.nights_seen <= {night.pk for night in nights}, "a night was deleted"
            self.nights_seen = {night.pk for night in nights}
            for stay in Stay.objects.all():
                live = {n.date: n for n in nights if n.stay_id == stay.pk and not n.released_on}
                assert sorted(live) == (
                    [] if stay.status in Stay.RELEASED else nights_between(stay.arrival, stay.departure)
                )
                own = {a.date: a.room for a in assignments if a.stay_id == stay.pk}
                assert set(own) <= set(live)
                coming = {night: own.get(night) for night in live if night >= today}
                assert all(r.room_type_id == live[night].room_type_id for night, r in coming.items() if r)
                if stay.is_holding and not stay.needs_room_because:
                    assert {r and r.pk for r in coming.values()} <= {stay.room_id}, (
                        "a stay is split over rooms"
                    )
                if stay.status != "option" or stay.option_until > clock.now:
                    sold.update(
                        (night.room_type.code, night.date) for night in live.values() if night.date >= today
                    )
            assert all(count <= len(ROOMS[code]) for (code, _), count in sold.items()), "oversold"
            holding = [s for s in Stay.objects.filter(status__in=Stay.LIVE) if s.departure >= today]
            for use in (s for s in holding if s.arrival == s.departure):
                there = [
                    s
                    for s in holding
                    if s.arrival < use.arrival < s.departure or s.arrival == s.departure == use.arrival
                ]
                assert sum(s.taken_type_id == use.taken_type_id for s in there) <= len(
                    ROOMS[use.room_type.code]
                ), "oversold by day"
                assert (
                    use.room_id is None
                    or sum(s.room_id == use.room_id for s in there if not s.needs_room_because) <= 1
                )
            for outage in Outage.objects.all():
                assert not any(
                    a.room_id == outage.room_id and outage.covers(a.date) and a.date >= today
                    for a in assignments
                )
            inside = Counter(Stay.objects.filter(status="in_house").values_list("room", flat=True))
            assert None not in inside and set(inside.values()) <= {1}, "two parties are in one room"

    run_state_machine_as_test(Desk, settings=settings(max_examples=examples(36), stateful_step_count=50))
    assert min(outcomes[name] for name in ("book", "change", "move", "cancel", "see_off", "refused")) > 0, (
        outcomes
    )
