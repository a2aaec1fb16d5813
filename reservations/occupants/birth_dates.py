"""Dates in the past, as clerks type them and as documents shorten them."""

import re
from datetime import date

from reservations.occupants.checks import EARLIEST_BIRTH
from resort_core.tables.dates import read_moment
from resort_core.tables.findings import Unreadable

_DIGITS_ONLY = re.compile(r"([0-9]{2})([0-9]{2})([0-9]{2}|[0-9]{4})")
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-/., ]+([0-9]{1,2})[-/., ]+([0-9]{2}|[0-9]{4})\.?")


def read_past_date(text: str, today: date) -> date | None:
    """From 090384, 09031984, 9.3.84, 9/3/1984, 9 March 84 or 1984-03-09. None for what is no date."""
    if found := _DIGITS_ONLY.fullmatch(text) or _DAY_FIRST.fullmatch(text):
        text = ".".join(found.groups())
    elif re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", text):
        # It would pass for a spreadsheet's count of days.
        return None
    try:
        day = read_moment(text, "dmy", EARLIEST_BIRTH.year).date()
    except Unreadable:
        return None
    return day if str(day.year) in text else in_latest_century(day, today)


def in_latest_century(day: date, today: date) -> date:
    """For a year of which two digits are known: the latest one that is not in the future."""
    latest = day.replace(year=today.year - today.year % 100 + day.year % 100)
    return latest if latest <= today else latest.replace(year=latest.year - 100)
