"""Keeps the guests' translations in step with the code. `make translations` runs it.

It takes every literal given to gettext, the templates' marked texts, and the wordings that guests can see.
"""

import ast
import re
from io import BytesIO
from typing import NamedTuple

from babel.messages import Catalog, mofile, pofile
from django.utils.translation.template import templatize

from tests.support.conventions import ROOT, modules

LANGUAGES = ("de", "it")
# Guests see the wordings of `Refusal`, `Phrase` and `Plural` in these. Other wordings are for staff.
GUEST_MODULES = (
    "resort/site/",
    "online/booking_window.py",
    "inquiries/date_rules.py",
    "reservations/occupants/checks.py",
    "compliance/registration_forms/signature.py",
)

# How many texts each takes.
_GETTEXT = {"_": 1, "gettext": 1, "gettext_lazy": 1, "gettext_noop": 1, "ngettext": 2, "ngettext_lazy": 2}
# These take a context first, which lets one English word have several translations.
_PGETTEXT = ("pgettext", "pgettext_lazy")
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""


class Message(NamedTuple):
    # One text, or the singular and the plural.
    id: str | tuple[str, str]
    context: str | None = None


def po_path(language):
    return ROOT / "locale" / language / "LC_MESSAGES/django.po"


def used_messages():
    found = []
    for path, tree in modules().items():
        found += messages_in_code(tree, is_for_guests=path.startswith(GUEST_MODULES))
    for path in sorted((ROOT / "templates").rglob("*.html")):
        found += _messages_in_template(path.read_text())
    # Not in the source's order, so that moving code does not change the catalogues.
    return sorted(set(found), key=_alphabetical)


def _alphabetical(message):
    texts = (message.id,) if isinstance(message.id, str) else message.id
    return message.context or "", texts


def messages_in_code(tree, *, is_for_guests):
    for call in ast.walk(tree):
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "id", "")
        texts = [getattr(argument, "value", None) for argument in call.args]
        texts = [text if isinstance(text, str) else None for text in texts]
        if name in _GETTEXT:
            yield from _literal(texts[: _GETTEXT[name]])
        elif name in _PGETTEXT:
            yield from _literal(texts[1:], context=texts[0])
        elif is_for_guests and name in ("Phrase", "Plural"):
            yield from _literal(texts)
        elif is_for_guests and _is_refusal(name, texts):
            yield from _literal(texts[1:])


def _is_refusal(name, texts):
    """`Refusal` or any of its subclasses: a class that is called with a code first."""
    return name[:1].isupper() and bool(texts) and re.fullmatch("[a-z_]+", texts[0] or "")


def _literal(texts, context=None):
    """Nothing for a text in a variable: it is marked where it is written."""
    if texts and None not in texts:
        yield Message(texts[0] if len(texts) == 1 else tuple(texts), context)


def _messages_in_template(source):
    for one, many in re.findall(rf"gettext\(({_STRING})(?:, ({_STRING}))?", templatize(source)):
        yield from _literal([ast.literal_eval(text) for text in (one, many) if text])


def read(language):
    with po_path(language).open("rb") as file:
        return pofile.read_po(file, locale=language)


def compiled(catalog):
    file = BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def update(old):
    """Writes the catalogue with the messages that are used. New ones are left for a translator."""
    language = str(old.locale)
    new = Catalog(
        language,
        project="Resort",
        version="",
        header_comment="# Translated by a language model.",
        fuzzy=False,
        creation_date=old.creation_date,
        revision_date=old.revision_date,
        last_translator="-",
        language_team="-",
        msgid_bugs_address="-",
    )
    for message in used_messages():
        known = old.get(*message)
        untranslated = ("", "") if isinstance(message.id, tuple) else ""
        new.add(message.id, known.string if known else untranslated, context=message.context)
    with po_path(language).open("wb") as file:
        pofile.write_po(file, new, width=110)
    po_path(language).with_suffix(".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    for code in LANGUAGES:
        update(read(code))
