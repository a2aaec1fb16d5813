"""Ranges of lead time. Pages use this too, so it needs no numerical library."""

from typing import NamedTuple


class Band(NamedTuple):
    """A lead of 1 is tonight, forecast in the morning."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}–{self.last} days"


BANDS = (Band(1, 7), Band(8, 30), Band(31, 90), Band(91, 365))
