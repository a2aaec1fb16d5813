"""Countries that the office's form has in one row, as the hotel types them: one group a line."""

import re

from resort_core.countries import country_spellings
from resort_core.refusals import Refusal
from resort_core.text import keyword

# By the row's name, its countries.
Groups = dict[str, list[str]]
_LONGEST_NAME = 60


def read_groups(text: str) -> Groups:
    """A line is such as "Switzerland and Liechtenstein: CH, Liechtenstein"."""
    groups: Groups = {}
    group_of: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        name, _, listed = line.rpartition(":")
        name = name.strip()
        words = [word.strip() for word in re.split("[,;]", listed) if word.strip()]
        if not (words and 0 < len(name) <= _LONGEST_NAME):
            raise Refusal(
                "group_line_unclear",
                "“{line}” needs a name of at most {most} letters, a colon, and then its countries.",
                line=line[:100],
                most=_LONGEST_NAME,
            )
        for word in words:
            country = country_spellings().get(keyword(word))
            if not country:
                raise Refusal(
                    "group_country_unknown",
                    "“{word}” is no country. Put a comma between two countries.",
                    word=word[:100],
                )
            if country in group_of:
                raise Refusal(
                    "group_country_twice",
                    "“{word}” is in “{name}” already.",
                    word=word,
                    name=group_of[country],
                )
            group_of[country] = name
            groups.setdefault(name, []).append(country)
    return groups


def groups_as_text(groups: Groups) -> str:
    return "\n".join(f"{name}: {', '.join(countries)}" for name, countries in sorted(groups.items()))
