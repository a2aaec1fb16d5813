"""Children's ages as people type them."""

import re
from collections.abc import Sequence

MAX_CHILDREN = 30
ADULT_AGE = 18
BABY_UNDER = 2
# An import gives only how many children there are. Such a child is priced like the oldest.
UNKNOWN_AGE = -1


def parse_ages(text: str, *, allow_unknown: bool = False) -> list[int]:
    words = re.findall(r"[^\s,;|/+&\[\]()]+", text.replace(" and ", " "))
    known = [word for word in words if not (allow_unknown and word == "?")]
    if len(words) > MAX_CHILDREN or not all(map(_is_a_childs_age, known)):
        raise ValueError(f"is not a list of up to {MAX_CHILDREN} ages from 0 to 17, such as “4, 11”")
    return [UNKNOWN_AGE if word == "?" else int(word) for word in words]


def _is_a_childs_age(word: str) -> bool:
    return word.isdecimal() and len(word) < 3 and int(word) < ADULT_AGE


def format_ages(ages: Sequence[int]) -> str:
    return ", ".join("?" if age == UNKNOWN_AGE else str(age) for age in ages)


def age_for_pricing(age: int) -> int:
    return ADULT_AGE - 1 if age == UNKNOWN_AGE else age
