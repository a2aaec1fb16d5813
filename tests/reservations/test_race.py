import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from uuid import UUID

import pytest
from django.db import connection

from reservations import lock
from reservations.models import Reservation
from reservations.sales import new_reservation
from resort_core.idempotency import do_once
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import free, sell, stay_request

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("rates")]


def at_once(count, action):
    start = threading.Barrier(count)

    def attempt(_):
        try:
            start.wait(60)
            action()
            return "booked"
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return Counter(pool.map(attempt, range(count)))


@pytest.fixture
def race(monkeypatch):
    """Three rooms are left. Whoever has counted waits a moment for the others to count too."""
    wanted, counted, propose = stay_request(), threading.Barrier(50), new_reservation.propose
    sell(*[wanted] * 7)

    def count_then_wait(*arguments):
        proposals = propose(*arguments)
        with suppress(threading.BrokenBarrierError):
            counted.wait(3)
        return proposals

    monkeypatch.setattr(new_reservation, "propose", count_then_wait)
    return lambda: at_once(50, lambda: sell(wanted))


def test_last_room_race(race):
    assert race() == {"booked": 3, "Double is sold out on Fri 13 Jun 2025.": 47}
    assert free(3) == 0


def test_last_room_race_oversells_without_the_lock(race, monkeypatch):
    @contextmanager
    def no_lock():
        yield Property.current()

    monkeypatch.setattr(lock, "locked_hotel", no_lock)
    assert race()["booked"] > 3
    assert free(3) < 0


def test_double_submit_at_the_same_moment():
    wanted, key = stay_request(), UUID("8b1b1f0e-6f0a-4f0b-9d55-0c2f3d1e7a10")
    assert at_once(8, lambda: do_once(key, lambda: sell(wanted))) == {"booked": 8}
    assert (Reservation.objects.count(), free(3)) == (1, 9)
