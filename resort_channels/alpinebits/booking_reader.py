"""Reading a portal's booking: its rooms, prices, services and commission."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from resort_channels.alpinebits import item_values as values
from resort_channels.alpinebits.protocol import Element
from resort_channels.bookings.revision import BookedRoom, PortalService, PortalTax, Revision, RevisionStatus
from resort_core.text import one_line

_MOST_ROOMS = 100
_MOST_NIGHTS = 366
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{0,9})?")
_NUMBER_ATTRIBUTES = ("AmountAfterTax", "Amount", "Percent")


def booking_in(item: Element) -> Revision:
    """`revision_order` gives it its ids and its status.

    The standard has no way to say that the portal has collected the price, so the hotel does.
    """
    stays = item.findall("{*}RoomStays/{*}RoomStay")
    currencies = sorted({each.get("CurrencyCode", "") for each in item.iterfind(".//*[@CurrencyCode]")})
    unreadable = next(_faults(item, stays, currencies), "")
    stays = stays[:_MOST_ROOMS]
    services = _services_by_room(item, stays)
    rooms = [_room(stay, services[place]) for place, stay in enumerate(stays)]
    commission, percent = _commission(stays, rooms)
    return Revision(
        booking_id="",
        revision_id="",
        revised_at=None,
        status=RevisionStatus.NEW,
        code=values.attribute(item, "UniqueID", "ID"),
        booker=values.customer_in(item),
        rooms=tuple(rooms),
        currency=currencies[0] if currencies else "",
        commission=commission,
        commission_percent=percent,
        notes="\n".join(filter(None, _notes(item))),
        unreadable=unreadable,
    )


def _faults(item: Element, stays: Sequence[Element], currencies: Sequence[str]) -> Iterator[str]:
    if item.get("ResStatus") == "Cancelled":
        # It holds whatever else it says.
        return
    if not stays:
        yield "It names no room."
    if len(stays) > _MOST_ROOMS:
        yield f"It has more than {_MOST_ROOMS} rooms."
    if item.find(".//{*}StartDateWindow") is not None:
        yield "It has no fixed dates."
    if len(currencies) > 1:
        yield "It has prices in more than one currency."
    for element in item.iter("*"):
        for name in _NUMBER_ATTRIBUTES:
            text = element.get(name)
            if text is not None and _number(text) is None:
                yield f"“{text[:30]}” is no amount."


def _services_by_room(item: Element, stays: Sequence[Element]) -> list[list[Element]]:
    """A service counts once: with the first room that points at it, or else with the first of all."""
    places: dict[str | None, int] = {}
    for place, stay in enumerate(stays):
        for pointer in stay.iterfind("{*}ServiceRPHs/{*}ServiceRPH[@RPH]"):
            places.setdefault(pointer.get("RPH"), place)
    by_room: list[list[Element]] = [[] for _ in stays]
    if stays:
        for service in item.iterfind("{*}Services/{*}Service"):
            by_room[places.get(service.get("ServiceRPH"), 0)].append(service)
    return by_room


def _room(stay: Element, services: Sequence[Element]) -> BookedRoom:
    is_flexible = stay.find(".//{*}StartDateWindow") is not None
    arrival, departure = (None, None) if is_flexible else values.dates_in(stay)
    adults, child_ages = values.party_in([stay])
    taxes = []
    extras = []
    for service in services:
        amount = _total(service) or Decimal(0)
        is_included = values.is_true(service, "Inclusive")
        if service.get("ServiceCategoryCode") == "TOURISTTAX":
            name = _service_name(service)
            taxes.append(PortalTax(name=name, amount=amount, is_included=is_included, is_city_tax=True))
        elif amount and not is_included:
            extras.append(PortalService(name=_service_name(service), amount=amount))
    on_top = [extra.amount for extra in extras] + [tax.amount for tax in taxes if not tax.is_included]
    prices = _nightly_prices(stay, arrival, departure)
    total = _total(stay)
    if prices and total in (None, sum(prices.values()) + sum(on_top)):
        total = sum(prices.values(), Decimal(0))
    return BookedRoom(
        room_code=_code(stay, "RoomType", "RoomTypeCode"),
        plan_code=_code(stay, "RatePlan", "RatePlanCode"),
        arrival=arrival,
        departure=departure,
        adults=adults,
        child_ages=child_ages,
        board=values.board_in(stay),
        # The total is what the guest was shown, so it stands where the nights do not add up to it.
        nightly_prices=prices if total == sum(prices.values()) else {},
        total=total,
        taxes=tuple(taxes),
        services=tuple(extras),
    )


def _code(stay: Element, path: str, name: str) -> str:
    return values.attribute(stay, path, name) or values.attribute(stay, "RoomRate", name)


def _nightly_prices(stay: Element, arrival: date | None, departure: date | None) -> dict[date, Decimal]:
    """Empty unless every night has one."""
    if not (arrival and departure) or (departure - arrival).days > _MOST_NIGHTS:
        return {}
    nights = [arrival + timedelta(offset) for offset in range((departure - arrival).days)]
    prices: dict[date, Decimal] = {}
    for rate in stay.findall(".//{*}Rate")[:_MOST_NIGHTS]:
        first = values.day_of(rate.get("EffectiveDate", ""))
        amount = _number(values.attribute(rate, "Base", "AmountAfterTax"))
        if first is None or amount is None or rate.get("UnitMultiplier", "1") != "1":
            return {}
        last = values.day_of(rate.get("ExpireDate", "")) or first
        if last > first and values.is_true(rate, "ExpireDateExclusiveInd"):
            last -= timedelta(1)
        prices |= {night: amount for night in nights if first <= night <= last}
    return prices if len(prices) == len(nights) else {}


def _commission(
    stays: Sequence[Element], rooms: Sequence[BookedRoom]
) -> tuple[Decimal | None, Decimal | None]:
    """An amount or a percentage. The portal gives either for each room."""
    amounts = [_number(values.attribute(stay, "CommissionPayableAmount", "Amount")) for stay in stays]
    percents = [_number(values.attribute(stay, "Commission", "Percent")) for stay in stays]
    if all(amount is None for amount in amounts) and len(set(percents)) <= 1:
        return None, next(iter(percents), None)
    total = Decimal(0)
    for room, amount, percent in zip(rooms, amounts, percents, strict=True):
        total += (room.total or Decimal(0)) * (percent or 0) / 100 if amount is None else amount
    return total, None


def _notes(item: Element) -> Iterator[str]:
    yield values.comment_in(item, "customer comment")
    yield values.comment_in(item, "additional info")
    for wish in item.iterfind(".//{*}SpecialRequest"):
        yield f"Wish: {values.line(wish, 'Text') or wish.get('RequestCode', '')}"
    listed = item.iterfind(".//{*}Comment[@Name='included services']/{*}ListItem")
    included = [one_line(each.text or "") for each in listed]
    for service in item.iterfind("{*}Services/{*}Service"):
        if values.is_true(service, "Inclusive"):
            included.append(_service_name(service))
        elif not _total(service):
            yield f"Booked without a price: {_service_name(service)}"
    if included:
        yield f"Included: {', '.join(included)}"
    # It does not say for certain whether the money has moved, or to whom.
    for deposit in item.iterfind(".//{*}GuaranteePayment/{*}AmountPercent[@Amount]"):
        yield f"The portal names a deposit of {deposit.get('Amount')}. Check whether it has reached you."
    if terms := values.line(item, "PenaltyDescription/{*}Text"):
        yield f"Cancellation terms: {terms}"


def _service_name(service: Element) -> str:
    name = values.line(service, "ServiceDescription/{*}Text") or service.get("ServiceInventoryCode")
    return name or service.get("ServiceCategoryCode", "Service").capitalize()


def _total(element: Element) -> Decimal | None:
    return _number(values.attribute(element, "Total", "AmountAfterTax"))


def _number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text.strip()) else None
