"""What months, and the units of time, are called in all the languages that Babel knows."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from babel import localedata

from resort_core.countries import FILE_LANGUAGES
from resort_core.text import fold

# Fewer may be another language's month names by chance.
_MONTHS_TO_TELL_A_LANGUAGE = 3
_OTHER_MONTH_NAMES = {"feber": 2, "mrz": 3, "maerz": 3, "jaenner": 1, "sept": 9}


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"
    # A heading that says only that its column holds the time.
    ANY = "any"


_OTHER_UNIT_WORDS = {
    Unit.DAY: "tag,dia,dag",
    Unit.WEEK: "w,wk,kw,cw,kalenderwoche",
    Unit.MONTH: "m,mm,mes,ay,月,월",
    Unit.QUARTER: "q,t,k,qtr,quart,trim,kv,vierteljahr,vj,кв",
    Unit.YEAR: "an,annee,ano,ar",
    Unit.ANY: "date,datum,data,fecha,tarih,ds,time,time period,period,periode,periodo,zeit,zeitraum,ref date",
}


class _Words(NamedTuple):
    months: dict[str, dict[str, int]]
    units: dict[str, Unit]


def spelling(text: str) -> str:
    """Like `keyword`, but it keeps the vowel signs of Thai and Hindi."""
    return "".join(letter for letter in fold(text) if unicodedata.category(letter)[0] in "LMN")


def unit_named(word: str) -> Unit | None:
    return _words().units.get(spelling(word))


def month_names(texts: Iterable[str]) -> dict[str, int]:
    """By spelling, in the language of the texts: “listopad” is October in Zagreb, but not in Prague."""
    tables = _words().months
    yearless = {re.sub(r"\d{4}", "", text) for text in texts}
    spelt: set[str] = set()
    for text in yearless:
        spelt.update(map(spelling, (text, *words_of(text))))

    def months_known(language: str) -> int:
        return len({tables[language][word] for word in spelt & tables[language].keys()})

    names = dict(_OTHER_MONTH_NAMES)
    for language in FILE_LANGUAGES:
        names |= tables[language]
    best = max((*FILE_LANGUAGES, *tables), key=months_known)
    return names | tables[best] if months_known(best) >= _MONTHS_TO_TELL_A_LANGUAGE else names


def words_of(text: str) -> list[str]:
    # By what separates them, because Python counts the vowel signs of some scripts as no letters.
    return re.findall(r"[^\s\d.,:;/()'’_–%-]+", text)


@cache
def _words() -> _Words:
    months: dict[str, dict[str, int]] = defaultdict(dict)
    units: dict[str, Unit] = {}
    # The usual languages come last, so that their meaning of a word stands.
    for name in sorted(localedata.locale_identifiers(), key=lambda name: (name in FILE_LANGUAGES, name)):
        # Babel's own loader would keep all thousand locales in memory.
        data = pickle.loads(Path(localedata.resolve_locale_filename(name)).read_bytes())
        months[name.partition("_")[0]] |= dict(_months_in(data))
        units |= dict(_units_in(data))
    for unit, words in _OTHER_UNIT_WORDS.items():
        units |= dict.fromkeys(map(spelling, [unit.value, *words.split(",")]), unit)
    del units[Unit.ANY.value]
    for language in FILE_LANGUAGES:
        for name in months[language]:
            units.pop(name, None)
    return _Words(dict(months), units)


def _months_in(data: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    for widths in data.get("months", {}).values():
        for width in ("abbreviated", "wide"):
            names = widths.get(width)
            # Otherwise it refers to another width.
            if isinstance(names, dict):
                for number, name in names.items():
                    if words_of(name):
                        yield spelling(name), number


def _units_in(data: Mapping[str, Any]) -> Iterator[tuple[str, Unit]]:
    for unit in Unit:
        lengths = data.get("unit_patterns", {}).get(f"duration-{unit}", {})
        forms = lengths.get("short", {}) | lengths.get("long", {})
        word = spelling(forms.get("one", "").replace("{0}", ""))
        if len(word) > 2:
            yield word, unit
