"""Dates and times in the spellings that exports and spreadsheets use."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from resort_core.countries import FILE_LANGUAGES
from resort_core.tables.csv_and_workbooks import Cell
from resort_core.tables.findings import NotADate, Unreadable, YearOutOfRange
from resort_core.text import keyword

FIRST_YEAR = 1990
LAST_YEAR = 2099

_TIME = re.compile(
    r"[T\s,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([AP])\.?M\.?)?\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})|(\d{4})(\d\d)(\d\d)")
# 24-01-31 could start with its year, so dashes need all four digits of it.
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.] ?(\d{1,2})(?:[-/.] ?(\d{4})|[/.](\d\d))\.?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime.combine(date(1899, 12, 30), time())
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")


def possible_orders(cell: Cell) -> set[str] | None:
    """Which of day-first and month-first a cell allows; None if the order makes no difference."""
    if not isinstance(cell, str):
        return None
    day, _ = _split_time(cell)
    match = _YEAR_LAST.fullmatch(day)
    if not match or int(match[1]) == int(match[2]):
        return None
    months = {"dmy": int(match[2]), "mdy": int(match[1])}
    return {order for order, month in months.items() if month <= 12} or None


def read_moment(cell: Cell, order: str, first_year: int = FIRST_YEAR) -> datetime:
    """Naive unless the cell names its offset. Raises `Unreadable`."""
    if isinstance(cell, datetime):
        moment = cell
    elif isinstance(cell, date):
        moment = datetime.combine(cell, time())
    else:
        try:
            moment = _from_text(str(cell).removesuffix(".0"), order)
        except ValueError:
            raise Unreadable(NotADate()) from None
    if not first_year <= moment.year <= LAST_YEAR:
        raise Unreadable(YearOutOfRange(first_year, LAST_YEAR))
    return moment


def month_number(name: str) -> int | None:
    return _months().get(keyword(name))


def _split_time(text: str) -> tuple[str, re.Match[str] | None]:
    text = unicodedata.normalize("NFKC", text)
    match = _TIME.search(text)
    return (text[: match.start()] if match else text), match


def _from_text(text: str, order: str) -> datetime:
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    day, clock = _split_time(text)
    return datetime.combine(_day(day, order), _clock(clock) if clock else time())


def _clock(match: re.Match[str]) -> time:
    hour, minute, second, half, offset = match.groups()
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half.upper() == "P" else 0)
    zone = (offset or "").upper().replace("UTC", "Z")
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{zone}")


def _day(text: str, order: str) -> date:
    if match := _YEAR_FIRST.fullmatch(text):
        return date(*(int(part) for part in match.groups() if part))
    if match := _YEAR_LAST.fullmatch(text):
        day, month = (match[2], match[1]) if order == "mdy" else (match[1], match[2])
        return date(_year(match[3] or match[4]), int(month), int(day))
    return _with_month_name(text)


def _with_month_name(text: str) -> date:
    words = [keyword(word) for word in re.findall(r"[^\W\d_]+", text)]
    # The last one, because "mar" can also be a Tuesday in front of the date.
    months = [_months()[word] for word in words if word in _months()]
    numbers = re.findall(r"\d+", text)
    has_other_words = any(word not in _months() and word not in _fillers() for word in words)
    if not months or len(numbers) != 2 or has_other_words:
        raise ValueError(text)
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    if len(day) > 2 or len(year) not in (2, 4):
        raise ValueError(text)
    return date(_year(year), months[-1], int(day))


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    return year + (1900 if year >= FIRST_YEAR % 100 else 2000)


@cache
def _months() -> dict[str, int]:
    months = {"sept": 9, "mrz": 3}
    for language in FILE_LANGUAGES:
        for width in _WIDTHS:
            names = get_month_names(width, locale=language)
            months |= {keyword(name): number for number, name in names.items()}
    return months


@cache
def _fillers() -> set[str]:
    """Words that may stand in a date and say nothing, such as its weekday."""
    words = {"st", "nd", "rd", "th", "of", "de"}
    for language in FILE_LANGUAGES:
        for width in _WIDTHS:
            words.update(map(keyword, get_day_names(width, locale=language).values()))
    return words
