"""From a postcode to the part of Austria or Germany that Austria's monthly sheet counts it under.

The runs were worked out from the postcode lists of GeoNames (geonames.org), which are under CC BY 4.0.
"""

import re
from bisect import bisect_right
from functools import cache

# By country, and then by what `Occupant.region` holds. In the order of the sheet.
REGION_NAMES = {
    "AT": {
        "B": "Burgenland",
        "K": "Kärnten",
        "N": "Niederösterreich",
        "O": "Oberösterreich",
        "S": "Salzburg",
        "ST": "Steiermark",
        "T": "Tirol",
        "V": "Vorarlberg",
        "W": "Wien",
    },
    "DE": {
        "BY": "Bayern",
        "BW": "Baden-Württemberg",
        "NW": "Nordrhein-Westfalen",
        "MITTE": "Mitteldeutschland",
        "NORD": "Norddeutschland",
        "OST": "Ostdeutschland",
        "BE": "Berlin",
    },
}
# The postcodes at which a run of each region begins. It lasts until another's begins.
# A postcode that crosses a border goes to the side that has most of it.
_RUNS = {
    "AT": {
        "B": "2421 2443 2473 2485 2491 7000 7422 8291 8380",
        "K": "9000 9330 9800",
        "N": "1300 2000 2431 2444 2481 2486 2492 3340 4300 4392 4431 4482",
        "O": "3334 4000 4310 4400 4442 4483 5120 5166 5211 5310 5360",
        "S": "5000 5151 5201 5300 5321 5400",
        "ST": "7421 8000 8294 8401 9323",
        "T": "6000 9782 9900",
        "V": "6700",
        "W": "1000 1400",
    },
    "DE": {
        "BY": "63700 80000 88100 88149 89200 90000 97000 97892 97901",
        "BW": "68000 68526 68700 69240 69493 69514 70000 77000 88000 88147 88200 89500 97877 97896 97910",
        "NW": (
            "32000 34400 37650 37696 40000 48477 48485 48493 48550 49470 50000 51600 53600 53620 57000 58000"
        ),
        "MITTE": (
            "34000 34356 34440 37200 51598 53400 53619 54000 57500 59969 64000 68519 68600 69239 69483 "
            "69509 69517 76710"
        ),
        "NORD": "20000 24000 29430 34330 37000 37400 37691 37697 38500 48450 48480 48488 48499 49000 49550",
        "OST": "01000 12529 14400 23923 29400 36400 37300 38480 38800 96500 98000",
        "BE": "10000 12530",
    },
}
# People write "A-6020" and "D 80331" too.
_POSTCODES = {
    "AT": re.compile(r"(?:AT?)?\W*([1-9][0-9]{3})", re.IGNORECASE),
    "DE": re.compile(r"(?:DE?)?\W*(?!00)([0-9]{5})", re.IGNORECASE),
}


def region_of_postcode(country: str, postcode: str) -> str:
    """Empty for another country, and for what is no postcode there."""
    found = _POSTCODES[country].fullmatch(postcode.replace(" ", "")) if country in _POSTCODES else None
    if not found:
        return ""
    runs = _runs_in_order(country)
    return runs[bisect_right(runs, found[1], key=lambda run: run[0]) - 1][1]


@cache
def _runs_in_order(country: str) -> list[tuple[str, str]]:
    return sorted((start, region) for region, starts in _RUNS[country].items() for start in starts.split())
