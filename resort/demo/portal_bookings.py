"""A few invented bookings from a simulated channel: paid to the portal, changed, cancelled and unmapped."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.pricing.rate_calendar import RateCalendar
from resort.workflows.portal_bookings import receive
from resort_channels.bookings.revision import BookedRoom, Booker, PortalService, Revision, RevisionStatus
from resort_channels.models import Channel, RateMapping
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.money import round_money

_PORTAL = "Simulated travel site"
_NIGHTS = 4
_DAYS_SEARCHED = 300
_COMMISSION = Decimal(15)
_USUAL_PRICE = Decimal(120)


def receive_portal_bookings(channel: Channel) -> None:
    """The channel needs a room type with a rate plan in its mapping."""
    hotel = Property.current()
    paid = _booking(1, "Femke", "Voorbeeld", "NL", _free_room(channel, hotel, 5), portal_collects=True)
    receive(channel, replace(paid, services=(PortalService(name="Parking", amount=Decimal(32)),)))

    longer = _free_room(channel, hotel, 12, _NIGHTS + 1)
    last_night = max(longer.nightly_prices)
    prices = {night: price for night, price in longer.nightly_prices.items() if night < last_night}
    changed = _booking(
        2, "Jonas", "Beispiel", "DE", replace(longer, departure=last_night, nightly_prices=prices)
    )
    receive(channel, changed)
    receive(
        channel, _later(changed, RevisionStatus.MODIFIED, rooms=(longer,), notes="We arrive at about 21:00.")
    )

    cancelled = _booking(3, "Chiara", "Esempio", "IT", _free_room(channel, hotel, 20))
    receive(channel, cancelled)
    receive(channel, _later(cancelled, RevisionStatus.CANCELLED))

    unmapped = replace(_free_room(channel, hotel, 30), room_code="ATTIC", plan_code="")
    receive(channel, _booking(4, "Camille", "Exemple", "FR", unmapped))


def _booking(
    number: int, first_name: str, surname: str, country: str, room: BookedRoom, **more: Any
) -> Revision:
    email = f"{surname.lower()}@example.com"
    return Revision(
        booking_id=f"demo-{number}",
        revision_id=f"demo-{number}-new",
        revised_at=timezone.now() - timedelta(days=1, hours=number),
        status=RevisionStatus.NEW,
        portal=_PORTAL,
        code=f"700000010{number}",
        booker=Booker(first_name=first_name, surname=surname, email=email, country=country),
        rooms=(room,),
        commission_percent=_COMMISSION,
        **more,
    )


def _later(first: Revision, status: RevisionStatus, **changes: Any) -> Revision:
    revision_id = f"{first.booking_id}-{status}"
    return replace(first, revision_id=revision_id, revised_at=timezone.now(), status=status, **changes)


def _free_room(channel: Channel, hotel: Property, days_ahead: int, length: int = _NIGHTS) -> BookedRoom:
    """The first from then on that oversells nothing."""
    catalogue = catalogue_of(hotel)
    first = hotel.business_date + timedelta(days_ahead)
    end = first + timedelta(_DAYS_SEARCHED + length)
    availability = Availability(hotel, first, end)
    rates = RateMapping.objects.filter(room__channel=channel).select_related("room")
    rate = max(rates, key=lambda rate: catalogue.sizes[rate.room.room_type_id])
    type_id = rate.room.room_type_id

    def nights_from(arrival: date) -> list[date]:
        return nights_between(arrival, arrival + timedelta(length))

    arrivals = nights_between(first, first + timedelta(_DAYS_SEARCHED))
    arrival = next(
        (day for day in arrivals if availability.fewest_free(type_id, nights_from(day)) > 0), first
    )
    calendar = RateCalendar(arrival, arrival + timedelta(length), hotel.currency)
    plan = catalogue.plans[rate.plan_id]
    adults = min(2, catalogue.types[type_id].max_adults)
    payers = adults if plan.per_person else 1
    prices = {
        night: round_money((calendar.rate(plan, type_id, night) or _USUAL_PRICE) * payers, hotel.currency)
        for night in nights_from(arrival)
    }
    return BookedRoom(
        room_code=rate.room.code,
        plan_code=rate.code,
        arrival=arrival,
        departure=arrival + timedelta(length),
        adults=adults,
        nightly_prices=prices,
    )
