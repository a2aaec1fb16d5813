"""Which of the police's states an ISO country code is. Their table has Italian names, and no ISO codes."""

from functools import cache

from babel import Locale

from reservations.occupants.person import STATELESS

ITALY = "IT"

# Where the police's name differs from the usual Italian one.
_POLICE_NAMES = {
    "AI": "Anguilla (isola)",
    "BM": "Bermude",
    "BN": "Brunei Darussalam",
    "CC": "Cocos",
    "CD": "Repubblica Democratica del Congo",
    "CG": "Congo",
    "CX": "Christmas",
    "CZ": "Repubblica Ceca",
    "EH": "Sahara Spagnolo",
    "FK": "Malvine",
    "FM": "Micronesia Stati Federali",
    "FO": "Faer Oer",
    "GF": "Guayana Francese",
    "GS": "Georgia Sud e Isole Sandwich Australi",
    "HK": "Hong Kong",
    "IM": "Man",
    "KN": "S. Christopher e Nevis",
    "KY": "Cayman (isole)",
    "LK": "Sri Lanka (Ceylon)",
    "MH": "Marshall",
    "MO": "Macao",
    "MU": "Maurizio",
    "NF": "Norfolk",
    "PF": "Polinesia",
    "PG": "Papuasia-N. Guinea",
    "PM": "Saint Pierre et Miquelon",
    "PN": "Pitcairn",
    "PR": "Puerto Rico",
    "PS": "Palestina",
    "PW": "Palau Repubblica",
    "RE": "La Reunion",
    "RU": "Federazione Russa",
    "SB": "Salomone",
    "SK": "Repubblica Slovacca",
    "SZ": "Swaziland",
    "TC": "Turks",
    "TL": "Timor",
    "US": "Stati Uniti d'America",
    "VA": "Stato della Città del Vaticano",
    "VG": "Vergini Britanniche (isole)",
    "VI": "Isole Vergini",
    "WF": "Wallis",
    STATELESS: "Apolide",
}
# Territories that the table lacks go under the state that they belong to.
_TERRITORIES = {
    "AU": "HM",
    "ES": "EA IC",
    "FI": "AX",
    "FR": "BL CP MF TF",
    "GB": "DG GI IO JE",
    "GG": "CQ",
    "NL": "AW BQ CW SX",
    "NO": "BV SJ",
    "NZ": "CK NU",
    "SH": "AC TA",
    "US": "MP UM",
}


@cache
def state_names(country: str) -> tuple[str, ...]:
    """The names under which a table may have the country, the best first."""
    names = [_POLICE_NAMES.get(country), Locale("it").territories.get(country)]
    for state, territories in _TERRITORIES.items():
        if country in territories.split():
            names += state_names(state)
    return tuple(name for name in names if name)
