from datetime import timedelta
from uuid import uuid4

import pytest
from django import forms
from django.db import IntegrityError
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from resort_core.idempotency import KeyField, KeyReused, SentBefore, do_once, once, record_id_for
from resort_core.models import IdempotencyKey, User
from resort_core.refusals import Refusal
from tests.reservations.test_race import at_once

pytestmark = pytest.mark.django_db


class PaymentForm(forms.Form):
    key = KeyField()
    amount = forms.IntegerField()


def filled(key, amount):
    form = PaymentForm(QueryDict(f"key={key}&amount={amount}&csrfmiddlewaretoken={uuid4()}"))
    assert form.is_valid()
    return form


@given(st.lists(st.integers(1, 3), min_size=1, max_size=6))
def test_a_key_acts_once_and_other_answers_never_pass_as_a_repeat(amounts):
    key = uuid4()
    assert once(filled(key, amounts[0]), lambda: "paid") == "paid"
    for amount in amounts[1:]:
        if amount == amounts[0]:
            assert once(filled(key, amount), pytest.fail) is None
        else:
            with pytest.raises(SentBefore):
                once(filled(key, amount), pytest.fail)


def test_a_changed_form_can_be_sent_as_it_is_shown_again():
    key = uuid4()
    once(filled(key, 100), lambda: "paid")
    changed = filled(key, 120)
    with pytest.raises(SentBefore):
        once(changed, pytest.fail)
    assert changed["amount"].value() == "120"
    assert once(filled(changed["key"].value(), 120), lambda: "paid") == "paid"


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_several_times_at_the_same_moment_acts_once():
    key = uuid4()
    payments = []
    assert at_once(6, lambda: once(filled(key, 100), lambda: payments.append(100))) == {"booked": 6}
    assert payments == [100]


def test_a_refused_form_keeps_its_key():
    def refuse():
        raise Refusal("too_much", "Too much.")

    key = uuid4()
    with pytest.raises(Refusal, match="Too much"):
        once(filled(key, 1000), refuse)
    assert once(filled(key, 100), lambda: "paid") == "paid"


def test_a_repeat_finds_the_record_that_was_made():
    key = uuid4()
    assert record_id_for(key) is None
    made = do_once(key, lambda: User.objects.create(username="ada"), content="Ada")
    assert do_once(key, pytest.fail, content="Ada") is None
    assert record_id_for(key) == made.pk
    with pytest.raises(KeyReused):
        do_once(key, pytest.fail, content="Eva")


def test_a_conflict_in_the_action_is_not_taken_for_a_repeat():
    User.objects.create(username="ada")
    with pytest.raises(IntegrityError):
        do_once(uuid4(), lambda: User.objects.create(username="ada"))
    assert not IdempotencyKey.objects.exists()


def test_only_keys_with_a_time_limit_are_forgotten(clock):
    for_good = uuid4()
    for_a_day = uuid4()
    do_once(for_good, lambda: 1)
    do_once(for_a_day, lambda: 2, kept_for=timedelta(1))
    clock.now += timedelta(2)
    do_once(uuid4(), lambda: 3, kept_for=timedelta(1))
    assert do_once(for_good, pytest.fail) is None
    assert do_once(for_a_day, lambda: 4) == 4
