"""Keeps the guests' translations in step with the code. `make translations` runs it."""

import ast
import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
LANGUAGES = ("de", "it")
_TEXTS_TAKEN = {"_": 1, "gettext_lazy": 1, "gettext_noop": 1, "ngettext": 2}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""


def po_path(language):
    return ROOT / "locale" / language / "LC_MESSAGES/django.po"


def used_messages():
    found = []
    for path in sorted(
        path for name in ("online", "inquiries/offers", "resort/site") for path in (ROOT / name).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and (count := _TEXTS_TAKEN.get(getattr(node.func, "id", ""))):
                texts = tuple(argument.value for argument in node.args[:count])
                found.append(texts if count > 1 else texts[0])
    for path in sorted((ROOT / "templates/site").glob("*.html")):
        for one, many in re.findall(rf"gettext\(({_STRING})(?:, ({_STRING}))?", templatize(path.read_text())):
            found.append((ast.literal_eval(one), ast.literal_eval(many)) if many else ast.literal_eval(one))
    return list(dict.fromkeys(found))


def read(language):
    with po_path(language).open("rb") as file:
        return pofile.read_po(file, locale=language)


def compiled(catalog):
    mofile.write_mo(file := BytesIO(), catalog)
    return file.getvalue()


def update(language):
    old = read(language)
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
        new.add(
            message, old[message].string if message in old else ("", "") if isinstance(message, tuple) else ""
        )
    with po_path(language).open("wb") as file:
        pofile.write_po(file, new, width=110)
    po_path(language).with_suffix(".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    for code in LANGUAGES:
        update(code)
