"""The OTA messages of AlpineBits GuestRequests: reading theirs, and writing ours."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from lxml import etree
from lxml.builder import ElementMaker

from reservations.child_ages import ADULT_AGE, MAX_CHILDREN, format_ages
from resort_core.card_numbers import without_card_numbers
from resort_core.countries import country_names, language_names
from resort_core.refusals import Refusal
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.text import one_line, plural, printable

NAMESPACE = "http://www.opentravel.org/OTA/2003/05"
VERSIONS = ("2024-10", "2022-10", "2020-10", "2018-10")
MAX_BYTES = 10_000_000
# Before this version, the answer to a push can hold no errors.
_FIRST_WITH_ERRORS = "2022-10"
PING = "OTA_Ping:Handshaking"
READ = "OTA_Read:GuestRequests"
REPORT = "OTA_NotifReport:GuestRequests"
PUSH = "OTA_HotelResNotif:GuestRequests"
CAN_READ = "action_OTA_Read"
CAN_PUSH = "action_OTA_HotelResNotif_GuestRequests"
_BOARDS = {"1": "AI", "3": "BB", "10": "FB", "12": "HB", "14": "RO"}
_CARD = re.compile(r"<(?:\w+:)?PaymentCard\b.*?(?:</(?:\w+:)?PaymentCard>|\Z)", re.DOTALL)
_E = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})

Element = etree._Element


class Receipt(NamedTuple):
    """For one item. With a `refusal` it is declined; otherwise acknowledged."""

    id: str
    is_cancellation: bool = False
    refusal: str = ""


@dataclass
class GuestRequest:
    id: str
    status: str
    hotel_code: str
    has_stay: bool
    # All that it says, as lines for a person to read.
    text: str
    # What the guest wrote.
    comment: str
    # For each separate stay, the values for an inquiry as far as they are given. There is at least one.
    stays: list[dict[str, Any]]
    is_flexible: bool


def parse(data: bytes, *roots: str) -> Element:
    """Card details are gone from what this returns. Entities are not expanded, and nothing is fetched."""
    try:
        root = etree.fromstring(
            data.lstrip(),
            etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True),
        )
    except etree.XMLSyntaxError as error:
        raise Refusal(f"The message is no well-formed XML, from line {error.lineno}.") from None
    if etree.QName(root).localname not in roots:
        raise Refusal(f"The message is no {roots[0]}.")
    etree.strip_elements(root, "{*}PaymentCard", etree.Entity, with_tail=False)
    return root


def readable(data: bytes) -> str:
    """What cannot be parsed, as text without card details."""
    return _clean(_CARD.sub("", data.decode(errors="replace")))


def errors_in(root: Element) -> str:
    return "; ".join(
        one_line(error.text or "") or f"Error {error.get('Code')}"
        for error in root.iterfind("{*}Errors/{*}Error")
    )


def guest_requests(root: Element) -> list[GuestRequest]:
    return [_request(item) for item in root.iterfind("*/{*}HotelReservation")]


def _request(item: Element) -> GuestRequest:
    name = " ".join(
        filter(None, (_text(item, "Customer//{*}GivenName"), _text(item, "Customer//{*}Surname")))
    )
    country = _attribute(item, "Customer//{*}CountryName", "Code").upper()
    language = _attribute(item, "Customer", "Language").lower()
    comments = (
        comment for comment in item.iterfind(".//{*}Comment") if comment.get("Name") == "customer comment"
    )
    comment = "\n".join(_clean(comment.findtext("{*}Text") or "") for comment in comments).strip()
    person = {
        "guest": name[:200],
        "email": _text(item, "Customer/{*}Email")[:254],
        "phone": _clean(_attribute(item, "Customer/{*}Telephone", "PhoneNumber"))[:50],
        "country": country if country in country_names() else "",
        "language": language if language in language_names() else "",
    }
    stays = [person | stay for stay in _stays(item.findall(".//{*}RoomStay"), comment)]
    return GuestRequest(
        id=_attribute(item, "UniqueID", "ID"),
        status=item.get("ResStatus", ""),
        hotel_code=_attribute(item, "BasicPropertyInfo", "HotelCode"),
        has_stay=item.get("RoomStayReservation") not in ("false", "0"),
        text=_clean("\n".join(_outline(item))),
        comment=comment,
        stays=[{name: value for name, value in stay.items() if value} for stay in stays],
        is_flexible=item.find(".//{*}StartDateWindow") is not None,
    )


def _stays(rooms: Sequence[Element], comment: str) -> list[dict[str, Any]]:
    """Rooms of one group and the same nights are one stay. Dates without guests are an alternative."""
    occupied = [room for room in rooms if room.find(".//{*}GuestCount") is not None] or list(rooms[:1])
    other_dates = [_dates(room) for room in rooms if room not in occupied]
    alternatives = [
        f"Other dates: {dates['arrival']} to {dates['departure'] or '?'}"
        for dates in other_dates
        if dates["arrival"]
    ]
    groups = defaultdict(list)
    for room in occupied:
        groups[room.get("RoomStayGroupID"), *_dates(room).values()].append(room)
    stays = []
    for place, group in enumerate(groups.values(), start=1):
        notes = [f"Stay {place} of {len(groups)} in one message"] if len(groups) > 1 else []
        if len(group) > 1:
            notes += [f"Room {number}: {_party_in_words(room)}" for number, room in enumerate(group, start=1)]
        message = "\n".join([comment, *notes, *alternatives]).strip()
        board = _BOARDS.get(_attribute(group[0], "MealsIncluded", "MealPlanCodes"), "")
        stays.append(_dates(group[0]) | _party(group) | {"board": board, "message": message})
    return stays or [{"message": comment}]


def _party_in_words(room: Element) -> str:
    party = _party([room])
    children = f", children aged {format_ages(party['children_ages'])}" if party["children_ages"] else ""
    return plural(party["adults"], "adult") + children


def _dates(room: Element) -> dict[str, date | None]:
    """Of a window, the earliest stay; the whole window if no length is given."""
    arrival = _day(
        _attribute(room, "TimeSpan", "Start") or _attribute(room, "StartDateWindow", "EarliestDate")
    )
    departure = _day(_attribute(room, "TimeSpan", "End") or _attribute(room, "StartDateWindow", "LatestDate"))
    if arrival and (nights := re.fullmatch(r"P([0-9]{1,3})N", _attribute(room, "TimeSpan", "Duration"))):
        departure = arrival + timedelta(int(nights[1]))
    return {
        "arrival": arrival,
        "departure": departure if arrival and departure and departure > arrival else None,
    }


def _party(rooms: Sequence[Element]) -> dict[str, Any]:
    adults = 0
    ages = []
    for room in rooms:
        for guests in room.iterfind(".//{*}GuestCount"):
            count, age = (
                int(text) if re.fullmatch(r"[0-9]{1,3}", text := guests.get(name, "")) else None
                for name in ("Count", "Age")
            )
            if age is None or age >= ADULT_AGE:
                adults += count or 0
            else:
                ages += [age] * (count or 1)
    return {"adults": min(adults, 999), "children_ages": ages[:MAX_CHILDREN]}


def _outline(item: Element) -> list[str]:
    lines = []
    for element in item.iter("*"):
        values = [one_line(element.text or ""), *(f"{name!s} {value!s}" for name, value in element.items())]
        if said := ", ".join(filter(None, values)):
            lines.append(f"{etree.QName(element).localname}: {said}")
    return lines


def _clean(text: str) -> str:
    return without_card_numbers(printable(text))


def _text(item: Element, path: str) -> str:
    return _clean(one_line(item.findtext(f".//{{*}}{path}") or ""))


def _attribute(item: Element, path: str, name: str) -> str:
    element = item.find(f".//{{*}}{path}")
    return "" if element is None else one_line(element.get(name, ""))


def _day(text: str) -> date | None:
    with suppress(ValueError):
        if FIRST_YEAR <= (day := date.fromisoformat(text[:10])).year <= LAST_YEAR:
            return day
    return None


def ping() -> bytes:
    offered = [
        {"version": version, "actions": [{"action": "action_OTA_Ping"}, {"action": CAN_READ}]}
        for version in VERSIONS
    ]
    return _xml(_E.OTA_PingRQ(_E.EchoData(json.dumps({"versions": offered})), Version="8.000"))


def ping_answer(root: Element) -> bytes:
    echo = root.findtext("{*}EchoData") or "{}"
    ours = ("action_OTA_Ping", CAN_PUSH)
    common = [
        {"version": version, "actions": [{"action": action} for action in ours if action in actions]}
        for version, actions in _abilities(echo).items()
    ]
    agreed = _E.Warning(json.dumps({"versions": common}), Type="11", Status="ALPINEBITS_HANDSHAKE")
    return _xml(_E.OTA_PingRS(_E.Success(), _E.Warnings(agreed), _E.EchoData(echo), Version="8.000"))


def agreed_version(root: Element) -> str:
    """The newest in which the portal hands over requests. Empty if there is none."""
    said = next((w.text for w in root.iterfind("{*}Warnings/{*}Warning") if w.get("Type") == "11"), "")
    versions = (version for version, actions in _abilities(said or "").items() if CAN_READ in actions)
    return max(versions, default="")


def _abilities(text: str) -> dict[str, list[str]]:
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        versions = (entry for entry in json.loads(text)["versions"] if entry["version"] in VERSIONS)
        return {
            entry["version"]: [action["action"] for action in entry.get("actions", ())] for entry in versions
        }
    return {}


def read_request(hotel_code: str) -> bytes:
    return _xml(_E.OTA_ReadRQ(_E.ReadRequests(_E.HotelReadRequest(HotelCode=hotel_code)), Version="1.001"))


def report(receipts: Sequence[Receipt]) -> bytes:
    details = [_E.NotifDetails(_E.HotelNotifReport(taken)) for taken in _acknowledged(receipts)]
    return _xml(_E.OTA_NotifReportRQ(_E.Success(), *_refused(receipts), *details, Version="1.000"))


def push_answer(receipts: Sequence[Receipt], version: str) -> bytes:
    if all(receipt.refusal for receipt in receipts):
        # The schema allows no success without something acknowledged.
        cause = receipts[0].refusal if receipts else "There is no item with a UniqueID"
        if version < _FIRST_WITH_ERRORS:
            raise Refusal(cause)
        return _xml(
            _E.OTA_HotelResNotifRS(_E.Errors(_E.Error(cause, Type="13", Code="450")), Version="1.000")
        )
    return _xml(
        _E.OTA_HotelResNotifRS(_E.Success(), *_refused(receipts), *_acknowledged(receipts), Version="1.000")
    )


def _acknowledged(receipts: Sequence[Receipt]) -> list[Element]:
    ids = (_E.UniqueID(Type="15" if r.is_cancellation else "14", ID=r.id) for r in receipts if not r.refusal)
    items = [_E.HotelReservation(unique) for unique in ids]
    return [_E.HotelReservations(*items)] if items else []


def _refused(receipts: Sequence[Receipt]) -> list[Element]:
    warnings = [_E.Warning(r.refusal, Type="3", Code="450", RecordID=r.id) for r in receipts if r.refusal]
    return [_E.Warnings(*warnings)] if warnings else []


def _xml(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")
