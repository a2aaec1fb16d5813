"""The portals' blocks as staff see them, their clashes, and the stays that they stand for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import Assignment, BlockedNight, Feed, Reservation, Stay
from reservations.room_assignment.assign import place
from reservations.room_assignment.room_plan import Floor, remaining_nights
from resort_core.dates import nights_between, short
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.text import keyword


@dataclass
class PortalBlock:
    """The coming nights of one event that no stay stands for."""

    feed: Feed
    arrival: date
    departure: date
    code: str
    doubt: str
    clash: str = ""

    @property
    def nights(self) -> list[date]:
        return nights_between(self.arrival, self.departure)


def blocks_of(hotel: Property, feeds: Iterable[Feed], doubt: str = "") -> list[PortalBlock]:
    """Without a doubt, those that take a room."""
    by_id = {feed.pk: feed for feed in feeds}
    nights = BlockedNight.objects.without_stay().filter(
        feed__in=by_id, date__gte=hotel.business_date, is_gone=False, doubt=doubt
    )
    blocks: list[PortalBlock] = []
    previous = None
    rows = nights.order_by("feed", "date").values_list("feed", "date", "until", "code")
    for feed_id, day, until, code in rows:
        if previous != (feed_id, day, until):
            blocks.append(PortalBlock(by_id[feed_id], day, day, code, doubt))
        blocks[-1].departure = day + timedelta(1)
        previous = feed_id, blocks[-1].departure, until
    return sorted(blocks, key=lambda block: (block.arrival, block.feed.pk))


def blocks_to_look_up(hotel: Property) -> list[PortalBlock]:
    """Only the portal knows whether a guest has booked them."""
    feeds = catalogue_of(hotel).feeds.values()
    return blocks_of(hotel, feeds, BlockedNight.Doubt.HORIZON) if feeds else []


def blocks_with_clashes(hotel: Property) -> list[PortalBlock]:
    catalogue = catalogue_of(hotel)
    blocks = blocks_of(hotel, catalogue.feeds.values()) if catalogue.feeds else []
    if not blocks:
        return []
    first = blocks[0].arrival
    end = max(block.departure for block in blocks)
    availability = Availability(hotel, first, end)
    rooms = {block.feed.room_id for block in blocks} - {None}
    assigned = Assignment.objects.filter(room__in=rooms, date__gte=first, date__lt=end)
    guests = {
        (room, day): name
        for room, day, name in assigned.values_list("room", "date", "stay__reservation__reference")
    }
    portals = Counter((block.feed.room_id, night) for block in blocks for night in block.nights)

    def clash(feed: Feed, night: date) -> str:
        room = catalogue.rooms.get(feed.room_id or 0)
        if room and (reference := guests.get((room.pk, night))):
            return f"Room {room} is also given to {reference} on {short(night)}."
        if room and portals[room.pk, night] > 1:
            return f"Another calendar also blocks room {room} on {short(night)}."
        if catalogue.closure(feed.room_type_id, night):
            return ""
        if room and availability.supply.is_out_of_order(room, night):
            return f"Room {room} is out of order on {short(night)}."
        is_oversold = availability.free(feed.room_type_id, night) < 0
        return f"{catalogue.types[feed.room_type_id]} is oversold on {short(night)}." * is_oversold

    for block in blocks:
        block.clash = next(filter(None, (clash(block.feed, night) for night in block.nights)), "")
    return blocks


def stays_gone_from_calendars(hotel: Property) -> list[tuple[Stay, Feed, date]]:
    """Perhaps cancelled or shortened on the portal; with the first night that is gone."""
    if not (feeds := catalogue_of(hotel).feeds):
        return []
    gone = BlockedNight.objects.booked().filter(is_gone=True, date__gte=hotel.business_date)
    rows = list(gone.values_list("stay", "feed").annotate(first=Min("date")).order_by("first"))
    stays = Stay.objects.select_related("reservation__guest", "guest").in_bulk([row[0] for row in rows])
    return [(stays[stay_id], feeds[feed_id], first) for stay_id, feed_id, first in rows if stay_id in stays]


class BookedBlock(NamedTuple):
    stay: Stay
    feed: Feed
    arrival: date
    departure: date


def booked_blocks(hotel: Property) -> list[BookedBlock]:
    """The coming blocks that a stay stands for."""
    feeds = catalogue_of(hotel).feeds
    nights = BlockedNight.objects.booked().filter(is_gone=False, date__gte=hotel.business_date)
    rows = list(
        nights.values_list("stay", "feed").annotate(first=Min("date"), last=Max("date")).order_by("first")
    )
    stays = Stay.objects.select_related("reservation__guest", "guest").in_bulk([row[0] for row in rows])
    return [
        BookedBlock(stays[stay_id], feeds[feed_id], first, last + timedelta(1))
        for stay_id, feed_id, first, last in rows
        if stay_id in stays
    ]


def link_to_stays(hotel: Property, feeds: Collection[Feed]) -> None:
    """Under the lock. A block is a stay's if that came through the same portal, and lies wholly inside it."""
    today = hotel.business_date
    open_nights = defaultdict[int, dict[date, str]](dict)
    coming = BlockedNight.objects.filter(date__gte=today)
    for feed_id, day, code in (
        coming.without_stay().filter(feed__in=feeds, is_gone=False).values_list("feed", "date", "code")
    ):
        open_nights[feed_id][day] = code
    if not open_nights:
        return
    # Nights that have left a calendar count too: what blocks them now may be another guest.
    linked = set(coming.booked().values_list("stay", "date"))
    feed_of = dict(coming.booked().values_list("stay", "feed"))
    refused = set(coming.filter(not_stay__isnull=False).values_list("not_stay", "feed"))
    stays = Stay.objects.filter(status__in=Stay.LIVE, departure__gt=today).select_related("reservation")
    # Those with a room choose first, as they fit only one calendar.
    for stay in sorted(stays, key=lambda stay: (stay.room_id is None, stay.pk)):
        nights = [night for night in remaining_nights(stay, today) if (stay.pk, night) not in linked]
        reservation = stay.reservation
        known_as = reservation.portal_code or (reservation.reference if reservation.source else "")
        for feed in _calendars_for(stay, hotel) if nights else ():
            codes = {open_nights[feed.pk].get(night) for night in nights}
            is_another = (stay.pk, feed.pk) in refused or (known_as and not codes <= {"", known_as})
            if None not in codes and not is_another and feed_of.get(stay.pk, feed.pk) == feed.pk:
                feed.nights.filter(date__in=nights, is_gone=False).update(stay=stay, doubt="")
                if not known_as and (code := open_nights[feed.pk][nights[0]]):
                    Reservation.objects.filter(pk=reservation.pk).update(portal_code=code)
                open_nights[feed.pk] = {
                    day: c for day, c in open_nights[feed.pk].items() if day not in nights
                }
                break


def give_listed_rooms(hotel: Property) -> None:
    """Under the lock. A stay without a room gets the one that its block held, or that would be on sale."""
    nights = BlockedNight.objects.booked().filter(date__gte=hotel.business_date, is_gone=False)
    rooms = dict(nights.filter(feed__room__isnull=False, stay__room=None).values_list("stay", "feed__room"))
    for stay in Stay.objects.filter(pk__in=rooms, status__in=Stay.LIVE):
        room = catalogue_of(hotel).rooms[rooms[stay.pk]]
        remaining = remaining_nights(stay, hotel.business_date)
        if room.room_type_id == stay.taken_type_id and Floor(hotel, room.room_type_id, None).clear(
            room.pk, remaining
        ):
            with suppress(Refusal):
                place(stay, room.pk, hotel, user=None, lock=True)
                nights.filter(stay=stay).update(gave_room=True)


def portals_of(reservation: Reservation, hotel: Property) -> set[str]:
    """The keywords of the portals that it can have come through."""
    agent = catalogue_of(hotel).companies.get(reservation.agent_id or 0)
    return {keyword(reservation.channel), keyword(agent.name if agent else "")}


def _calendars_for(stay: Stay, hotel: Property) -> list[Feed]:
    """Its portal's for its type; only its room's, if that has one."""
    catalogue = catalogue_of(hotel)
    portals = portals_of(stay.reservation, hotel)
    types = stay.room_type_id, stay.taken_type_id
    feeds = [f for f in catalogue.feeds.values() if f.room_type_id in types and keyword(f.portal) in portals]
    return [feed for feed in feeds if stay.room_id and feed.room_id == stay.room_id] or feeds
