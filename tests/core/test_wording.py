"""Sentences are made from data when they are shown."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from resort_core.audit_event_base import Written, event_in
from resort_core.dates import Span
from resort_core.models import User
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural, Sentences
from resort_core.refusals import Refusal
from resort_core.stored_facts import stored


def test_a_refusal_keeps_its_code_and_raw_values():
    left = Money(Decimal("1234.5"), "EUR")
    refusal = Refusal(
        "too_much", "At most {left} on {day}.", left=left, day=date(2025, 6, 14), field="amount"
    )
    assert refusal.code == "too_much"
    assert refusal.values == {"left": left, "day": date(2025, 6, 14)}
    assert refusal.field == "amount"
    assert str(refusal) == "At most €1,234.50 on Sat 14 Jun 2025."


def test_it_is_put_into_the_language_of_whoever_reads_it():
    phrase = Phrase("{what}: {total}", what=Phrase("Your details"), total=Money(Decimal(1200), "EUR"))
    with translation.override("de"):
        assert str(phrase) == "Ihre Angaben: 1.200,00\xa0€"
    assert str(phrase) == "Your details: €1,200.00"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Span(date(2025, 6, 14), date(2025, 6, 16)), "Sat 14 Jun to Mon 16 Jun 2025"),
        (Decimal("7.500"), "7.5"),
        (["Double", date(2025, 6, 14)], "Double, Sat 14 Jun 2025"),
        (Sentences([Phrase("One."), Phrase("Two.")]), "One. Two."),
        (Phrase(Plural("{count} night", "{count} nights"), count=1), "1 night"),
        (Phrase(Plural("{count} night", "{count} nights"), count=0), "0 nights"),
    ],
)
def test_each_kind_of_value_has_its_words(value, words):
    assert str(Phrase("{value}", value=value)) == words


def test_a_record_is_named_as_it_was_when_the_action_declined():
    user = User(name="ada")
    refusal = Refusal("busy", "{user} is busy.", user=user)
    user.name = "bob"
    assert str(refusal) == "ada is busy."


@given(st.text())
def test_what_users_type_stays_text(typed):
    typed = "{user.password} %s " + typed
    assert str(Phrase("Deleted {name}", name=typed)) == f"Deleted {typed}"
    event = event_in(stored(Written("Cancelled.", reason=typed)))
    assert str(event) == f"Cancelled. Reason: {typed}"
