"""What is stored as data must stay readable, and must be able to say itself."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from resort_core.stored_facts import AnyFact, fact_classes, fact_in, stored
from resort_core.stored_phrases import StoredPhrase
from tests.support.stored_shapes import concrete_facts, shapes, values_of

# What a stored phrase may hold is tested in test_stored_phrases.py.
KINDS = [kind for kind in concrete_facts() if kind is not StoredPhrase]
RECORDED = Path(__file__).with_name("stored_shapes.txt")


def test_no_two_facts_share_a_kind():
    kinds = Counter(each.kind() for each in fact_classes())
    assert len(kinds) > 200
    assert [kind for kind, count in kinds.items() if count > 1] == []


def test_stored_kinds_fields_and_choices_are_the_recorded_ones():
    """Add a line for what is new. A line may change or go only with a migration of the stored rows."""
    assert shapes() == RECORDED.read_text().splitlines()


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=4, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_each_fact_is_stored_whole_and_makes_a_sentence(kind, data):
    event = data.draw(values_of(kind))
    read = fact_in(stored(event))
    assert stored(read) == stored(event)
    assert str(read) == str(event)
    assert "{" not in str(read)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=4, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_each_fact_can_lose_all_its_free_text_and_still_makes_a_sentence(kind, data):
    struck = AnyFact.with_texts_changed(stored(data.draw(values_of(kind))), lambda text: "[erased]")
    assert "Double" not in str(struck) + str(fact_in(struck))
