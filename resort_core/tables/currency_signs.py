"""Currencies as cells and headings name them."""

import re
import unicodedata
from functools import cache

from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, list_currencies

from resort_core.countries import FILE_LANGUAGES

_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|[^\w\s]")
# These codes are everyday words too.
_WORDS = {"ALL", "CUP", "TOP"}
# How these are written at home, in languages that `FILE_LANGUAGES` lacks.
_AT_HOME = {
    "CHF": "Fr SFr Franken Franchi",
    "CZK": "Kč",
    "DKK": "kr",
    "HUF": "Ft",
    "NOK": "kr",
    "PLN": "zł",
    "RON": "lei",
    "SEK": "kr",
}


@cache
def currency_signs(currency: str) -> set[str]:
    """How the currency is written, in capitals; for no currency, how any is."""
    codes = [currency] if currency else list_currencies()
    signs = set(codes)
    for code in codes:
        signs.update(_AT_HOME.get(code, "").split())
        for language in FILE_LANGUAGES:
            symbol = get_currency_symbol(code, language)
            signs |= {symbol, get_currency_name(code, locale=language)}
            # At home, "CA$" is written "$".
            signs.update(filter(_is_symbol, symbol))
    return {sign.upper() for sign in signs}


def is_currency(text: str) -> bool:
    """A symbol, the euro's name, or the code of a currency that is in use."""
    return text.upper() in _codes_in_use() or text.upper() == "EURO" or (len(text) == 1 and _is_symbol(text))


def foreign_currency_in(text: str, currency: str) -> str:
    named = [part for part in _WORD_OR_SIGN.findall(text) if is_currency(part)]
    return next((part for part in named if part.upper() not in currency_signs(currency)), "")


def without_currency(heading: str) -> str:
    """So that "Total (EUR)" and "Total in EUR" are known as "Total"."""
    parts = _WORD_OR_SIGN.findall(heading)
    if not any(map(is_currency, parts)):
        return heading
    return " ".join(part for part in parts if not is_currency(part) and part.lower() not in ("in", "en"))


def _is_symbol(letter: str) -> bool:
    return unicodedata.category(letter) == "Sc"


@cache
def _codes_in_use() -> set[str]:
    codes: set[str] = set()
    for history in get_global("territory_currencies").values():
        codes.update(code for code, _, end, is_tender in history if is_tender and not end)
    return codes - _WORDS
