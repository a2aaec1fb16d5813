import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from resort_core.models import Job
from resort_core.workers import jobs, wake_up

pytestmark = pytest.mark.django_db


def new_job(key="one"):
    return jobs.request(kind=Job.Kind.NIGHTLY, key=key, reason=Job.Reason.BY_HAND)


def test_a_job_that_is_asked_for_and_delivered_twice_runs_once():
    runs = []
    for _ in range(2):
        jobs.run(new_job(), lambda job, progress: runs.append(job.key))
    assert runs == ["one"]
    assert Job.objects.get().state == "done"


@pytest.mark.django_db(transaction=True)
def test_a_running_job_is_not_taken_by_a_second_worker():
    job, runs = new_job(), []

    def second_worker():
        jobs.run(Job.objects.get(), lambda *_: runs.append("second"))
        connection.close()

    def first(*_):
        with ThreadPoolExecutor() as pool:
            pool.submit(second_worker).result()
        runs.append("first")

    jobs.run(job, first)
    assert runs == ["first"]


def test_a_job_whose_worker_died_is_taken_up_but_not_for_ever():
    def die(*_):
        raise SystemExit

    job = new_job()
    for _ in range(jobs.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            jobs.run(job, die)
    jobs.run(job, die)
    assert job.state == "failed"
    assert "worker died 10 times" in job.error


def test_a_lost_message_is_sent_again(clock, monkeypatch):
    job, sent = new_job(), []
    Job.objects.update(announced_at=clock.now - timedelta(minutes=1))
    monkeypatch.setattr(
        jobs, "wake_worker", lambda *arguments, queue_name: sent.append((*arguments, queue_name))
    )
    jobs.announce_unfinished()
    jobs.announce_unfinished()
    assert sent == [("run_job", job.pk, "training")]


def test_a_hanging_broker_stalls_nobody(monkeypatch, django_capture_on_commit_callbacks):
    reached, release = threading.Event(), threading.Event()
    monkeypatch.setattr(wake_up.app, "send_task", lambda *_, **__: (reached.set(), release.wait(60)))
    with django_capture_on_commit_callbacks(execute=True):
        for number in range(150):
            new_job(str(number))
    assert reached.wait(30)
    assert Job.objects.count() == 150
    release.set()


def test_reasons_stored_as_sentences_read_the_same(db):
    for reason in Job.Reason:
        Job.objects.create(kind=Job.Kind.NIGHTLY, key=reason, reason=reason.label)
    import_module("resort_core.migrations.0011_job_reasons").give_reasons_codes(apps, None)
    assert [job.reason for job in Job.objects.order_by("id")] == list(Job.Reason)
