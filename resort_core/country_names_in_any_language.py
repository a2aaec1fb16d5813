"""Every name that a country goes by. Gathering them takes a second or two, so it is done only on demand."""

import gettext
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pycountry
from babel import localedata

from resort_core.text import keyword

# Former and everyday names that neither library lists.
_EVERYDAY = {
    "CD": "Zaire,DR Congo",
    "CI": "Ivory Coast,Elfenbeinküste",
    "CV": "Cape Verde",
    "CZ": "Tschechei,Repubblica Ceca,Rep. Ceca,Tschech. Rep.,Czech Rep.,République tchèque",
    "GB": "Great Britain,Britain,England,Scotland,Wales,Northern Ireland,Großbritannien,Schottland,"
    "Nordirland,"
    "Gran Bretagna,Inghilterra,Scozia,Galles,Grande-Bretagne,Angleterre,Écosse,Gran Bretaña,Inglaterra,"
    "Groot-Brittannië,Engeland",
    "NL": "Holland,Olanda,Hollande,Holanda,The Netherlands",
    "HK": "Hong Kong",
    "IT": "Südtirol,Alto Adige,South Tyrol",
    "KR": "Korea,Republic of Korea",
    "MD": "Moldavia,Moldawien",
    "MK": "Macedonia,Mazedonien",
    "MM": "Burma,Myanmar",
    "BY": "Weißrussland,Byelorussia",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TR": "Turkey",
    "US": "America,Amerika,EE. UU.",
    "VA": "Vatican,Vatikan,Vaticano",
}


@cache
def names_in_any_language() -> dict[str, str]:
    """keyword(name) -> code. A name of several countries goes to the clear favourite, if any."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for code, name in (*_common_names(), *_official_names()):
        votes[keyword(name)][code] += 1
    names = {}
    for name, codes in votes.items():
        [(code, count)] = codes.most_common(1)
        if count > codes.total() * 2 / 3:
            names[name] = code
    for code, listed in _EVERYDAY.items():
        names |= {keyword(name): code for name in listed.split(",")}
    return names


def _common_names() -> Iterator[tuple[str, str]]:
    for language in localedata.locale_identifiers():
        # A region's file repeats its language's names, but a script's does not.
        if "_" not in language or len(language.rpartition("_")[2]) == 4:
            # Babel's own loader would keep some hundreds of megabytes for good.
            data = pickle.loads(Path(localedata.resolve_locale_filename(language)).read_bytes())
            yield from data.get("territories", {}).items()


def _official_names() -> Iterator[tuple[str, str]]:
    names = []
    for country in pycountry.countries:
        for field in ("name", "official_name", "common_name"):
            if name := getattr(country, field, ""):
                names.append((country.alpha_2, name))
    yield from names
    for path in Path(pycountry.LOCALES_DIR).glob("*/LC_MESSAGES/iso3166-1.mo"):
        with path.open("rb") as file:
            translation = gettext.GNUTranslations(file)
        yield from ((code, translation.gettext(name)) for code, name in names)
