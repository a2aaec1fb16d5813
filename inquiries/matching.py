"""Keeps requests in step with the books: which were booked by another route, and which are for full dates."""

import re
from collections import defaultdict
from datetime import date, timedelta

from django.db.models import F
from django.utils import timezone

from inquiries.handling import won
from inquiries.models import Inquiry, Offer
from inquiries.offers.drafting import fewest_rooms
from inquiries.queue import open_inquiries
from reservations import locking
from reservations.availability import Availability
from reservations.catalogue import catalogue_of
from reservations.models import Reservation, Stay
from reservations.selling.checks import MAX_DAYS_AHEAD
from resort.core import audit
from resort.core.bulk import batches
from resort.core.days import nights_between
from resort.core.models import Property
from resort.core.text import fold

_FOLLOWED_FOR = timedelta(days=90)
# Guests move their dates a little between asking and booking.
_LEEWAY = timedelta(days=3)
_NIGHTS_CHECKED = 31


def match_reservations(house: Property) -> None:
    """A request is won by a reservation that its guest has made since, for about its dates or an offer's."""
    since = timezone.now() - _FOLLOWED_FOR
    fields = ("name", "email", "phone")
    stays = Stay.objects.filter(
        status__in=Stay.SOLD,
        reservation__booked_on__gte=since.date(),
        departure__gte=house.business_date,
        reservation__guest__isnull=False,
    )
    by_mark = defaultdict(list)
    for *stay, name, email, phone in stays.values_list(
        "reservation",
        "reservation__booked_on",
        "arrival",
        "departure",
        *(f"reservation__guest__{f}" for f in fields),
    ):
        for mark in _marks(name, email, phone):
            by_mark[mark].append((*stay, email.lower()))
    waiting = Inquiry.objects.filter(booked_at=None, received_at__gte=since).exclude(kind=Inquiry.Kind.OTHER)
    for inquiry in waiting.defer("message", "reasons"):
        asked_on = (
            inquiry.received_at.astimezone(house.zone) - timedelta(hours=house.cut_off.hour)
        ).date() + timedelta(house.days_off_calendar)
        for kind, value in _marks(inquiry.guest, inquiry.email, inquiry.phone):
            found = (
                pk
                for pk, booked_on, arrival, departure, email in by_mark.get((kind, value), ())
                if booked_on >= asked_on
                # Namesakes have different addresses, and a name alone needs the dates too.
                and (kind != "name" or (inquiry.arrival and not (email and inquiry.email)))
                and _is_about(inquiry, arrival, departure)
            )
            if pk := next(found, None):
                _win(inquiry, pk)
                break


def mark_sold_out(house: Property) -> None:
    """Sold out is when no room type has enough rooms for the party on all its nights."""
    today, types = house.business_date, catalogue_of(house).sellable_types
    asked = list(
        open_inquiries(house)
        .filter(arrival__range=(today, today + timedelta(MAX_DAYS_AHEAD)), departure__gt=F("arrival"))
        .defer("message", "reasons")
    )
    if not asked:
        return
    availability = Availability(
        house, today, max(i.arrival or today for i in asked) + timedelta(_NIGHTS_CHECKED)
    )
    changed: dict[bool, list[int]] = {True: [], False: []}
    for inquiry in asked:
        assert inquiry.arrival and inquiry.departure
        nights = nights_between(
            inquiry.arrival, min(inquiry.departure, inquiry.arrival + timedelta(_NIGHTS_CHECKED))
        )
        inquiry.adults = inquiry.adults or 1
        needs = {kind.pk: rooms for kind in types if (rooms := fewest_rooms(inquiry, kind))}
        is_full = not any(
            availability.fewest_free(pk, nights) >= needs.get(pk, 1)
            for pk in needs or [kind.pk for kind in types]
        )
        if is_full != inquiry.is_sold_out:
            changed[is_full].append(inquiry.pk)
    for is_full, ids in changed.items():
        for part in batches(ids, 900):
            Inquiry.objects.filter(pk__in=part).update(is_sold_out=is_full)


def _marks(name: str, email: str, phone: str) -> list[tuple[str, str]]:
    words, digits = sorted(re.findall(r"\w+", fold(name))), re.sub(r"\D", "", phone)
    # The last digits, as one number is written with and without its country code.
    marks = {
        "email": email.lower(),
        "phone": digits[-9:] if len(digits) >= 7 else "",
        "name": " ".join(words) if len(words) > 1 else "",
    }
    return [(kind, value) for kind, value in marks.items() if value]


def _is_about(inquiry: Inquiry, arrival: date, departure: date) -> bool:
    if not inquiry.arrival or (
        arrival <= (inquiry.departure or inquiry.arrival) + _LEEWAY and inquiry.arrival - _LEEWAY <= departure
    ):
        return True
    offered = Offer.objects.filter(quotation__inquiry=inquiry).values_list("rooms", flat=True)
    return any(rooms[0]["wish"]["arrival"] == arrival.isoformat() for rooms in offered)


def _win(inquiry: Inquiry, reservation_id: int) -> None:
    with locking.locked_house():
        inquiry.refresh_from_db()
        # One that staff have reopened is not won again by the same reservation.
        if not inquiry.booked_at and inquiry.reservation_id != reservation_id:
            reservation = Reservation.objects.get(pk=reservation_id)
            won(inquiry, reservation)
            audit.record(inquiry, f"Booked as {reservation}", user=None)
