"""Dates, money and the property's own texts, in the language that is active."""

from datetime import date, datetime
from decimal import Decimal

from babel import Locale
from babel.dates import format_date, format_time
from babel.numbers import format_currency, format_decimal
from django.utils.translation import get_language

from reservations.catalogue import catalogue_of
from resort_core.models import Property
from resort_core.money import round_money

LANGUAGES = {"en": "English", "de": "Deutsch", "it": "Italiano"}
_LOCALES = {"en": Locale("en", "GB"), "de": Locale("de", "DE"), "it": Locale("it", "IT")}


def language() -> str:
    return (get_language() or "en")[:2]


def locale() -> Locale:
    return _LOCALES[language()]


def money(amount: Decimal, currency: str) -> str:
    return format_currency(round_money(Decimal(amount), currency) + 0, currency, locale=locale())


def number(value: Decimal | int | str) -> str:
    return format_decimal(Decimal(value), locale=locale())


def day(value: date, *, year: bool = True) -> str:
    pattern = "EEE, d. MMM" if language() == "de" else "EEE d MMM"
    return format_date(value, f"{pattern} y" if year else pattern, locale())


def deadline(value: date) -> str:
    """After a preposition, where Italian takes no abbreviated weekday."""
    return format_date(value, "full", locale()) if language() == "it" else day(value)


def span(first: date, last: date) -> str:
    return f"{day(first, year=first.year != last.year)} – {day(last)}"


def clock(moment: datetime, hotel: Property) -> str:
    return format_time(moment, "HH:mm zzz", hotel.zone, locale())


def own_text(text: object, hotel: Property) -> str:
    return catalogue_of(hotel).translated(str(text), language())
