"""Keeps requests in step with the books: which were booked by another route, and which are for full dates."""

import re
from collections import defaultdict
from datetime import date, timedelta
from itertools import starmap
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from inquiries.actions import won
from inquiries.guests import phone_key
from inquiries.models import Inquiry, Offer
from inquiries.offers.drafts import fewest_rooms
from inquiries.queue import to_score
from reservations import lock
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import Reservation, Stay
from reservations.sales.stay_checks import MAX_DAYS_AHEAD
from resort_core import audit
from resort_core.bulk_writes import batches
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.text import fold

_FOLLOWED_FOR = timedelta(days=90)
# Guests move their dates a little between asking and booking.
LEEWAY = timedelta(days=3)
_NIGHTS_CHECKED = 31


class Booked(NamedTuple):
    reservation: int
    on: date
    arrival: date
    departure: date
    name: str
    email: str
    phone: str


def match_reservations(hotel: Property) -> None:
    """A reservation wins the one request that it fits best, of those that its guest had made before it."""
    since = timezone.now() - _FOLLOWED_FOR
    stays = Stay.objects.filter(
        status__in=Stay.SOLD,
        reservation__booked_on__gte=since.date(),
        departure__gte=hotel.business_date,
        reservation__guest__isnull=False,
    )
    contact = (f"reservation__guest__{field}" for field in ("name", "email", "phone"))
    by_mark = defaultdict(list)
    for stay in starmap(
        Booked, stays.values_list("reservation", "reservation__booked_on", "arrival", "departure", *contact)
    ):
        for mark in _marks(stay.name, stay.email, stay.phone):
            by_mark[mark].append(stay)
    is_followed = Q(kind=Inquiry.Kind.REQUEST, received_at__gte=since) | Q(
        kind=Inquiry.Kind.BOOKING, lost_at=None
    )
    pairs = [
        (inquiry, stay)
        for inquiry in Inquiry.objects.filter(is_followed, booked_at=None).defer("message", "reasons")
        for kind, value in _marks(inquiry.guest, inquiry.email, inquiry.phone)
        for stay in by_mark.get((kind, value), ())
        # Namesakes have different addresses, and a name alone needs the dates too.
        if (kind != "name" or (inquiry.arrival and not (stay.email and inquiry.email)))
        and _is_about(inquiry, stay)
        and _is_later(stay, inquiry, hotel)
    ]
    for inquiry, stay in sorted(pairs, key=lambda pair: _misfit(*pair)):
        _win(inquiry, stay)


def mark_sold_out(hotel: Property) -> None:
    """Sold out is when no room type has enough rooms for the party on all its nights."""
    today = hotel.business_date
    types = catalogue_of(hotel).sellable_types
    asked = list(
        to_score(hotel)
        .filter(arrival__range=(today, today + timedelta(MAX_DAYS_AHEAD)), departure__gt=F("arrival"))
        .defer("message", "reasons")
    )
    if not asked:
        return
    availability = Availability(
        hotel, today, max(i.arrival or today for i in asked) + timedelta(_NIGHTS_CHECKED)
    )
    holding = set(
        Offer.objects.filter(quotation__outcome="")
        .exclude(option=None)
        .values_list("quotation__inquiry", flat=True)
    )
    changed: dict[bool, list[int]] = {True: [], False: []}
    for inquiry in asked:
        assert inquiry.arrival and inquiry.departure
        nights = nights_between(
            inquiry.arrival, min(inquiry.departure, inquiry.arrival + timedelta(_NIGHTS_CHECKED))
        )
        inquiry.adults = inquiry.adults or 1
        needs = {kind.pk: rooms for kind in types if (rooms := fewest_rooms(inquiry, kind))}
        is_full = inquiry.pk not in holding and not any(
            availability.fewest_free(pk, nights) >= needs.get(pk, 1)
            for pk in needs or [kind.pk for kind in types]
        )
        if is_full != inquiry.is_sold_out:
            changed[is_full].append(inquiry.pk)
    for is_full, ids in changed.items():
        for part in batches(ids, 900):
            Inquiry.objects.filter(pk__in=part).update(is_sold_out=is_full)


def _marks(name: str, email: str, phone: str) -> list[tuple[str, str]]:
    marks = {
        "email": email.lower(),
        "phone": phone_key(phone),
        "name": " ".join(_words(name)) if len(_words(name)) > 1 else "",
    }
    return [(kind, value) for kind, value in marks.items() if value]


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", fold(name)))


def _is_about(inquiry: Inquiry, stay: Booked) -> bool:
    if not inquiry.arrival:
        # Until somebody has read it, it may be about anything.
        return inquiry.answered_at is not None
    if (
        stay.arrival <= (inquiry.departure or inquiry.arrival) + LEEWAY
        and inquiry.arrival - LEEWAY <= stay.departure
    ):
        return True
    offered = Offer.objects.filter(quotation__inquiry=inquiry).values_list("rooms", flat=True)
    return any(rooms[0]["wish"]["arrival"] == stay.arrival.isoformat() for rooms in offered)


def _is_later(stay: Booked, inquiry: Inquiry, hotel: Property) -> bool:
    asked = inquiry.received_at.astimezone(hotel.zone) - timedelta(hours=hotel.cut_off.hour)
    if (days := (stay.on - asked.date()).days - hotel.days_off_calendar) != 0:
        return days > 0
    return all(entry.at >= inquiry.received_at for entry in audit.trail(Reservation(pk=stay.reservation)))


def _misfit(inquiry: Inquiry, stay: Booked) -> tuple[bool, int]:
    """Zero for the very same name and dates."""
    pairs = (inquiry.arrival, stay.arrival), (inquiry.departure, stay.departure)
    days = sum(abs((asked - booked).days) if asked else MAX_DAYS_AHEAD for asked, booked in pairs)
    return _words(inquiry.guest) != _words(stay.name), days


def _win(inquiry: Inquiry, stay: Booked) -> None:
    # One that staff have reopened is not won again by the same reservation.
    if inquiry.reservation_id == stay.reservation:
        return
    # The same request sent twice is won twice. An agent's other client, or a second stay, is not.
    is_twin = inquiry.kind == Inquiry.Kind.REQUEST and not any(_misfit(inquiry, stay))
    winners = Inquiry.objects.filter(reservation=stay.reservation).exclude(kind=Inquiry.Kind.STAY)
    if not is_twin and winners.exists():
        return
    with lock.locked_hotel():
        inquiry.refresh_from_db()
        if not inquiry.booked_at and inquiry.reservation_id != stay.reservation:
            reservation = Reservation.objects.get(pk=stay.reservation)
            won(inquiry, reservation)
            audit.record(inquiry, f"Booked as {reservation}", user=None)
