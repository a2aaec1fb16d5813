"""Finds a stay's dates in English, German or Italian prose. Numeric dates are read day first if they can."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from babel.dates import get_month_names

from inquiries.intake.number_words import NUMBER, number
from reservations.sales.date_and_party_limits import MAX_DAYS_AHEAD
from resort_core.text import fold


def _months_by_name() -> dict[str, int]:
    months = {"sept": 9, "maerz": 3}
    for language, width in product(("en", "de", "de_AT", "it"), ("wide", "abbreviated")):
        for month, name in get_month_names(width, locale=language).items():  # type: ignore[arg-type]
            months[fold(name).rstrip(".")] = month
    return months


_MONTHS = _months_by_name()
_MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})\b\.?"
_ORDINAL = r"(?:st|nd|rd|th|\.|°|o\b)?"
_DAY = r"(?<![\d.,:/])[0-3]?\d(?!\d)"
_YEAR = r"(?:,? ?((?:19|20)\d\d)\b)?"
_WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|\w+tag|mittwoch|\w+edi|sabato|domenica"
    r"|mon?|tue|wed|thu|fri?|sat?|sun|di|mi|do|so|lun|mer|gio|ven|sab|dom)\.?,? "
)
_UNTIL = (
    r" ?(?:-|–|/|to|till|until|through|and|bis(?: zum)?|und|auf|(?:fino )?al(?:l ?['’])?|a|e) ?"
    rf"(?:{_WEEKDAY})?(?:the |de[nm] |il )?"
)
_FORMS = (
    (re.compile(r"\b(20\d\d)-(\d\d)-(\d\d)(?!\d)"), "ymd"),
    (
        re.compile(
            rf"({_DAY})\. ?([01]?\d)(?:\. ?((?:19|20)\d\d)\b|\.(\d\d)\b(?![.:]\d)|\."
            r"|(?<=\d\d)\b(?![.:,]\d| ?(?:uhr|h\b|[ap]m|€|eur)))"
        ),
        "dmyy",
    ),
    (
        re.compile(rf"({_DAY})/([0-3]?\d)(?:/((?:19|20)?\d\d))?\b(?!/| ?(?:notti|giorni|persone|adulti))"),
        "dmy",
    ),
    (re.compile(rf"({_DAY})-([01]?\d)-(20\d\d)\b"), "dmy"),
    (re.compile(rf"({_DAY}){_ORDINAL} ?(?:of |di )?({_MONTH}){_YEAR}"), "dmy"),
    (
        re.compile(rf"\b({_MONTH}) (?:the )?({_DAY})(?:st|nd|rd|th)?{_YEAR}(?! ?(?:adult|night|pe|guest))"),
        "mdy",
    ),
)
_DAY_BEFORE = re.compile(rf"({_DAY}){_ORDINAL}{_UNTIL}$")
_DAY_AFTER = re.compile(
    rf"{_UNTIL}([0-3]?\d)(?!\d)(?:st|nd|rd|th)?{_YEAR}(?! ?(?:adult|night|pe|guest|child|kid))"
)
_NIGHTS = re.compile(rf"\b({NUMBER})[ -]?(?:nights?|nacht|nachte|naechte|ubernachtung(?:en)?|nott[ei])\b")
_WEEKS = re.compile(rf"\b({NUMBER})[ -]?(?:weeks?|wochen?|settiman[ae])\b")
_LONGEST = 60
# Spellings of a range that are first put into a plainer one: "12/19 luglio", and "3.8 bis 10.8".
_SLASHED_DAYS = re.compile(rf"({_DAY})/([0-3]?\d) (?={_MONTH})")
_BARE_RANGE = re.compile(rf"({_DAY}\.[01]?\d)({_UNTIL})([0-3]?\d\.\d)(?![\d.]\d?\d|\d)")
# What makes the number before it a day, and not an age.
AFTER_A_DAY = rf"(?:{_ORDINAL}{_UNTIL}[0-3]?\d)?(?:{_ORDINAL} ?(?:of )?{_MONTH}|\.[01]?\d\.)"


class Mention(NamedTuple):
    start: int
    end: int
    day: int
    month: int
    year: int | None

    def month_first(self) -> "Mention":
        return self._replace(day=self.month, month=self.day)

    def from_on(self, earliest: date) -> date | None:
        """Without a year, the next such day."""
        for year in [self.year] if self.year else range(earliest.year, earliest.year + 2):
            with suppress(ValueError):
                day = date(year, self.month, self.day)
                if day >= earliest:
                    return day
        return None


def stay_dates(text: str, today: date) -> tuple[date | None, date | None]:
    """`text` is folded, with single spaces. Past dates, such as birthdays, are passed over."""
    text = _BARE_RANGE.sub(r"\1.\2\3.", _SLASHED_DAYS.sub(r"\1-\2 ", text))
    found = [mention for mention in _mentions(text) if _can_be_booked(mention, today)]
    # Today's date before others is the letter's own, unless it begins a range.
    while (
        len(found) > 1
        and found[0].from_on(today) == today
        and not re.fullmatch(_UNTIL, text[found[0].end : found[1].start])
    ):
        if len(found) == 2 and re.search(r"arriv|anreise|check.?in", text[: found[0].start]):
            break
        del found[0]
    for first, second in zip(found, [*found[1:], None], strict=False):
        if stay := _range_at(text, first, second, today):
            return stay
    arrival = found[0].from_on(today) if found else None
    nights = _length(text)
    if arrival and 0 < nights <= _LONGEST:
        return arrival, arrival + timedelta(nights)
    return arrival, None


def _can_be_booked(mention: Mention, today: date) -> bool:
    day = mention.from_on(today)
    return day is not None and (day - today).days <= MAX_DAYS_AHEAD


def _length(text: str) -> int:
    """In nights. 0 if the text gives none."""
    if nights := _NIGHTS.search(text):
        return number(nights[1])
    if weeks := _WEEKS.search(text):
        return 7 * number(weeks[1])
    return 0


def _range_at(text: str, first: Mention, second: Mention | None, today: date) -> tuple[date, date] | None:
    pairs = []
    if before := _DAY_BEFORE.search(text, max(first.start - 40, 0), first.start):
        # In "28 to 4 January", the first day is in the month before.
        month = first.month if int(before[1]) < first.day else (first.month - 2) % 12 + 1
        pairs.append((first._replace(day=int(before[1]), month=month, year=None), first))
    after = _DAY_AFTER.match(text, first.end)
    if after and not (second and second.start < after.end()):
        year = int(after[2]) if after[2] else first.year
        pairs.append((first, first._replace(day=int(after[1]), year=year)))
    if second:
        pairs.append((first, second))
    for start, end in pairs:
        last = end.from_on(today) if end.year else None
        arrival = start.from_on(max(last - timedelta(_LONGEST), today) if last else today)
        departure = arrival and end.from_on(arrival + timedelta(1))
        if arrival and departure and (departure - arrival).days <= _LONGEST:
            return arrival, departure
    return None


def _mentions(text: str) -> list[Mention]:
    found: list[Mention] = []
    for mention in sorted(_all_forms(text), key=lambda mention: (mention.start, -mention.end)):
        if not found or mention.start >= found[-1].end:
            found.append(mention)
    # One date that can only be month first says how the writer writes them all.
    slashed = {mention for mention in found if "/" in text[mention.start : mention.end]}
    if any(mention.month > 12 for mention in slashed):
        return [mention.month_first() if mention in slashed else mention for mention in found]
    return found


def _all_forms(text: str) -> Iterator[Mention]:
    for pattern, order in _FORMS:
        for found in pattern.finditer(text):
            parts = {name: value for name, value in zip(order, found.groups(), strict=True) if value}
            year = int(parts["y"]) if "y" in parts else None
            if year is not None and year < 100:
                year += 2000
            month = _MONTHS.get(parts["m"].rstrip(".")) or int(parts["m"])
            yield Mention(found.start(), found.end(), int(parts["d"]), month, year)
