"""What forecasters read, from the database or from a file's rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

import pandas as pd
from django.db.models import Count, Q, QuerySet

from forecasting.methods.booking_history import DAYS_LEARNT_FROM, HORIZON, LABELS, History, nights_frame
from forecasting.methods.home_regions import home_of
from forecasting.methods.hotel_facts import HeldRoom, HotelFacts, KnownEvent, OpenRequest, Searches
from forecasting.models import Event
from online.models import SiteSearch
from reservations.imports.nights_and_prices import nights_of
from reservations.imports.stay_row import StayRow
from reservations.inventory.availability import Supply
from reservations.inventory.rooms import rooms_in_service
from reservations.models import BlockLine, Night, Stay
from resort_core.dates import nights_between
from resort_core.models import Property

_STAY_FIELDS = ("arrival", "departure", "adults", "children", "babies")


def stored_history(hotel: Property, requests: Sequence[OpenRequest] = ()) -> History:
    """As of the end of yesterday, so that the first night forecast is tonight."""
    origin = hotel.business_date - timedelta(1)
    first = origin - timedelta(DAYS_LEARNT_FROM)
    last = origin + timedelta(HORIZON)
    return History.as_of(
        stored_nights(hotel, first, last),
        origin=origin,
        rooms=rooms_in_service().count(),
        country=hotel.country,
        facts=stored_facts(hotel, first, last, requests),
    )


def stored_nights(hotel: Property, first: date, last: date) -> pd.DataFrame:
    yesterday = hotel.business_date - timedelta(1)
    nights = Night.objects.filter(date__range=(first, last), held_until=None)
    stays = Stay.objects.filter(pk__in=nights.values("stay")).annotate(
        is_dated=Q(reservation__booked_on__isnull=False)
    )
    labels = (name if name == "board" else f"reservation__{name}" for name in LABELS)
    rows = nights.order_by("stay", "date", "pk").values_list(
        "stay", "date", "booked_on", "released_on", "price", "room_type", "release_reason"
    )
    frame = nights_frame(
        _without_changes(rows.iterator(10_000)),
        stays.values_list("pk", *_STAY_FIELDS, "is_dated", *labels),
        dict(_homes(stays.filter(arrival__lte=yesterday))),
    )
    # A run during the day must not miss what has been booked or cancelled since the morning.
    end = pd.Timestamp(yesterday)
    for column in ("booked_on", "released_on"):
        frame[column] = frame[column].mask(frame[column] > end, end)
    return frame


def stored_facts(
    hotel: Property, first: date, last: date, requests: Sequence[OpenRequest] = ()
) -> HotelFacts:
    """The requests belong to a higher package, so the caller brings them."""
    supply = Supply(hotel, first, last + timedelta(1))
    events = Event.objects.all()
    return HotelFacts(
        capacity={night: supply.in_all(night) for night in nights_between(first, last + timedelta(1))},
        events=[
            KnownEvent(event.name, event.first, event.last, not event.is_known_ahead) for event in events
        ],
        held=list(_held_rooms(hotel.business_date, first)),
        requests=requests,
        searches=_searches(first, hotel.business_date - timedelta(1)),
    )


def nights_of_rows(rows: Sequence[StayRow]) -> pd.DataFrame:
    nights = []
    stays = []
    for stay, row in enumerate(rows):
        # A backtest forecasts no money, so it takes the ISO code for "no currency".
        for night in nights_of(row, date.max, "XXX"):
            nights.append((stay, night.date, night.booked_on, night.released_on, night.price, row.room_type))
        is_dated = row.booked_on is not None
        stays.append((stay, *attrgetter(*_STAY_FIELDS)(row), is_dated, *attrgetter(*LABELS)(row)))
    return nights_frame(nights, stays, {stay: row.country for stay, row in enumerate(rows)})


def _homes(stays: QuerySet[Stay]) -> Iterator[tuple[int, str]]:
    """Of whoever sleeps in the room, or else of whoever booked it. An erased guest leaves only a country."""
    rows = stays.values_list(
        "pk",
        "guest__country",
        "guest__address",
        "country",
        "reservation__country",
        "reservation__guest__country",
        "reservation__guest__address",
    )
    for stay, guests_country, guests_address, kept, booked_from, bookers_country, bookers_address in rows:
        country = guests_country or kept or booked_from or bookers_country or ""
        bookers_address = bookers_address if bookers_country == country else ""
        yield stay, home_of(country, guests_address or bookers_address or "")


def _searches(first: date, last: date) -> list[Searches]:
    """Also those that found nothing: they are demand all the same."""
    made = SiteSearch.objects.filter(business_date__range=(first, last), is_repeat=False)
    counted = made.values_list("arrival", "departure", "business_date").annotate(Count("pk"))
    return [Searches(*row) for row in counted.iterator(10_000)]


def _without_changes(rows: Iterator[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """A night that was replaced by another of a new type or price was neither cancelled nor booked anew."""
    for (stay, night), versions in groupby(rows, lambda row: row[:2]):
        first, *replacements = versions
        _, _, booked_on, released_on, price, room_type, reason = first
        for _, _, booked_again_on, *later in replacements:
            is_replaced = reason == Night.Release.CHANGED and booked_again_on <= released_on
            if not is_replaced:
                yield stay, night, booked_on, released_on, price, room_type
                booked_on = booked_again_on
            released_on, price, room_type, reason = later
        yield stay, night, booked_on, released_on, price, room_type


def _held_rooms(today: date, first: date) -> Iterator[HeldRoom]:
    yesterday = today - timedelta(1)
    picked_up_on = defaultdict(list)
    nights = Night.objects.filter(block__isnull=False, date__gte=first, released_on=None, held_until=None)
    pickups = nights.order_by("-booked_on").values_list("block", "stay__room_type", "date", "booked_on")
    for block_id, type_id, night, booked_on in pickups:
        picked_up_on[block_id, type_id, night].append(min(booked_on or today, yesterday))
    for line in BlockLine.objects.filter(departure__gt=first).select_related("block"):
        since = min(line.block.made_on or today, yesterday)
        release_on = line.block.release_on
        for night in nights_between(line.arrival, line.departure):
            days = picked_up_on[line.block_id, line.room_type_id, night]
            ended = min(release_on, night + timedelta(1))
            released_on = min(ended, yesterday) if ended <= today else None
            for _ in range(line.rooms):
                if days:
                    yield HeldRoom(night, since, days.pop(), is_picked_up=True)
                else:
                    yield HeldRoom(night, since, released_on, is_picked_up=False)
