"""How long the lock is held depends on the statements under it, so these must not grow with the file."""

from collections import Counter
from contextlib import contextmanager
from datetime import date
from functools import partial

import pytest
from django.db import connection

from reservations import lock
from reservations.models import Assignment, Reservation, Stay
from reservations.on_the_books import Sales, sales_by_night
from reservations.reservation_edits import log
from resort.workflows import imports
from resort.workflows.import_undo import undo_import
from resort_core import audit
from resort_core.audit_events import Saved
from resort_core.imports import staging
from resort_core.models import Import, Revision
from tests.support.desk import change, room
from tests.support.files import day, stay


def history(count, **columns):
    return [stay(f"R{n}", -3 * n - 5, **{"room": "101"} | columns) for n in range(count)]


def value():
    return sum(sales_by_night(date.min, date.max).values(), Sales()).value


@pytest.fixture
def under_the_lock(monkeypatch):
    """The statements that are sent while the lock is held."""
    statements = []
    locked_hotel = lock.locked_hotel

    def count(execute, sql, params, many, context):
        statements.append(sql)
        return execute(sql, params, many, context)

    @contextmanager
    def counted():
        with locked_hotel() as hotel, connection.execute_wrapper(count):
            yield hotel

    monkeypatch.setattr(lock, "locked_hotel", counted)
    return statements


def last_step(action):
    """How many statements follow the start of publishing or undoing. Each set of values counts as one."""
    counts = Counter()
    stages = [""]

    def count(execute, sql, params, many, context):
        counts[stages[-1]] += len(params) if many else 1
        return execute(sql, params, many, context)

    with connection.execute_wrapper(count):
        action(progress=lambda stage, share: stages.append(stage))
    return counts["Publishing"] + counts["Undoing"]


def test_long_write_stalls_nobody_in_a_reimport_and_its_undoing(load):
    def statements(count):
        load(history(count))
        changed = history(count, nightly_rate="120", room="102", segment="Direct")
        steps = [last_step(partial(load, changed))]
        assert (value(), Assignment.objects.filter(room=room("102")).count()) == (240 * count, 2 * count)
        for batch in Import.objects.exclude(published_at=None).order_by("-pk"):
            steps.append(last_step(partial(undo_import, batch=batch, user=None)))
        assert not Stay.with_staged.exists()
        return steps

    for few, many in zip(statements(3), statements(200), strict=True):
        assert 0 < many <= few + 10


def test_long_write_stalls_nobody_as_history_is_written_before_the_lock_is_taken(load, under_the_lock):
    def nights_written(rows):
        under_the_lock.clear()
        assert load(rows).changed == len(rows)
        return any(sql.startswith('UPDATE "reservations_night"') for sql in under_the_lock)

    load([*history(3), stay("coming", 5)])
    assert not nights_written(history(3, nightly_rate="120"))
    assert nights_written([stay("coming", 5, nightly_rate="120")])


def test_a_past_stay_that_a_clerk_changes_during_the_import_is_left_alone(load, staff):
    def clerk_gets_there_first(stage, share):
        if stage == "Publishing":
            log(Reservation.objects.get(reference="R0"), Saved(), user=staff["manager"])

    load(history(2))
    report = load(history(2, nightly_rate="120"), progress=clerk_gets_there_first)
    assert (report.changed, report.conflicts.count, value()) == (1, 1, 440)
    changed = Reservation.objects.get(reference="R1")
    assert changed.version == audit.version(changed) > 0


def test_a_past_stay_and_a_present_one_can_swap_rooms(load):
    def rooms():
        return dict(Stay.objects.values_list("reservation__reference", "room__number"))

    load([stay("past", -5, room="101"), stay("inside", -5, 9, room="102")])
    load([stay("past", -5, room="102"), stay("inside", -5, 9, room="101")])
    assert rooms() == {"past": "102", "inside": "101"}
    undo_import(batch=Import.objects.latest("pk"), user=None)
    assert rooms() == {"past": "101", "inside": "102"}


def test_long_write_stalls_nobody_and_shows_nothing_until_it_is_published(load):
    def look(stage, share):
        assert value() == 200 * 5 and not Revision.objects.exists()
        stages.append(stage)

    stages = []
    load(history(5))
    load(history(5, nightly_rate="120"), progress=look)
    assert stages[-1] == "Publishing" and value() == 240 * 5


def test_a_reimport_that_fails_at_its_last_step_changes_nothing(load, monkeypatch):
    load(history(5))
    with monkeypatch.context() as failing:
        failing.setattr(imports, "update_imported_bills", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            load(history(6, nightly_rate="120", guest_name="Ada"))
    assert (value(), Reservation.with_staged.count(), Revision.with_staged.count()) == (1000, 5, 0)
    assert load(history(6, nightly_rate="120")).changed == 5


def test_an_undoing_that_dies_while_deleting_shows_nothing_and_is_finished_later(load, monkeypatch):
    def die(stage, share):
        if stage.startswith("Deleting"):
            raise KeyboardInterrupt

    load(history(5))
    with pytest.raises(KeyboardInterrupt):
        undo_import(batch=Import.objects.get(), user=None, progress=die)
    assert (Stay.objects.count(), Stay.with_staged.count(), value()) == (0, 5, 0)
    undo_import(batch=Import.objects.get(), user=None, may_be_done=True)
    assert not Stay.with_staged.exists()


def test_a_clerk_who_changes_a_stay_during_the_undoing_keeps_the_change(load, staff):
    def clerk_gets_there_first(stage, share):
        if stage == "Undoing":
            change(Stay.objects.get(), user=staff["manager"], room_id=room("105"))

    load([stay("1", 5)])
    load([stay("1", 5, 4)])
    report = undo_import(batch=Import.objects.latest("pk"), user=None, progress=clerk_gets_there_first)
    assert (report.kept.lines, Stay.objects.get().departure, value()) == (["1"], day(9), 400)


def test_deleting_many_rows_leaves_gaps_for_other_writers(load, monkeypatch):
    pauses = []
    load(history(12))
    monkeypatch.setattr(staging, "BATCH_ROWS", 1)
    monkeypatch.setattr(staging.time, "sleep", pauses.append)
    undo_import(batch=Import.objects.get(), user=None)
    assert len(pauses) >= 12 and min(pauses) > 0.1
