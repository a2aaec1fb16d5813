import uuid
from datetime import UTC, datetime, timedelta

import pytest

from inquiries.handling import Mark, mark_inquiry, record_inquiry
from inquiries.models import Inquiry, ScoringModel
from inquiries.queue import by_priority, open_inquiries
from inquiries.training import retrain
from resort.core.errors import Refusal
from resort.core.models import Job
from resort.workflows.tasks import run_job, score_new_inquiries
from tests.support.files import day, stay
from tests.support.histories import requests


def test_the_order_of_work(house, clock):
    def ask(name, hours, chance, value, **more):
        received = clock.now - timedelta(hours=hours)
        Inquiry.objects.create(reference=name, received_at=received, chance=chance, value=value, **more)

    ask("answered", 2, 0.9, 9000, answered_at=clock.now)
    ask("gone cold", 24 * 9, 0.9, 9000)
    ask("unlikely", 1, 0.1, 1000)
    ask("falling due", 20, 0.1, 1000)
    ask("likely", 1, 0.5, 1000)
    ask("valuable", 1, 0.3, 3000)
    ask("not scored yet", 0, None, None)
    ask("booked", 1, 0.9, 9000, booked_at=clock.now)
    ask("stay has begun", 1, 0.9, 9000, arrival=day(-1))
    ask("silent for long", 24 * 31, 0.9, 9000)
    order = [inquiry.reference for inquiry in by_priority(open_inquiries(house), house)]
    assert order == [
        "not scored yet",
        "valuable",
        "likely",
        "falling due",
        "unlikely",
        "gone cold",
        "answered",
    ]


def test_a_new_inquiry_gets_a_chance_and_a_value(load):
    load([stay("1", 20, nightly_rate="150"), stay("2", -100, nightly_rate="50")])
    load(requests(600), "inquiries")
    retrain()
    wish = {"arrival": day(15), "departure": day(18), "adults": 3}
    asked = [record_inquiry(guest=source, source=source, **wish) for source in ("phone", "portal")]
    score_new_inquiries()
    phone, portal = (Inquiry.objects.get(pk=inquiry.pk) for inquiry in asked)
    assert phone.chance > 2 * portal.chance
    assert phone.value == 2 * 3 * 150


def test_a_model_that_will_not_load_is_retrained(house):
    ScoringModel.objects.create(basis="From another release", data=b"unreadable")
    record_inquiry(guest="Ada")
    score_new_inquiries()
    score_new_inquiries()
    run_job(Job.objects.get().pk)
    assert Inquiry.objects.get().chance == pytest.approx(0.1)


def test_a_form_sent_twice_makes_one_inquiry(as_role):
    client, form = as_role("front_desk"), {"guest": "Ada", "source": "phone", "form_key": uuid.uuid4()}
    assert client.post("/inquiries/new/", form).url == client.post("/inquiries/new/", form).url
    assert Inquiry.objects.count() == 1


def test_bad_input_is_named_at_its_field(as_role):
    form = {
        "guest": "Ada",
        "source": "phone",
        "arrival": day(5),
        "departure": day(2),
        "children_ages": "4, 40",
    }
    response = as_role("front_desk").post("/inquiries/new/", form)
    assert set(response.context["form"].errors) == {"departure", "children_ages"}
    assert 'value="4, 40"' in response.text


def test_closing_and_reopening(house, staff):
    inquiry = record_inquiry(guest="Ada")
    for mark, state, is_open in [("lost", "lost", 0), ("open", "unanswered", 1), ("booked", "booked", 0)]:
        mark_inquiry(inquiry, Mark(mark), user=staff["front_desk"])
        assert (inquiry.state, open_inquiries(house).count()) == (state, is_open)


def test_import_twice_and_import_keeps_desk_edits_for_inquiries(load, staff):
    rows = requests(4)
    assert load(rows, "inquiries").added == load(rows, "inquiries").unchanged == 4
    mark_inquiry(Inquiry.objects.get(reference="Q0"), Mark.LOST, user=staff["manager"])
    report = load([row | {"children_ages": "4; 11"} for row in rows[:2]], "inquiries")
    assert (report.changed, report.conflicts.count) == (1, 1)
    assert [inquiry.children_ages for inquiry in Inquiry.objects.order_by("reference")] == [
        [],
        [4, 11],
        [],
        [],
    ]


def test_times_in_a_file_are_the_propertys(load):
    load([{"reference": "1", "received_at": "13/05/2025 14:30", "answered_at": "13/05/2025"}], "inquiries")
    inquiry = Inquiry.objects.get()
    assert inquiry.received_at == inquiry.answered_at == datetime(2025, 5, 13, 13, 30, tzinfo=UTC)


def test_bad_row_changes_nothing_for_inquiries(load):
    with pytest.raises(Refusal, match="Row 5, column “received_at”: is in the future"):
        load([*requests(3), {"reference": "x", "received_at": day(1)}], "inquiries")
    assert not Inquiry.with_staged.exists()
