import threading
from datetime import timedelta

import pytest

from resort.api.webhooks import changes, retries, sender
from resort.api.webhooks.models import Delivery, Webhook
from resort.api.webhooks.signature import signed_headers
from resort.api.webhooks.status import webhooks_in_trouble
from resort_core.web import url_fetch
from resort_core.workers.job_locks import try_file_lock
from tests.api.webhooks.conftest import add, clean, number_in, numbers_taken
from tests.support.webhook_receiver import receiver_server


def signature(call, *secrets):
    headers = call.headers
    signed = signed_headers(headers["webhook-id"], int(headers["webhook-timestamp"]), call.body, secrets)
    return signed["webhook-signature"]


def test_the_demo_calls_nobody(webhook, receiver, tick, settings):
    settings.DEMO = True
    clean(101)
    tick()
    assert (receiver.calls, webhook.deliveries.get().failure["code"]) == ([], "demo_calls_no_receiver")


def test_the_signature_is_that_of_the_standards_own_example():
    secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
    headers = signed_headers("msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, b'{"test": 2432232314}', [secret])
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_replaced_secret_signs_for_one_more_day(webhook, receiver, tick, clock):
    new = changes.renew_secret(webhook, user=None)
    for secrets in ([new, receiver.secret], [new]):
        clean(101)
        tick(hours=13)
        call = receiver.calls[-1]
        assert call.headers["webhook-signature"] == signature(call, *secrets)
        assert call.headers["webhook-id"] == call.event["id"]
        assert int(call.headers["webhook-timestamp"]) == clock.now.timestamp()
    stored = str(list(Webhook.objects.values()))
    assert new[6:] not in stored
    assert receiver.secret[6:] not in stored


def test_after_another_secret_key_a_new_secret_mends_it(webhook, receiver, tick, settings):
    settings.SECRET_KEY = "another"
    clean(101)
    tick()
    assert "Make a new secret" in Delivery.objects.get().error
    new = changes.renew_secret(webhook, user=None)
    tick()
    [call] = receiver.calls
    assert call.headers["webhook-signature"] == signature(call, new)


@pytest.mark.parametrize("status", [None, 401, 500, 503])
def test_the_order_is_kept_through_an_outage(webhook, receiver, tick, status):
    receiver.answer = lambda event: status
    for number in range(101, 107):
        clean(number)
        tick(minutes=5)
    receiver.answer = lambda event: 200
    tick(minutes=5)
    assert numbers_taken(receiver) == list(range(101, 107))


@pytest.mark.parametrize(("status", "last_refused"), [(None, 101), (502, 102), (400, 101), (500, 108)])
def test_events_that_the_receiver_cannot_take_step_aside(webhook, receiver, tick, status, last_refused):
    receiver.answer = lambda event: status if number_in(event) <= last_refused else 200
    clean(*range(101, 111))
    for seconds in (0, 10, 30, 90):
        tick(seconds=seconds)
    others = list(range(last_refused + 1, 111))
    assert numbers_taken(receiver) == others
    clean(201)
    tick()
    receiver.answer = lambda event: 200
    tick(hours=6)
    assert numbers_taken(receiver) == [*others, 201, *range(101, last_refused + 1)]


def test_it_backs_off_for_three_days_then_gives_up_and_at_last_forgets(webhook, receiver, tick, clock):
    receiver.answer = lambda event: 500
    clean(101)
    pauses = []
    for _ in range(6):
        tick(seconds=pauses[-1] if pauses else 0)
        assert not sender.is_due()
        pauses.append((Webhook.objects.get().waits_until - clock.now).seconds)
    assert pauses == [10, 30, 90, 270, 300, 300]
    assert list(webhooks_in_trouble()) == [webhook]
    tick(hours=71)
    assert len(receiver.calls) == 7
    assert len({call.body for call in receiver.calls}) == 1
    tick(hours=1)
    assert (Delivery.objects.get().state, len(receiver.calls)) == ("failed", 7)
    tick(days=11)
    assert not Delivery.objects.exists()


def test_it_waits_as_long_as_it_is_asked_to_and_stops_when_told(webhook, receiver, tick):
    receiver.answer = lambda event: 429
    receiver.headers = {"Retry-After": "1200"}
    clean(101)
    tick()
    tick(minutes=19)
    assert len(receiver.calls) == 1
    receiver.answer = lambda event: 410
    tick(minutes=1)
    tick(hours=1)
    assert len(receiver.calls) == 2
    assert [each.paused_because for each in webhooks_in_trouble()] == ["gone"]


def test_a_worker_that_dies_after_the_call_sends_the_same_again(webhook, receiver, tick, monkeypatch):
    clean(101)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(retries, "note_outcome", lambda *arguments: 1 / 0)
        tick()
    tick()
    first, second = receiver.taken
    assert first == second


def test_a_receiver_that_hangs_holds_up_no_other(webhook, receiver, tick):
    has_all = threading.Event()

    def take(event):
        if number_in(event) == 103:
            has_all.set()
        return 200

    # It answers only once the other one has everything.
    receiver.answer = lambda event: 200 if has_all.wait(10) else 500
    with receiver_server() as other:
        other.answer = take
        add(other)
        clean(101, 102, 103)
        tick()
    assert numbers_taken(other) == numbers_taken(receiver) == [101, 102, 103]


def test_a_run_ends_although_a_receiver_never_answers(webhook, receiver, tick, monkeypatch):
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 0.05)
    monkeypatch.setattr(sender, "LOOK_EVERY_SECONDS", 0.05)
    is_over = threading.Event()
    receiver.answer = lambda event: is_over.wait(60) and None
    clean(101)
    tick()
    is_over.set()
    assert Delivery.objects.get().error == "It did not answer in time."


def test_a_slow_receiver_gets_only_its_share_of_a_run(webhook, receiver, tick, monkeypatch):
    monkeypatch.setattr(sender, "SHARE_SECONDS", 0)
    clean(101, 102)
    tick()
    assert numbers_taken(receiver) == [101]


def test_a_second_run_does_nothing_meanwhile(webhook, receiver, tick, monkeypatch):
    # The file lock, because PostgreSQL gives one connection its own lock again.
    monkeypatch.setattr(sender, "try_lock", try_file_lock)
    clean(101)
    with try_file_lock("webhooks"):
        tick()
    assert receiver.calls == []
    tick()
    assert numbers_taken(receiver) == [101]


def test_a_redirect_is_not_followed(webhook, receiver, tick):
    with receiver_server() as elsewhere:
        receiver.answer = lambda event: 307
        receiver.headers = {"Location": elsewhere.url}
        clean(101)
        tick()
    assert elsewhere.calls == []
    assert "It redirects" in Delivery.objects.get().error


@pytest.mark.parametrize(("counts_as_public", "cause"), [(False, "private network"), (True, "https://")])
def test_each_call_needs_the_operators_leave(
    webhook, receiver, tick, settings, monkeypatch, counts_as_public, cause
):
    settings.CALENDAR_NETWORKS = []
    if counts_as_public:
        monkeypatch.setattr(url_fetch, "is_allowed", lambda address: True)
    clean(101)
    tick()
    assert receiver.calls == []
    assert cause in Delivery.objects.get().error


def test_a_restore_sends_nothing_old_and_nothing_until_a_manager_says_so(webhook, receiver, tick, clock):
    receiver.answer = lambda event: 503
    clean(101)
    tick()
    clean(102)
    receiver.answer = lambda event: 200
    clock.now += timedelta(days=1)
    assert changes.pause_after_restore() == 1
    clean(103)
    tick()
    assert receiver.taken == []
    assert list(webhooks_in_trouble()) == [webhook]
    changes.resume(webhook, user=None)
    tick()
    assert numbers_taken(receiver) == [103]
