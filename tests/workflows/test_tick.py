"""No one piece of due work can stop the rest for good."""

import pytest

from inquiries import scorer_runs
from inquiries.booking_matches import match_reservations
from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from inquiries.models.inquiry import Mark
from inquiries.scoring.scorer import OutdatedModel
from inquiries.status_and_assignment import mark_inquiry
from resort import tasks
from resort_core.models import Job, Property
from tests.support.desk import sell, stay_request
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("rates")


@pytest.mark.parametrize("step", ["expire_options", "follow_up", "finish_tax_changes"])
def test_a_step_that_fails_holds_up_no_other(monkeypatch, step):
    done = []
    monkeypatch.setattr(tasks, step, lambda: 1 / 0)
    monkeypatch.setattr(tasks, "wake_worker", lambda task, **options: done.append(task))
    monkeypatch.setattr(tasks, "send_reminders", lambda: done.append("reminders"))
    with pytest.raises(ZeroDivisionError):
        tasks.tick()
    assert {"score_new_inquiries", "reminders"} <= set(done)


def test_scoring_rests_only_until_the_models_replacement_has_run(monkeypatch):
    def outdated(inquiries):
        raise OutdatedModel

    record_inquiry(guest="Ada Example", source="phone")
    with monkeypatch.context() as patch:
        patch.setattr(scorer_runs, "score", outdated)
        tasks.score_new_inquiries()
    tasks.score_new_inquiries()
    assert Inquiry.objects.get().chance is None
    assert Job.objects.filter(key__contains="replace-model").update(state="done") == 1
    tasks.score_new_inquiries()
    assert Inquiry.objects.get().chance == pytest.approx(0.1)


def test_a_reopened_request_does_not_take_the_lock_at_every_tick(staff):
    asked = record_inquiry(guest="Ada Example", arrival=day(3), departure=day(5), adults=2)
    sell(stay_request())
    match_reservations(Property.current())
    asked.refresh_from_db()
    assert asked.booked_at
    mark_inquiry(asked, Mark.OPEN, user=staff["manager"])
    stamp = Property.current().desk_stamp
    match_reservations(Property.current())
    assert Property.current().desk_stamp == stamp
