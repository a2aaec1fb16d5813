"""Any refusal can be stored, and says the same when it is read back."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from forecasting.methods.series.task import NotApplicable
from reservations.models import Stay
from resort_core.dates import Span
from resort_core.models import Job
from resort_core.money import Money
from resort_core.phrases import Lines, Phrase, Plural, Sentences
from resort_core.refusals import Refusal
from resort_core.stored_facts import AnyFact, in_words
from resort_core.stored_phrases import stored_phrase
from resort_core.tables.findings import BadRow, NotADate

DAY = date(2025, 6, 14)
PLAIN = st.one_of(
    st.text("a {}%\nü", max_size=5),
    st.integers(-5000, 5000),
    st.sampled_from(
        [
            0.25,
            True,
            None,
            DAY,
            datetime(2025, 6, 14, 9, tzinfo=UTC),
            Decimal("12.50"),
            Money(Decimal(1080), "EUR"),
            Span(DAY, date(2025, 6, 16)),
            Stay.Status.NO_SHOW,
            BadRow(3, "arrival", NotADate(text="soon")),
            OSError("No route"),
            NotApplicable("too_short", "it has only {count} days", count=3),
        ]
    ),
)
PHRASES = st.recursive(
    PLAIN.map(lambda value: Phrase("({value})", value=value)),
    lambda parts: st.builds(
        lambda several, items: Refusal("nested", "[{items}]", items=several(items)),
        st.sampled_from([list, tuple, Sentences, Lines]),
        st.lists(parts, max_size=3),
    ),
    max_leaves=6,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(said=PHRASES, language=st.sampled_from([None, "de"]))
def test_it_reads_as_it_would_have_whichever_language_it_was_stored_in(said, language):
    with translation.override("it"):
        data = json.loads(json.dumps(stored_phrase(said)))
    with translation.override(language):
        assert in_words(data) == str(said)


def test_the_code_and_the_values_are_stored_and_the_sentence_is_in_the_readers_language():
    data = stored_phrase(Refusal("too_early", "The earliest arrival is {day}.", day=DAY))
    assert (data["code"], data["values"]) == ("too_early", {"day": {"type": "day", "value": "2025-06-14"}})
    assert in_words(data) == "The earliest arrival is Sat 14 Jun 2025."
    with translation.override("de"):
        assert "Anreise" in in_words(data) and "14. Juni 2025" in in_words(data)


def test_plurals_and_formats_of_gaps_are_kept():
    wording = Plural("{count:,} row on {day:%Y}", "{count:,} rows on {day:%Y}")
    said = [in_words(stored_phrase(Phrase(wording, count=count, day=DAY))) for count in (1, 1200)]
    assert said == ["1 row on 2025", "1,200 rows on 2025"]


def test_only_values_are_free_text():
    data = stored_phrase(Refusal("no_show", "No show: {no_show}, {day}.", no_show="No Show", day=DAY))
    struck = AnyFact.with_texts_changed(data, lambda text: "[erased]")
    assert (struck["code"], in_words(struck)) == ("no_show", "No show: [erased], Sat 14 Jun 2025.")


def test_another_systems_message_is_stored_short_and_without_card_numbers(db):
    message = "Visa 4111 1111 1111 1111\0" + "x" * 5000
    failure = stored_phrase(Refusal("said", "It said: {message}", message=message))
    Job.objects.create(kind="backup", key="b", failure=failure)
    error = Job.objects.get().error
    assert error.startswith("It said: Visa") and "4111 1111" not in error and len(error) < 1100
