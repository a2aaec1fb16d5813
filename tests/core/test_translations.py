import ast
from string import Formatter

import pytest

from tests.support import translations
from tests.support.translations import Message


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_every_text_is_translated_and_compiled(language):
    """If this fails, run `make translations` and fill in the gaps."""
    catalog = translations.read(language)
    assert [(entry.id, entry.context) for entry in catalog if entry.id] == translations.used_messages()
    assert [entry.id for entry in catalog if not all(entry.string) or not entry.string] == []
    assert list(catalog.check()) == []
    assert translations.po_path(language).with_suffix(".mo").read_bytes() == translations.compiled(catalog)


def gaps(texts):
    texts = [texts] if isinstance(texts, str) else texts
    return {gap for text in texts for _, gap, _, _ in Formatter().parse(text) if gap}


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_a_translation_has_the_gaps_of_its_wording(language):
    catalog = translations.read(language)
    assert [entry.id for entry in catalog if entry.id and gaps(entry.string) != gaps(entry.id)] == []


def test_wordings_are_taken_only_where_guests_see_them():
    source = ast.parse("""
_("Book")
pgettext("invoice", "Total")
gettext(variable)
Closed("closed", "Closed on {day}.", day=day)
Refusal("too_long", Plural("One night.", "{count} nights."), count=2)
Phrase("Free of charge.")
""")
    for_all = {Message("Book"), Message("Total", "invoice")}
    wordings = {"Closed on {day}.", ("One night.", "{count} nights."), "Free of charge."}
    assert set(translations.messages_in_code(source, is_for_guests=False)) == for_all
    assert set(translations.messages_in_code(source, is_for_guests=True)) == for_all | set(
        map(Message, wordings)
    )
