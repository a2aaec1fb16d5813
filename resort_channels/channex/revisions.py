"""Reads Channex's revision of a booking. Only what is named here is read, so no card gets any further."""

from collections.abc import Container
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from resort_channels.bookings.revision import (
    BookedRoom,
    Booker,
    PortalService,
    PortalTax,
    Revision,
    RevisionStatus,
)
from resort_core.card_numbers import typed_text
from resort_core.text import keyword

_PORTALS = {"bookingcom": "Booking.com", "aexpedia": "Expedia", "expedia": "Expedia", "airbnb": "Airbnb"}
_CITY_TAX_WORDS = ("citytax", "touris", "ortstaxe", "kurtaxe", "soggiorno")
_AMOUNTS = ("amount", "days", "taxes", "services", "ota_commission")
_Count = Annotated[int, msgspec.Meta(ge=0)]


class _Service(msgspec.Struct):
    total_price: Decimal = Decimal(0)
    name: str = ""
    type: str = ""


class _Tax(_Service):
    is_inclusive: bool = False


class _Occupancy(msgspec.Struct):
    adults: _Count = 0
    children: _Count = 0
    infants: _Count = 0
    ages: tuple[_Count, ...] = ()


class _Room(msgspec.Struct):
    checkin_date: date
    checkout_date: date
    room_type_id: str = ""
    rate_plan_id: str = ""
    ota_unique_id: str | int = ""
    is_cancelled: bool = False
    amount: Decimal | None = None
    days: dict[date, Decimal] = {}
    occupancy: _Occupancy = msgspec.field(default_factory=_Occupancy)
    taxes: list[_Tax] = []
    services: list[_Service] = []
    guests: list[Any] = []
    meta: Any = None


class _Terms(msgspec.Struct):
    property_id: str
    status: RevisionStatus
    rooms: list[_Room] = []
    services: list[_Service] = []
    currency: str = ""
    amount: Decimal | None = None
    ota_commission: Decimal | None = None


def attribute(entry: object, name: str) -> str:
    """Of an entry in one of Channex's lists. Empty if it is missing."""
    return _text(_part(entry, "attributes"), name)


def revision_in(entry: object, mapped_plans: Container[str] = ()) -> Revision:
    """It never fails. Of one that cannot be read, it keeps who has booked, where and under which number."""
    attributes = _part(entry, "attributes")
    heading = _heading(entry)
    try:
        return _with_terms(heading, _without(attributes), mapped_plans)
    except msgspec.ValidationError as error:
        heading = replace(heading, unreadable=typed_text(f"Look it up at Channex. The fault is: {error}."))
    # If only an amount is at fault, its rooms can still be taken.
    with suppress(msgspec.ValidationError):
        return _with_terms(heading, _without(attributes, _AMOUNTS), mapped_plans)
    return heading


def _with_terms(heading: Revision, attributes: object, mapped_plans: Container[str]) -> Revision:
    terms = msgspec.convert(attributes, _Terms, strict=False)
    is_cancelled = terms.status == RevisionStatus.CANCELLED
    rooms = [room for room in terms.rooms if is_cancelled or not room.is_cancelled]
    services = terms.services + [service for room in rooms for service in room.services]
    fees = [service.total_price for service in services if _is_cancellation_fee(service)]
    return replace(
        heading,
        rooms=tuple(_room(room, mapped_plans) for room in rooms),
        services=_services(terms.services),
        currency=terms.currency.upper(),
        total=terms.amount,
        commission=Decimal(0) if _is_payout(attributes, heading.portal) else terms.ota_commission,
        cancellation_fee=sum(fees, Decimal(0)) if is_cancelled and fees else None,
    )


def _heading(entry: object) -> Revision:
    """An entry is a revision, or else a booking that names its latest revision."""
    attributes = _part(entry, "attributes")
    own_id = _text(entry, "id") or sha256(msgspec.json.encode(entry)).hexdigest()
    portal = _text(attributes, "ota_name")
    portal = _PORTALS.get(keyword(portal), portal)
    statuses = {status.value: status for status in RevisionStatus}
    return Revision(
        booking_id=_text(attributes, "booking_id") or own_id,
        revision_id=_text(attributes, "revision_id") or own_id,
        revised_at=_moment(_text(attributes, "inserted_at")),
        status=statuses.get(_text(attributes, "status"), RevisionStatus.MODIFIED),
        portal=portal,
        code=_text(attributes, "ota_reservation_code"),
        booker=_booker(_part(attributes, "customer")),
        portal_collects=_portal_collects(attributes, portal),
        notes=_notes(attributes),
    )


def _moment(text: str) -> datetime | None:
    """Channex names no zone."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _portal_collects(attributes: object, portal: str) -> bool:
    """Where it is not said: Airbnb always does, and so does a portal that hands over a virtual card."""
    collector = _text(attributes, "payment_collect")
    if collector:
        return collector == "ota"
    return portal == "Airbnb" or _part(_part(attributes, "guarantee"), "is_virtual") is True


def _is_payout(attributes: object, portal: str) -> bool:
    """Airbnb's fee is off its amounts already, unless its connection at Channex is set otherwise."""
    return portal == "Airbnb" and _text(_part(attributes, "meta"), "amount_type") != "Total Paid Amount"


def _booker(customer: object) -> Booker:
    def detail(name: str) -> str:
        # Booking.com puts a full stop where it has nothing.
        text = typed_text(_text(customer, name))
        return text if keyword(text) else ""

    country = detail("country").upper()
    language = detail("language").lower().replace("_", "-").partition("-")[0]
    return Booker(
        first_name=detail("name"),
        surname=detail("surname"),
        email=detail("mail"),
        phone=detail("phone"),
        street=detail("address"),
        postcode=detail("zip"),
        city=detail("city"),
        country=country if len(country) == 2 else "",
        language=language if len(language) == 2 else "",
    )


def _notes(attributes: object) -> str:
    company = _part(_part(attributes, "customer"), "company")
    named = {
        "Arrival time": _text(attributes, "arrival_hour"),
        "Company": f"{_text(company, 'title')} {_text(company, 'number')}".strip(),
    }
    lines = [_text(attributes, "notes"), *(f"{name}: {text}" for name, text in named.items() if text)]
    return typed_text("\n".join(lines), keeps_lines=True)


def _room(room: _Room, mapped_plans: Container[str]) -> BookedRoom:
    party = room.occupancy
    # The ages are the children's. Any beyond them are the infants'.
    infants_with_age = max(len(party.ages) - party.children, 0)
    # A booking may name one occupancy of a plan, or a plan that Channex derives from it.
    parent = "" if room.rate_plan_id in mapped_plans else _text(room.meta, "parent_rate_plan_id")
    guest = next(iter(room.guests), None)
    return BookedRoom(
        key=str(room.ota_unique_id),
        room_code=room.room_type_id,
        plan_code=parent or room.rate_plan_id,
        arrival=room.checkin_date,
        departure=room.checkout_date,
        adults=party.adults,
        child_ages=party.ages,
        children_without_age=max(party.children - len(party.ages), 0),
        infants_without_age=max(party.infants - infants_with_age, 0),
        nightly_prices=dict(sorted(room.days.items())),
        total=room.amount,
        taxes=tuple(map(_tax, room.taxes)),
        services=_services(room.services),
        guest_name=typed_text(f"{_text(guest, 'name')} {_text(guest, 'surname')}"),
    )


def _tax(tax: _Tax) -> PortalTax:
    words = keyword(tax.type + tax.name)
    return PortalTax(
        name=typed_text(tax.name or tax.type),
        amount=tax.total_price,
        is_included=tax.is_inclusive,
        is_city_tax=any(word in words for word in _CITY_TAX_WORDS),
    )


def _services(services: list[_Service]) -> tuple[PortalService, ...]:
    return tuple(
        PortalService(name=typed_text(each.name or each.type), amount=each.total_price) for each in services
    )


def _is_cancellation_fee(service: _Service) -> bool:
    return "cancellationfee" in (keyword(service.type), keyword(service.name))


def _without(value: Any, names: Container[str] = ()) -> Any:
    """Also without blanks: what is not known is missing, null or an empty text, by the portal."""
    if isinstance(value, dict):
        kept = [name for name, part in value.items() if name not in names and part not in (None, "")]
        return {name: _without(value[name], names) for name in kept}
    if isinstance(value, list):
        return [_without(part, names) for part in value if part is not None]
    return value


def _part(whole: object, name: str) -> object:
    return whole.get(name) if isinstance(whole, dict) else None


def _text(whole: object, name: str) -> str:
    value = _part(whole, name)
    return str(value) if isinstance(value, str | int) else ""
