"""Shorthand for portals' bookings. Numbers stand for days from today."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

from billing.bill import Bill
from reservations.models import RoomType
from resort.workflows.portal_bookings import receive
from resort_channels.bookings.revision import BookedRoom, Booker, PortalTax, Revision, RevisionStatus
from resort_channels.models import Channel
from resort_core.models import Property
from tests.support.desk import standard_plan
from tests.support.files import day

ADA = Booker(first_name="Ada", surname="Example", email="ada@example.com", country="DE", language="de")
NUMBER = "4000000001"


def mapped_channel(name="Channel manager"):
    """Each room type under its code in small letters, with the standard plan as “std”."""
    channel = Channel.objects.create(name=name, protocol="channex", hotel_code="1")
    for kind in RoomType.objects.all():
        mapping = channel.room_mappings.create(room_type=kind, code=kind.code.lower())
        mapping.rates.create(plan=standard_plan(), code="std")
    return channel


def sold(arrival=3, prices=(110, 121), kind="dbl", **more):
    by_night = {day(arrival + place): Decimal(price) for place, price in enumerate(prices)}
    dates = {"arrival": day(arrival), "departure": day(arrival + len(prices))}
    values = {"room_code": kind, "plan_code": "std", "adults": 2, "nightly_prices": by_night}
    return BookedRoom(**values | dates | more)


def city_tax(amount, *, is_included=False):
    return (PortalTax(name="City tax", amount=Decimal(amount), is_included=is_included, is_city_tax=True),)


def revision(*rooms, step=0, status=None, number=NUMBER, **more):
    """A higher `step` is later."""
    values = {
        "booking_id": f"booking-{number}",
        "revision_id": f"revision-{number}-{step}",
        "revised_at": datetime(2025, 6, 1, tzinfo=UTC) + timedelta(minutes=step),
        "status": RevisionStatus(status or ("modified" if step else "new")),
        "portal": "Booking.com",
        "code": number,
        "booker": ADA,
        "rooms": rooms,
        "currency": "EUR",
    }
    return Revision(**values | more)


def bare_cancellation(step=9, **more):
    return revision(step=step, status="cancelled", portal="", code="", booker=Booker(), currency="", **more)


def send(channel, *rooms, **more):
    return receive(channel, revision(*rooms, **more))


def stays_of(booking):
    return [link.stay for link in booking.rooms.filter(is_dropped=False)]


def only_stay(booking):
    [stay] = stays_of(booking)
    return stay


def remarks_of(booking):
    """The unseen ones by their code."""
    return {remark.data["code"]: str(remark) for remark in booking.remarks.filter(is_seen=False)}


def owed(booking):
    """What each payer will have to pay in the end."""
    bill = Bill(booking.reservation, Property.current())
    if not bill.folios:
        return {booking.reservation.title: bill.final_balance}
    return {statement.folio.payer_name: statement.final_balance for statement in bill.folios}
