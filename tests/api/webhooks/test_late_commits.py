import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from inquiries.inquiry_edits import record_inquiry
from resort.api.webhooks import event_queue
from resort.api.webhooks.models import Bookmark, Delivery
from resort.api.webhooks.unread_rows import LONGEST_TRANSACTION, bookmark_at_end, mark_read, unread
from resort_core.models import AuditEntry
from tests.api.webhooks.conftest import clean, numbers_taken


def commit(pk):
    AuditEntry.objects.create(pk=pk, subject_type="core.user", subject_id=1, data={"kind": "Saved"})


def read(bookmark, most=100):
    ids = list(unread(bookmark).values_list("pk", flat=True)[:most])
    mark_read(bookmark, ids)
    return ids


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 15), st.integers(0, 2)), unique_by=lambda step: step[0]))
def test_in_whatever_order_ids_commit_each_is_read_once(db, steps):
    AuditEntry.objects.all().delete()
    bookmark = bookmark_at_end(AuditEntry)
    seen = []
    for pk, most in steps:
        commit(pk)
        seen += read(bookmark, most)
    seen += read(bookmark)
    assert sorted(seen) == sorted(pk for pk, _ in steps)


def test_a_gap_outlasts_a_stopped_worker_and_is_then_forgotten(db, clock):
    bookmark = Bookmark(AuditEntry._meta.label_lower, 0)
    commit(5)
    assert read(bookmark) == [5]
    commit(2)
    commit(3)
    commit(6)
    clock.now += LONGEST_TRANSACTION + timedelta(seconds=1)
    assert [read(bookmark, 1) for _ in range(3)] == [[2], [3], [6]]
    assert bookmark.gaps == []


def test_a_worker_that_dies_while_queueing_loses_and_doubles_nothing(webhook, receiver, tick, monkeypatch):
    clean(101)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Bookmark.objects, "bulk_update", lambda *arguments: 1 / 0)
        tick()
    tick()
    assert numbers_taken(receiver) == [101]


# SQLite has one writer at a time.
if connection.vendor == "postgresql":

    def test_an_open_transaction_is_overtaken_and_told_once_it_commits(transactional_db, webhook):
        is_written = threading.Event()
        may_commit = threading.Event()

        def slow_inquiry():
            with transaction.atomic():
                record_inquiry(guest="Slow")
                is_written.set()
                may_commit.wait(60)
            connection.close()

        def queued():
            event_queue.queue_new_events()
            return list(Delivery.objects.order_by("id").values_list("event_type", flat=True))

        thread = threading.Thread(target=slow_inquiry)
        thread.start()
        assert is_written.wait(60)
        clean(101)
        before = queued()
        may_commit.set()
        thread.join()
        assert before == ["room.state_changed"]
        assert queued() == ["room.state_changed", "inquiry.created"]
