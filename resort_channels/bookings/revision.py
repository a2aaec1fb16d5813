"""One state of a portal's booking, as an adapter reads it. It has no place for card data."""

from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

import msgspec


class RevisionStatus(StrEnum):
    NEW = "new"
    MODIFIED = "modified"
    CANCELLED = "cancelled"


class Booker(msgspec.Struct, frozen=True, kw_only=True):
    first_name: str = ""
    surname: str = ""
    email: str = ""
    phone: str = ""
    street: str = ""
    postcode: str = ""
    city: str = ""
    # Two capital letters, and two small ones.
    country: str = ""
    language: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.surname}".strip()[:200]


class PortalTax(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    amount: Decimal
    # In the nightly prices; otherwise it comes on top.
    is_included: bool
    is_city_tax: bool = False


class PortalService(msgspec.Struct, frozen=True, kw_only=True):
    """Anything else that the portal has sold, such as parking."""

    name: str
    amount: Decimal


class BookedRoom(msgspec.Struct, frozen=True, kw_only=True):
    # The portal's id for this room, if it stays the same from one revision to the next.
    key: str = ""
    # The codes of the mapping. Empty where the portal names none.
    room_code: str = ""
    plan_code: str = ""
    arrival: date | None = None
    departure: date | None = None
    adults: int = 0
    child_ages: tuple[int, ...] = ()
    children_without_age: int = 0
    infants_without_age: int = 0
    # Such as "HB", where the portal says so. Otherwise the mapping decides.
    board: str = ""
    # Lodging and board. A portal gives each night's price, or only the total, or neither.
    nightly_prices: dict[date, Decimal] = {}
    total: Decimal | None = None
    taxes: tuple[PortalTax, ...] = ()
    services: tuple[PortalService, ...] = ()
    guest_name: str = ""


class Revision(msgspec.Struct, frozen=True, kw_only=True):
    """The whole booking. Only a cancellation may come with nothing but its ids."""

    # The same in every revision of one booking, and different in every revision.
    booking_id: str
    revision_id: str
    # By the portal's clock, with a time zone. None if it does not say, and then the order of arrival counts.
    revised_at: datetime | None
    status: RevisionStatus
    # Where the guest booked, such as "Booking.com", and the number that they got there.
    portal: str = ""
    code: str = ""
    booker: Booker = Booker()
    rooms: tuple[BookedRoom, ...] = ()
    services: tuple[PortalService, ...] = ()
    currency: str = ""
    # Of everything, as the portal states it.
    total: Decimal | None = None
    commission: Decimal | None = None
    commission_percent: Decimal | None = None
    # The guest has paid the portal, which pays the hotel.
    portal_collects: bool = False
    cancellation_fee: Decimal | None = None
    notes: str = ""
    # What could not be read, for a person to look at. Any rooms with dates are sound, but no amount is.
    unreadable: str = ""
