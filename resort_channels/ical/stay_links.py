"""Which stay a portal's block stands for, and which stays have left their portal's calendar."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min

from reservations.catalogue import catalogue_of
from reservations.models import BlockedNight, Feed, Reservation, Stay
from reservations.room_assignment.assigned_nights import remaining_nights
from resort_core.models import Property
from resort_core.text import keyword


def link_to_stays(hotel: Property, feeds: Collection[Feed]) -> None:
    """Under the lock. A block is a stay's if that came through the same portal, and lies wholly inside it."""
    today = hotel.business_date
    coming = BlockedNight.objects.filter(date__gte=today)
    unlinked = coming.without_stay().filter(feed__in=feeds, is_gone=False)
    # By calendar, the booking number of each night that no stay stands for.
    open_nights = defaultdict[int, dict[date, str]](dict)
    for feed_id, night, code in unlinked.values_list("feed", "date", "code"):
        open_nights[feed_id][night] = code
    if not open_nights:
        return
    # Nights that have left a calendar count too: what blocks them today may be another guest.
    linked = set(coming.booked().values_list("stay", "date"))
    feed_of = dict(coming.booked().values_list("stay", "feed"))
    turned_down = set(coming.filter(not_stay__isnull=False).values_list("not_stay", "feed"))
    stays = Stay.objects.filter(status__in=Stay.LIVE, departure__gt=today).select_related("reservation")
    # Those with a room choose first, as they fit only one calendar.
    for stay in sorted(stays, key=lambda stay: (stay.room_id is None, stay.pk)):
        nights = [night for night in remaining_nights(stay, today) if (stay.pk, night) not in linked]
        if not nights:
            continue
        for feed in _calendars_for(stay, hotel):
            is_in_another = feed_of.get(stay.pk, feed.pk) != feed.pk
            if is_in_another or (stay.pk, feed.pk) in turned_down:
                continue
            if _fits(stay, nights, open_nights[feed.pk]):
                _link(stay, nights, feed, open_nights[feed.pk])
                break


def portal_number(reservation: Reservation) -> str:
    """An imported reservation has it as its reference."""
    return reservation.portal_code or (reservation.reference if reservation.source else "")


def _fits(stay: Stay, nights: list[date], open_nights: dict[date, str]) -> bool:
    """Under another booking number, the block is another guest's."""
    if any(night not in open_nights for night in nights):
        return False
    number = portal_number(stay.reservation)
    return not number or all(open_nights[night] in ("", number) for night in nights)


def _link(stay: Stay, nights: list[date], feed: Feed, open_nights: dict[date, str]) -> None:
    feed.nights.filter(date__in=nights, is_gone=False).update(stay=stay, doubt="")
    code = open_nights[nights[0]]
    if code and not portal_number(stay.reservation):
        Reservation.objects.filter(pk=stay.reservation_id).update(portal_code=code)
    for night in nights:
        del open_nights[night]


def portals_of(reservation: Reservation, hotel: Property) -> set[str]:
    """The keywords of the portals that it can have come through."""
    agent = catalogue_of(hotel).companies.get(reservation.agent_id or 0)
    return {keyword(reservation.channel), keyword(agent.name if agent else "")}


def _calendars_for(stay: Stay, hotel: Property) -> list[Feed]:
    """Its portal's for its type; only its room's, if that has one."""
    portals = portals_of(stay.reservation, hotel)
    type_ids = (stay.room_type_id, stay.taken_type_id)
    feeds = [
        feed
        for feed in catalogue_of(hotel).feeds.values()
        if feed.room_type_id in type_ids and keyword(feed.portal) in portals
    ]
    for_its_room = [feed for feed in feeds if stay.room_id and feed.room_id == stay.room_id]
    return for_its_room or feeds


class BookedBlock(NamedTuple):
    stay: Stay
    feed: Feed
    arrival: date
    departure: date


def booked_blocks(hotel: Property) -> list[BookedBlock]:
    """The coming blocks that a stay stands for."""
    return _blocks_with_stays(hotel, is_gone=False)


def stays_gone_from_calendars(hotel: Property) -> list[tuple[Stay, Feed, date]]:
    """Perhaps cancelled or shortened on the portal; with the first night that is gone."""
    return [(block.stay, block.feed, block.arrival) for block in _blocks_with_stays(hotel, is_gone=True)]


def _blocks_with_stays(hotel: Property, *, is_gone: bool) -> list[BookedBlock]:
    feeds = catalogue_of(hotel).feeds
    if not feeds:
        return []
    nights = BlockedNight.objects.booked().filter(is_gone=is_gone, date__gte=hotel.business_date)
    by_stay = nights.values_list("stay", "feed").annotate(first=Min("date"), last=Max("date"))
    rows = list(by_stay.order_by("first"))
    stay_ids = [stay_id for stay_id, *_ in rows]
    stays = Stay.objects.select_related("reservation__guest", "guest").in_bulk(stay_ids)
    return [
        BookedBlock(stays[stay_id], feeds[feed_id], first, last + timedelta(1))
        for stay_id, feed_id, first, last in rows
        if stay_id in stays
    ]
