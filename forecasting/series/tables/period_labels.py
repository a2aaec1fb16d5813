"""What one cell says about time: a whole period such as 2024M01, or only a part such as “März”."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from forecasting.series.tables.flags_and_missing_figures import without_footnote
from forecasting.series.tables.month_and_unit_names import Unit, spelling, unit_named, words_of
from resort_core.tables.dates import read_moment
from resort_core.tables.findings import NotADate, Unreadable

# Statistics reach further back than bookings.
FIRST_YEAR = 1900

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_AND_NUMBER = re.compile(r"((?:19|20)\d\d)([0-5]\d)")
_SEASON = re.compile(r"((?:19|20)\d\d) ?[/–-] ?(?:19|20)?(\d\d)")
SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_CODED = r"(?:19|20)\d\d(?:-?[MQKW]\d\d?|-\d\d)?"
_PERIOD_AT_AN_END = re.compile(rf"^{_CODED}(?=[ _])|(?<=[ _]){_CODED}$")
_LAST_DAY = re.compile(r"(?<=^\d{4}-\d\d-\d\d) ?[/–-] ?\d{4}-\d\d-\d\d$")
# As in the World Bank's "2024M01 [2024M01]", and in "2024JJ00", which is a year in Dutch statistics.
_TRAILING_CODE = re.compile(r" \[\w+\]$|(?<=^\d{4})JJ00$")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ORDINALS = {"st", "nd", "rd", "th", "er", "e", "eme", "o", "°", "de", "del", "of"}
# Short words for "year" that follow its number.
_AFTER_A_YEAR = {"г", "r", "年", "년"}
_FILLERS = _ORDINALS | _AFTER_A_YEAR | {"p"}
_LONGEST = 40


class PeriodLabel(NamedTuple):
    year: int | None = None
    # Which month, quarter or week of the year. Its unit is None where the cell does not say.
    number: int | None = None
    unit: Unit | None = None
    day_of_month: int | None = None
    # A whole date as it is spelt, because day and month may come in either order.
    spelt_date: str = ""
    # A tourist year such as 2023/24, which begins in `year`.
    is_season: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.spelt_date or (self.year and self.number))

    def beside(self, other: "PeriodLabel") -> "PeriodLabel":
        """With what another label adds, as a month does to a year."""
        return PeriodLabel._make(own or added for own, added in zip(self, other, strict=True))

    def first_day(self, date_order: str) -> date:
        """Raises `Unreadable`."""
        if self.spelt_date:
            return read_moment(self.spelt_date, date_order, FIRST_YEAR).date()
        if not self.year or not self.number:
            raise Unreadable(NotADate())
        try:
            if self.unit is Unit.WEEK:
                return date.fromisocalendar(self.year, self.number, 1)
            month = 3 * self.number - 2 if self.unit is Unit.QUARTER else self.number
            return date(self.year, month, self.day_of_month or 1)
        except ValueError:
            raise Unreadable(NotADate()) from None


def season_in(cell: str) -> PeriodLabel | None:
    found = _SEASON.fullmatch(without_footnote(cell))
    if found and int(found[2]) == (int(found[1]) + 1) % 100:
        return PeriodLabel(year=int(found[1]), is_season=True)
    return None


def split_name(cell: str) -> tuple[str, str] | None:
    """The name and the period of a heading that has both."""
    found = _PERIOD_AT_AN_END.search(cell)
    if not found or len(_YEAR.findall(cell)) > 1:
        return None
    name = (cell[: found.start()] + cell[found.end() :]).strip(" ,:_-")
    return (name, found[0]) if words_of(name) else None


def label_in(cell: str, months: Mapping[str, int], heading: Unit | None) -> PeriodLabel | None:
    """`heading` is what the cell's row or column is headed as."""
    # Excel's line "sep=;" is no September.
    if not 0 < len(cell) <= _LONGEST or "=" in cell:
        return None
    text = unicodedata.normalize("NFKC", without_footnote(_TRAILING_CODE.sub("", cell)))
    # A week may be written from its first day to its last.
    text = _LAST_DAY.sub("", text).removesuffix(".0")
    if found := _YEAR_AND_NUMBER.fullmatch(text):
        is_likely = 1 <= int(found[2]) <= 12 or heading is Unit.WEEK
        return PeriodLabel(int(found[1]), int(found[2])) if is_likely else None
    # Five digits are a spreadsheet's way to count days, but far more often a figure.
    if SERIAL.fullmatch(text) and not heading:
        return None
    for order in ("dmy", "mdy"):
        with suppress(ValueError):
            read_moment(text, order, FIRST_YEAR)
            return PeriodLabel(spelt_date=text)
    years = _YEAR.findall(text)
    if len(years) > 1:
        return None
    rest = _YEAR.sub(" ", text)
    year = int(years[0]) if years else None
    if spelling(rest) in months:
        return PeriodLabel(year, months[spelling(rest)], Unit.MONTH)
    numbers = re.findall(r"\d+", rest)
    words = [spelling(word) or word for word in words_of(rest)]
    if any(len(number) > 2 for number in numbers):
        return None
    if any(word in months for word in words) and not any(map(_is_unit_of_a_part, words)):
        return _with_month_name(year, numbers, words, months, text)
    return _with_number(year, numbers, words, text)


def _is_unit_of_a_part(word: str) -> bool:
    return word in ("q", "w", "m", "t", "k", "kw")


def _with_month_name(
    year: int | None, numbers: list[str], words: list[str], months: Mapping[str, int], text: str
) -> PeriodLabel | None:
    # In two languages a month has two names. Two different months are a span, and so a total.
    named = {months.get(word) for word in words if word in months or word not in _FILLERS}
    month = named.pop()
    if named or not month or len(numbers) > 1:
        return None
    if not numbers:
        return PeriodLabel(year, month, Unit.MONTH)
    number = int(numbers[0])
    if year:
        return PeriodLabel(year, month, Unit.MONTH, day_of_month=number)
    if number == month and re.match(r"\d+\.? ", text):
        return PeriodLabel(None, month, Unit.MONTH)
    return PeriodLabel(_full_year(number), month, Unit.MONTH) if len(numbers[0]) == 2 else None


def _with_number(year: int | None, digits: list[str], words: list[str], text: str) -> PeriodLabel | None:
    numbers = [int(number) for number in digits]
    numbers += [_ROMAN.index(word) + 1 for word in words if word in _ROMAN]
    units = {unit_named(word) for word in words if word not in _FILLERS and word not in _ROMAN}
    if year:
        units.discard(Unit.YEAR)
    if len(units) > 1 or units - {Unit.MONTH, Unit.QUARTER, Unit.WEEK}:
        return None
    unit = units.pop() if units else None
    if unit is Unit.QUARTER and not year and len(numbers) == 2:
        # Q1 24, 1Q24 or 24Q1.
        short_years = [number for number in digits if len(number) == 2]
        if len(short_years) == 1:
            year = _full_year(int(short_years[0]))
            numbers.remove(int(short_years[0]))
    if not numbers:
        is_year = year and not unit and not text.startswith("-")
        return PeriodLabel(year) if is_year else None
    highest = {Unit.QUARTER: 4, Unit.MONTH: 12}.get(unit or Unit.WEEK, 53)
    return PeriodLabel(year, numbers[0], unit) if len(numbers) == 1 and 1 <= numbers[0] <= highest else None


def _full_year(digits: int) -> int:
    return digits + (1900 if digits >= 70 else 2000)
