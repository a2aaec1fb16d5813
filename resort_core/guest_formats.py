"""Dates, numbers and money in a guest's language: on the booking site, in letters and on invoices.

They follow the language that is active, which `translation.override("de")` sets. Staff pages activate
none, and have the plainer English of `dates.short` and `money.format_money`.
"""

from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_date, format_time
from babel.numbers import format_currency, format_decimal
from django.utils import timezone
from django.utils.translation import get_language

from resort_core.dates import Span, short
from resort_core.money import Money, round_money
from resort_core.text import plain_number


class _Language(NamedTuple):
    name: str
    locale: Locale
    # Babel's patterns for a day, each without its year.
    day: str
    invoice_day: str
    invoice_year: str


_LANGUAGES = {
    "en": _Language("English", Locale("en", "GB"), "EEE d MMM", "d MMM", " y"),
    "de": _Language("Deutsch", Locale("de", "DE"), "EEE, d. MMM", "dd.MM.", "y"),
    "it": _Language("Italiano", Locale("it", "IT"), "EEE d MMM", "dd/MM", "/y"),
}
LANGUAGES = {code: each.name for code, each in _LANGUAGES.items()}


def language() -> str:
    return (get_language() or "en")[:2]


def locale() -> Locale:
    return _LANGUAGES[language()].locale


def money(amount: Decimal, currency: str) -> str:
    # Adding zero turns -0.00 into 0.00.
    rounded = round_money(Decimal(amount), currency) + 0
    return format_currency(rounded, currency, locale=locale())


def number(value: Decimal | int | str) -> str:
    return format_decimal(Decimal(value), locale=locale())


def country(code: str) -> str:
    return str(locale().territories.get(code, code))


def day(value: date, *, year: bool = True) -> str:
    pattern = _LANGUAGES[language()].day
    return format_date(value, f"{pattern} y" if year else pattern, locale())


def deadline(value: date) -> str:
    """After a preposition, where Italian takes no abbreviated weekday."""
    return format_date(value, "full", locale()) if language() == "it" else day(value)


def span(first: date, last: date) -> str:
    return f"{day(first, year=first.year != last.year)} – {day(last)}"


def clock(moment: datetime, zone: ZoneInfo) -> str:
    return format_time(moment, "HH:mm zzz", zone, locale())


def invoice_amount(amount: Decimal, currency: str) -> str:
    """Without the currency's sign, for a column of amounts."""
    return format_currency(amount + 0, currency, "#,##0.00;−#,##0.00", locale())


def invoice_money(amount: Decimal, currency: str) -> str:
    return f"{invoice_amount(amount, currency)}\xa0{currency}"


def invoice_day(value: date, *, year: bool = True) -> str:
    style = _LANGUAGES[language()]
    pattern = style.invoice_day + style.invoice_year if year else style.invoice_day
    return format_date(value, pattern, style.locale)


def invoice_span(first: date, last: date) -> str:
    if first == last:
        return invoice_day(first)
    return f"{invoice_day(first, year=first.year != last.year)} – {invoice_day(last)}"


def for_reader(value: date | Span | Decimal | Money) -> str:
    """A value in a refusal, a phrase or an event: as a guest reads it, or else as staff do."""
    is_for_guest = get_language() in LANGUAGES
    match value:
        case datetime():
            moment = timezone.localtime(value)
            return f"{for_reader(moment.date())}, {moment:%H:%M}"
        case date():
            return day(value) if is_for_guest else short(value)
        case Span(first, last):
            return span(first, last) if is_for_guest else str(value)
        case Money(amount, currency):
            return money(amount, currency) if is_for_guest else str(value)
        case _:
            return number(value) if is_for_guest else plain_number(value)
