"""From a town as somebody typed it to its row in the police's table."""

import re
from collections.abc import Sequence
from datetime import date
from enum import Enum
from typing import NamedTuple

from compliance.models.police import PoliceCode
from compliance.police.town_names import ADDITIONS, other_names
from resort_core.text import keyword

_PROVINCE = re.compile(r"\(\s*([A-Za-z]{2})\s*\)\s*$|,\s*([A-Za-z]{2})\s*$")
_SAINT = re.compile(r"^s\.\s*", re.IGNORECASE)
# A town that goes to another province gets a new code. These are the provinces that each took towns from.
_TAKEN_FROM = {
    "BG": "LC",
    "BI": "VC",
    "BT": "BA FG",
    "CA": "NU",
    "FC": "FO",
    "FM": "AP",
    "IS": "CB",
    "KR": "CZ",
    "LC": "BG CO",
    "LO": "MI",
    "MB": "MI",
    "OR": "CA NU",
    "PN": "UD",
    "PO": "FI",
    "PU": "PS",
    "RN": "FO PS PU",
    "UD": "BL",
    "VB": "NO",
    "VV": "CZ",
}


class NoTown(Enum):
    """Why a text names no one town. The value follows the text in a sentence."""

    UNKNOWN = "is not in the police's table of towns"
    AMBIGUOUS = "is the name of several towns: add the province"
    ENDED = "had ceased to be a town: enter the one that it became part of"


class TypedTown(NamedTuple):
    # Under which the table may have it, the best first.
    keys: list[str]
    province: str

    @classmethod
    def of(cls, text: str) -> "TypedTown":
        found = _PROVINCE.search(text)
        name = text[: found.start()].strip() if found else text.strip()
        # South Tyrol's documents have both names, as in "Bolzano/Bozen".
        names = [name, *re.split(r"/| - ", name)]
        if _SAINT.match(name):
            names += [_SAINT.sub(saint, name) for saint in ("San", "Sant", "Santa", "Santo")]
        keys = []
        for key in map(keyword, names):
            keys += [key, _italian_key(key)]
        province = (found[1] or found[2]).upper() if found else ""
        return cls([key for key in dict.fromkeys(keys) if key], province)


def _italian_key(key: str) -> str:
    for addition in ADDITIONS:
        key = key.removesuffix(keyword(addition))
    return other_names().get(key, "")


def choose_town(namesakes: Sequence[PoliceCode], province: str, on: date | None) -> PoliceCode | NoTown:
    """The code that the town had on that day, or without a day its current one."""
    if province:
        meant = [row for row in namesakes if row.province == province]
    else:
        meant = [row for row in namesakes if not row.ended_on] or list(namesakes)
    if not meant:
        return NoTown.UNKNOWN
    latest = max(meant, key=_last_day)
    history = [row for row in namesakes if row is latest or _became(row, latest) or _became(latest, row)]
    if any(row not in history for row in meant):
        return NoTown.AMBIGUOUS
    valid = [row for row in history if _last_day(row) >= (on or date.max)]
    return min(valid, key=_last_day, default=NoTown.ENDED)


def _last_day(row: PoliceCode) -> date:
    return row.ended_on or date.max


def _became(earlier: PoliceCode, later: PoliceCode) -> bool:
    provinces = [later.province, *_TAKEN_FROM.get(later.province, "").split()]
    return _last_day(earlier) < _last_day(later) and earlier.province in provinces
