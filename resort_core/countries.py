"""Countries and languages are stored as two-letter codes and read in whatever form a file has."""

import re
from functools import cache

from babel import Locale
from babel.core import get_global

from resort_core.country_names_in_any_language import names_in_any_language
from resort_core.text import keyword

# The languages in which names of languages and months are understood.
FILE_LANGUAGES = ("en", "de", "it", "pt", "es", "fr")
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
# As on number plates, which hotels in the Alps write for their neighbours.
_PLATES = {
    "A": "AT",
    "B": "BE",
    "D": "DE",
    "E": "ES",
    "F": "FR",
    "H": "HU",
    "I": "IT",
    "L": "LU",
    "SLO": "SI",
}
# As in sport, where they differ from the standard's.
_SHORT_FORMS = {
    "BRD": "DE",
    "BUL": "BG",
    "CRO": "HR",
    "DEN": "DK",
    "GER": "DE",
    "GRE": "GR",
    "LAT": "LV",
    "NED": "NL",
    "POR": "PT",
    "SUI": "CH",
}


@cache
def country_names() -> dict[str, str]:
    names = {str(code): name for code, name in Locale("en").territories.items()}
    codes = [code for code in names if code.isalpha() and code not in _NOT_COUNTRIES]
    return {code: names[code] for code in sorted(codes, key=lambda code: keyword(names[code]))}


@cache
def country_spellings() -> dict[str, str]:
    codes = country_names()
    spellings: dict[str, str] = {}
    for language in FILE_LANGUAGES:
        names = Locale(language).territories
        spellings |= {keyword(name): code for code, name in names.items() if code in codes}
    # Three-letter codes are among these.
    for alias, targets in get_global("territory_aliases").items():
        if alias.isalpha() and len(targets) == 1 and targets[0] in codes:
            spellings[keyword(alias)] = targets[0]
    spellings |= {plate.lower(): code for plate, code in (_PLATES | _SHORT_FORMS).items()}
    return spellings | {code.lower(): code for code in codes}


def rare_country(word: str) -> str | None:
    """For a keyword that `country_spellings` lacks."""
    if word.isascii() and (len(word) <= 3 or not word.isalpha()):
        return None
    names = names_in_any_language()
    without_umlauts = re.sub("([aou])e", r"\1", word)
    code = names.get(word) or names.get(without_umlauts) or _named_with_code(word)
    return code if code in country_names() else None


def _named_with_code(word: str) -> str | None:
    """From "Österreich (AT)" or "D - Deutschland", if the name and the code agree."""
    for length in (1, 2, 3):
        for code, name in ((word[:length], word[length:]), (word[-length:], word[:-length])):
            country = country_spellings().get(code)
            if country and country == names_in_any_language().get(name):
                return country
    return None


@cache
def language_names() -> dict[str, str]:
    names = Locale("en").languages
    return {code: names[code] for code in sorted(names, key=names.__getitem__) if len(code) == 2}


@cache
def language_spellings() -> dict[str, str]:
    codes = language_names()
    # Each language with its likeliest country, as in "de-DE".
    locales = (tag.split("_") for tag in get_global("likely_subtags").values())
    spellings = {keyword(parts[0] + parts[-1]): parts[0] for parts in locales if parts[0] in codes}
    for language in FILE_LANGUAGES:
        spellings |= {
            keyword(name): code for code, name in Locale(language).languages.items() if code in codes
        }
    return spellings | {code: code for code in codes}
