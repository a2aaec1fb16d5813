"""Reading the requests, bookings and cancellations in a portal's message."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from lxml import etree

from reservations.child_ages import ADULT_AGE, MAX_CHILDREN, format_ages
from resort_channels.alpinebits.protocol import Element
from resort_core.card_numbers import typed_text
from resort_core.countries import country_names, language_names
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.text import one_line, plural

_BOARDS = {"1": "AI", "3": "BB", "10": "FB", "12": "HB", "14": "RO"}


class Status(StrEnum):
    REQUESTED = "Requested"
    RESERVED = "Reserved"
    MODIFIED = "Modify"
    CANCELLED = "Cancelled"
    UNKNOWN = "Unknown"

    @classmethod
    def _missing_(cls, value: object) -> "Status":
        return cls.UNKNOWN


@dataclass(frozen=True)
class Customer:
    name: str
    email: str
    phone: str
    country: str
    language: str


@dataclass(frozen=True)
class RequestedStay:
    """What the message does not give is empty."""

    # The guest's comment, and whatever about the rooms has no field here.
    message: str
    arrival: date | None = None
    departure: date | None = None
    adults: int = 0
    child_ages: tuple[int, ...] = ()
    board: str = ""


@dataclass(frozen=True)
class GuestRequest:
    id: str
    status: Status
    hotel_code: str
    has_stay: bool
    # All that it says, as lines for a person to read.
    text: str
    # What the guest wrote.
    comment: str
    customer: Customer
    # There is at least one, even if nothing is known of it.
    stays: list[RequestedStay]
    is_flexible: bool


def guest_requests_in(root: Element) -> list[GuestRequest]:
    return [_request(item) for item in root.iterfind("*/{*}HotelReservation")]


def _request(item: Element) -> GuestRequest:
    comments = item.iterfind(".//{*}Comment[@Name='customer comment']")
    comment = "\n".join(_clean(each.findtext("{*}Text") or "") for each in comments).strip()
    return GuestRequest(
        id=_attribute(item, "UniqueID", "ID"),
        status=Status(item.get("ResStatus", "")),
        hotel_code=_attribute(item, "BasicPropertyInfo", "HotelCode"),
        has_stay=item.get("RoomStayReservation") not in ("false", "0"),
        text=_clean("\n".join(_outline(item))),
        comment=comment,
        customer=_customer(item),
        stays=_stays(item.findall(".//{*}RoomStay"), comment),
        is_flexible=item.find(".//{*}StartDateWindow") is not None,
    )


def _customer(item: Element) -> Customer:
    names = [_text(item, "Customer//{*}GivenName"), _text(item, "Customer//{*}Surname")]
    country = _attribute(item, "Customer//{*}CountryName", "Code").upper()
    language = _attribute(item, "Customer", "Language").lower()
    return Customer(
        name=" ".join(filter(None, names))[:200],
        email=_text(item, "Customer/{*}Email")[:254],
        phone=_clean(_attribute(item, "Customer/{*}Telephone", "PhoneNumber"))[:50],
        country=country if country in country_names() else "",
        language=language if language in language_names() else "",
    )


def _stays(rooms: Sequence[Element], comment: str) -> list[RequestedStay]:
    """Rooms of one group and the same nights are one stay. Dates without guests are an alternative."""
    occupied = [room for room in rooms if room.find(".//{*}GuestCount") is not None] or list(rooms[:1])
    other_dates = [_dates(room) for room in rooms if room not in occupied]
    alternatives = [
        f"Other dates: {arrival} to {departure or '?'}" for arrival, departure in other_dates if arrival
    ]
    groups = defaultdict(list)
    for room in occupied:
        groups[room.get("RoomStayGroupID"), _dates(room)].append(room)
    stays = []
    for place, group in enumerate(groups.values(), start=1):
        notes = [f"Stay {place} of {len(groups)} in one message"] if len(groups) > 1 else []
        if len(group) > 1:
            notes += [f"Room {number}: {_party_in_words(room)}" for number, room in enumerate(group, start=1)]
        message = "\n".join([comment, *notes, *alternatives]).strip()
        arrival, departure = _dates(group[0])
        adults, child_ages = _party(group)
        board = _BOARDS.get(_attribute(group[0], "MealsIncluded", "MealPlanCodes"), "")
        stays.append(RequestedStay(message, arrival, departure, adults, child_ages, board))
    return stays or [RequestedStay(comment)]


def _party_in_words(room: Element) -> str:
    adults, child_ages = _party([room])
    children = f", children aged {format_ages(child_ages)}" if child_ages else ""
    return plural(adults, "adult") + children


def _dates(room: Element) -> tuple[date | None, date | None]:
    """Of a window, the earliest stay; the whole window if no length is given."""
    start = _attribute(room, "TimeSpan", "Start") or _attribute(room, "StartDateWindow", "EarliestDate")
    end = _attribute(room, "TimeSpan", "End") or _attribute(room, "StartDateWindow", "LatestDate")
    arrival = _day(start)
    if not arrival:
        return None, None
    nights = re.fullmatch(r"P([0-9]{1,3})N", _attribute(room, "TimeSpan", "Duration"))
    departure = arrival + timedelta(int(nights[1])) if nights else _day(end)
    return arrival, departure if departure and departure > arrival else None


def _party(rooms: Sequence[Element]) -> tuple[int, tuple[int, ...]]:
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


def _outline(item: Element) -> list[str]:
    lines = []
    for element in item.iter("*"):
        values = [one_line(element.text or ""), *(f"{name!s} {value!s}" for name, value in element.items())]
        said = ", ".join(filter(None, values))
        if said:
            lines.append(f"{etree.QName(element).localname}: {said}")
    return lines


def _clean(text: str) -> str:
    return typed_text(text, keeps_lines=True)


def _text(item: Element, path: str) -> str:
    return _clean(one_line(item.findtext(f".//{{*}}{path}") or ""))


def _attribute(item: Element, path: str, name: str) -> str:
    element = item.find(f".//{{*}}{path}")
    return "" if element is None else one_line(element.get(name, ""))


def _day(text: str) -> date | None:
    with suppress(ValueError):
        day = date.fromisoformat(text[:10])
        if FIRST_YEAR <= day.year <= LAST_YEAR:
            return day
    return None
