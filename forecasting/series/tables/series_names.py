"""Which labels tell a table's series apart, and so make up their names."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Labels:
    """A column to the left of the figures or a row above them: its text for each row or column of figures."""

    texts: Sequence[str]
    # Whether it is part of the name even where the others would do.
    is_kept: bool = False

    @property
    def are_codes(self) -> bool:
        return not any(map(str.islower, "".join(set(self.texts))))


def filled(texts: Sequence[str]) -> list[str]:
    """A label that spans several rows or columns is written in the first of them."""
    result = []
    last = ""
    for text in texts:
        last = text or last
        result.append(last)
    return result


def distinct(candidates: Sequence[Labels], periods: Sequence[Hashable]) -> int:
    return len(set(zip(periods, *(labels.texts for labels in candidates), strict=True)))


def names_from(candidates: Sequence[Labels], periods: Sequence[Hashable]) -> list[str]:
    """From the fewest labels that leave no period twice in a series. Units, flags and remarks drop out."""
    most = distinct(candidates, periods)
    needed = list(candidates)
    # Of a code and a name that say the same, the name stays. Of two names, the first.
    codes = [labels for labels in candidates if labels.are_codes]
    words = [labels for labels in candidates if not labels.are_codes]
    for labels in reversed(words + codes):
        others = [other for other in needed if other is not labels]
        if not labels.is_kept and distinct(others, periods) == most:
            needed = others
    names = []
    for place in range(len(periods)):
        parts = [labels.texts[place] for labels in needed]
        names.append(", ".join(filter(None, parts)))
    return names
