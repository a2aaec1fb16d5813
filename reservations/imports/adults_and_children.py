"""A row's adults, children and babies, from its counts and its children's ages."""

import re
from typing import Any

from reservations.child_ages import BABY_UNDER, MAX_CHILDREN, UNKNOWN_AGE, parse_ages
from reservations.imports import findings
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


def settle_party(values: dict[str, Any]) -> None:
    if ages := ages_in_words(values.pop("children_ages", "")):
        babies = values.get("babies", 0)
        # Some files give the babies' ages among the children's, and some only count them.
        ages += [0] * (babies - sum(age < BABY_UNDER for age in ages))
        ages += [UNKNOWN_AGE] * (values.get("children", 0) + babies - len(ages))
        values |= child_fields_for_ages(ages)
    persons = values.pop("persons", None)
    if persons and not values.get("adults"):
        young = values.get("children", 0) + values.get("babies", 0)
        if persons < young:
            raise BadCell("persons", findings.FewerPersonsThanChildren(persons, young))
        values["adults"] = persons - young


def child_fields_for_ages(ages: list[int]) -> dict[str, Any]:
    babies = sum(0 <= age < BABY_UNDER for age in ages)
    return {"children_ages": ages or None, "children": len(ages) - babies, "babies": babies}
