"""Single values of a portal's request or booking. What is missing or malformed is empty."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from reservations.child_ages import ADULT_AGE, MAX_CHILDREN
from resort_channels.alpinebits.protocol import Element
from resort_channels.bookings.revision import Booker
from resort_core.card_numbers import typed_text
from resort_core.countries import country_names, language_names
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.text import one_line

_BOARDS = {"1": "AI", "3": "BB", "10": "FB", "12": "HB", "14": "RO"}


def customer_in(item: Element) -> Booker:
    country = attribute(item, "Customer//{*}CountryName", "Code").upper()
    language = attribute(item, "Customer", "Language").lower()
    return Booker(
        first_name=line(item, "Customer//{*}GivenName"),
        surname=line(item, "Customer//{*}Surname"),
        email=line(item, "Customer/{*}Email")[:254],
        phone=clean(attribute(item, "Customer/{*}Telephone", "PhoneNumber"))[:50],
        street=line(item, "Customer//{*}AddressLine"),
        postcode=line(item, "Customer//{*}PostalCode"),
        city=line(item, "Customer//{*}CityName"),
        country=country if country in country_names() else "",
        language=language if language in language_names() else "",
    )


def comment_in(item: Element, name: str) -> str:
    comments = item.iterfind(f".//{{*}}Comment[@Name='{name}']")
    return "\n".join(clean(each.findtext("{*}Text") or "") for each in comments).strip()


def board_in(room: Element) -> str:
    return _BOARDS.get(attribute(room, "MealsIncluded", "MealPlanCodes"), "")


def dates_in(room: Element) -> tuple[date | None, date | None]:
    """Of a window, the earliest stay; the whole window if no length is given."""
    start = attribute(room, "TimeSpan", "Start") or attribute(room, "StartDateWindow", "EarliestDate")
    end = attribute(room, "TimeSpan", "End") or attribute(room, "StartDateWindow", "LatestDate")
    arrival = day_of(start)
    if not arrival:
        return None, None
    nights = re.fullmatch(r"P([0-9]{1,3})N", attribute(room, "TimeSpan", "Duration"))
    departure = arrival + timedelta(int(nights[1])) if nights else day_of(end)
    return arrival, departure if departure and departure > arrival else None


def party_in(rooms: Sequence[Element]) -> tuple[int, tuple[int, ...]]:
    """The adults, and the children's ages."""
    adults = 0
    ages = []
    for room in rooms:
        for guests in room.iterfind(".//{*}GuestCount"):
            count = _small_number(guests.get("Count", ""))
            age = _small_number(guests.get("Age", ""))
            if age is None or age >= ADULT_AGE:
                adults += count or 0
            else:
                ages += [age] * (count or 1)
    return min(adults, 999), tuple(ages[:MAX_CHILDREN])


def _small_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,3}", text) else None


def clean(text: str) -> str:
    return typed_text(text, keeps_lines=True)


def line(item: Element, path: str) -> str:
    return clean(one_line(item.findtext(f".//{{*}}{path}") or ""))


def attribute(item: Element, path: str, name: str) -> str:
    element = item.find(f".//{{*}}{path}")
    return "" if element is None else one_line(element.get(name, ""))


def is_true(element: Element, name: str) -> bool:
    return element.get(name) in ("true", "1")


def day_of(text: str) -> date | None:
    moment = moment_of(text[:10])
    return moment.date() if moment else None


def moment_of(text: str) -> datetime | None:
    """It has a time zone only if the text gives one."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if FIRST_YEAR <= moment.year <= LAST_YEAR:
            return moment
    return None
