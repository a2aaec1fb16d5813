"""Sending and fetching together, as the worker does them."""

import threading
from datetime import timedelta

import pytest

from resort.workflows.channel_exchanges import due_exchanges
from resort_channels.sending.going_live import go_live
from resort_core.workers.side_by_side import run_side_by_side
from tests.support.alpinebits_channel import alpinebits_channel
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.files import day


def exchange_twice():
    """A booking that is fetched wakes the worker again."""
    for _ in range(2):
        for exchange in due_exchanges():
            exchange()


def test_a_portals_earlier_bookings_are_counted_before_it_is_told_what_is_free(rates, channex, clock):
    channel = mapped_channel(channex)
    channex.book(room_id(), plan_id(), day(3), nights=1)
    channex.spoil(500, path="/booking_revisions")
    go_live(channel=channel, user=None)
    for _ in range(8):
        for exchange in due_exchanges():
            exchange()
        clock.now += timedelta(seconds=10)

    [first, *_] = channex.sent("availability")
    assert [row["availability"] for row in first if row.get("date") == str(day(3))] == [9]


def test_portal_booking_takes_room_on_the_other_portal_too(rates, channex, settings, clock):
    with fake_alpinebits() as alps:
        go_live(channel=mapped_channel(channex), user=None)
        alpinebits_channel(alps, settings, days_ahead=30)
        exchange_twice()
        assert alps.free("DBL", day(3)) == 10

        channex.book(room_id(), plan_id(), day(3), nights=1)
        clock.now += timedelta(minutes=1)
        exchange_twice()

        assert [alps.free("DBL", day(night)) for night in (2, 3, 4)] == [10, 9, 10]
        assert channex.unacknowledged() == []


def test_a_step_that_waits_or_fails_holds_up_no_other():
    has_run = threading.Event()
    was_released = []
    with pytest.raises(ZeroDivisionError):
        run_side_by_side([lambda: was_released.append(has_run.wait(30)), lambda: 1 / 0, has_run.set])
    assert was_released == [True]
