"""Where guests live, as finely as school holidays differ: "DE-BY", or just "DE"."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping

# fmt: off
# Roughly, in millions. These are the regions for which `holidays` has whole school calendars, by its codes.
# What it lists as "school" for other countries is a few odd days.
INHABITANTS: dict[str, dict[str, float]] = {
    "AT": {"1": 0.3, "2": 0.6, "3": 1.7, "4": 1.5, "5": 0.6, "6": 1.3, "7": 0.8, "8": 0.4, "9": 2.0},
    "AU": {"ACT": 0.5, "NSW": 8.4, "NT": 0.3, "QLD": 5.5, "SA": 1.9, "TAS": 0.6, "VIC": 6.9, "WA": 2.9},
    "BE": {"Flemish": 7.0, "French": 4.7, "German": 0.1},
    "DE": {
        "BB": 2.6, "BE": 3.7, "BW": 11.2, "BY": 13.2, "HB": 0.7, "HE": 6.3, "HH": 1.9, "MV": 1.6,
        "NI": 8.0, "NW": 18.0, "RP": 4.1, "SH": 3.0, "SL": 1.0, "SN": 4.0, "ST": 2.1, "TH": 2.1,
    },
    "FR": {"Zone A": 17.0, "Zone B": 30.0, "Zone C": 18.5},
    "NL": {"Midden": 6.5, "Noord": 6.4, "Zuid": 5.0},
    "PL": {
        "02": 2.9, "04": 2.0, "06": 2.0, "08": 1.0, "10": 2.4, "12": 3.4, "14": 5.5, "16": 0.9,
        "18": 2.1, "20": 1.1, "22": 2.4, "24": 4.3, "26": 1.2, "28": 1.4, "30": 3.5, "32": 1.6,
    },
    "SK": {"BC": 0.6, "BL": 0.7, "KI": 0.8, "NI": 0.7, "PV": 0.8, "TA": 0.6, "TC": 0.6, "ZI": 0.7},
}

# The region in which most people live, from these first two digits of a postcode up to the next.
# Postal areas cross borders, so a guest who lives near one may count for the neighbouring region.
_POSTAL_AREAS = {
    "AT": {10: "9", 20: "3", 40: "4", 50: "5", 60: "7", 67: "8", 70: "1", 80: "6", 90: "2", 99: "7"},
    "BE": {10: "French", 15: "Flemish", 40: "French", 47: "German", 48: "French", 80: "Flemish"},
    "DE": {
        1: "SN", 3: "BB", 4: "SN", 6: "ST", 7: "TH", 8: "SN", 10: "BE", 14: "BB", 17: "MV", 20: "HH",
        21: "NI", 22: "HH", 23: "SH", 26: "NI", 28: "HB", 29: "NI", 32: "NW", 34: "HE", 37: "NI", 39: "ST",
        40: "NW", 49: "NI", 50: "NW", 54: "RP", 57: "NW", 60: "HE", 66: "SL", 67: "RP", 68: "BW", 80: "BY",
        88: "BW", 90: "BY", 98: "TH",
    },
    "NL": {10: "Noord", 22: "Midden", 43: "Zuid", 67: "Midden", 68: "Zuid", 70: "Midden", 74: "Noord"},
}
# fmt: on
_FIVE_DIGITS = re.compile(r"(?<!\d)(\d\d)\d{3}(?!\d)")
_FOUR_DIGITS = re.compile(r"(?<!\d)(\d\d)\d\d(?!\d)")


def home_of(country: str, address: str) -> str:
    """The region if the address has a postcode that tells it, or else the country."""
    areas = _POSTAL_AREAS.get(country)
    found = (_FIVE_DIGITS if country == "DE" else _FOUR_DIGITS).findall(address)
    if not areas or not found:
        return country
    # A house number stands before the postcode.
    areas_begun = bisect_right(list(areas), int(found[-1]))
    return f"{country}-{list(areas.values())[areas_begun - 1]}" if areas_begun else country


def by_region(homes: Mapping[str, float]) -> dict[tuple[str, str], float]:
    """A whole country's share goes to its regions by population. One without a school calendar drops out."""
    shares: dict[tuple[str, str], float] = defaultdict(float)
    for home, share in homes.items():
        country, _, known_region = home.partition("-")
        regions = INHABITANTS.get(country, {})
        if known_region in regions:
            regions = {known_region: 1.0}
        everyone = sum(regions.values())
        for region, inhabitants in regions.items():
            shares[country, region] += share * inhabitants / everyone
    return shares
