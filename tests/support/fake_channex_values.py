"""How the stand-in for Channex judges one row of availability or restrictions, by Channex's documentation."""

from datetime import date, timedelta
from decimal import Decimal, InvalidOperation

WEEKDAYS = ["mo", "tu", "we", "th", "fr", "sa", "su"]
LEAST = {"availability": 0, "min_stay": 1, "min_stay_arrival": 1, "min_stay_through": 1, "max_stay": 0}
FLAGS = ("closed_to_arrival", "closed_to_departure", "stop_sell")
ADDRESS = ("property_id", "room_type_id", "rate_plan_id", "date", "date_from", "date_to", "days")
DEFAULTS = {"min_stay_arrival": 1, "min_stay_through": 1, "max_stay": 0} | dict.fromkeys(FLAGS, False)


def nights_of(row):
    """Nothing if its dates are missing or make no range."""
    try:
        first = date.fromisoformat(row.get("date") or row["date_from"])
        last = date.fromisoformat(row.get("date") or row["date_to"])
    except (KeyError, TypeError, ValueError):
        return []
    nights = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    return [night for night in nights if WEEKDAYS[night.weekday()] in (row.get("days") or WEEKDAYS)]


def values_of(row):
    return {name: value for name, value in row.items() if name not in ADDRESS}


def price_of(rate):
    """A whole number counts cents. Anything but that or a text is no price."""
    if type(rate) is int:
        return Decimal(rate).scaleb(-2)
    try:
        return Decimal(rate) if isinstance(rate, str) else None
    except InvalidOperation:
        return None


def faults_of(row, occupancies, min_stay_type):
    """By field. A row of availability has no `occupancies`."""
    faults = {}
    for name, value in values_of(row).items():
        if value is None:
            faults[name] = "Should be a non null value or not existed field"
        elif (name == "availability") == bool(occupancies):
            faults[name] = "is not allowed here"
        elif name == "min_stay" and min_stay_type == "both":
            faults[name] = "needs a property with one type of minimum stay"
        else:
            faults[name] = _fault(name, value, occupancies)
    if not faults:
        faults["values"] = "at least one should be present"
    return {name: fault for name, fault in faults.items() if fault}


def _fault(name, value, occupancies):
    if name in LEAST and type(value) is int:
        return "" if value >= LEAST[name] else f"must be greater than or equal to {LEAST[name]}"
    if name in FLAGS and value in (True, False):
        return ""
    if name == "rate" and price_of(value) is not None:
        return "" if price_of(value) > 0 else "must be greater than 0"
    if name == "rates" and all(part.get("occupancy") in occupancies for part in value):
        return max((_fault("rate", part.get("rate"), occupancies) for part in value), default="is invalid")
    return "is invalid"
