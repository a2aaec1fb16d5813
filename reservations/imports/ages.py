"""Children's ages in a file's cell."""

import re

from reservations.child_ages import MAX_CHILDREN, parse_ages
from reservations.imports.findings import NotAges
from resort_core.tables.bad_rows import BadCell


def ages_in_list(text: str) -> list[int]:
    """From a plain list, such as "4, 11"."""
    return _ages(text, cell=text)


def ages_in_words(text: str) -> list[int]:
    """Whatever words and marks stand between them, as in "4 Jahre, 11 Jahre" or "8 months"."""
    if not text:
        return []
    in_years = re.sub(r"<\s*1\b", "0", text)
    in_years = re.sub(r"(\d+)\s*(?:mo|mes)\w*", _months_as_years, in_years, flags=re.IGNORECASE)
    return _ages(" ".join(re.findall(r"\d+", in_years)), cell=text)


def _months_as_years(months: re.Match[str]) -> str:
    return str(int(months[1]) // 12)


def _ages(listed: str, *, cell: str) -> list[int]:
    try:
        return parse_ages(listed)
    except ValueError:
        raise BadCell("children_ages", NotAges(MAX_CHILDREN, text=cell)) from None
