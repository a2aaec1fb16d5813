"""The portals' blocks as staff see them, their clashes, and the stays that they stand for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Min

from reservations.availability import Availability
from reservations.catalogue import catalogue_of
from reservations.models import Assignment, BlockedNight, Feed, Stay
from resort.core.days import nights_between, short
from resort.core.models import Property
from resort.core.text import keyword


@dataclass
class PortalBlock:
    """The coming nights of one event that no stay stands for."""

    feed: Feed
    arrival: date
    departure: date
    code: str
    clash: str = ""

    @property
    def nights(self) -> list[date]:
        return nights_between(self.arrival, self.departure)


def blocks_of(house: Property, feeds: Iterable[Feed]) -> list[PortalBlock]:
    by_id, blocks, previous = {feed.pk: feed for feed in feeds}, list[PortalBlock](), None
    nights = BlockedNight.objects.unbooked().filter(
        feed__in=by_id, date__gte=house.business_date, is_gone=False
    )
    for feed_id, day, until, code in nights.order_by("feed", "date").values_list(
        "feed", "date", "until", "code"
    ):
        if previous != (feed_id, day, until):
            blocks.append(PortalBlock(by_id[feed_id], day, day, code))
        blocks[-1].departure = day + timedelta(1)
        previous = feed_id, blocks[-1].departure, until
    return sorted(blocks, key=lambda block: (block.arrival, block.feed.pk))


def blocks_with_clashes(house: Property) -> list[PortalBlock]:
    catalogue = catalogue_of(house)
    blocks = blocks_of(house, catalogue.feeds.values()) if catalogue.feeds else []
    if not blocks:
        return []
    first, end = blocks[0].arrival, max(block.departure for block in blocks)
    availability, rooms = Availability(house, first, end), {block.feed.room_id for block in blocks} - {None}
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


def stays_gone_from_calendars(house: Property) -> list[tuple[Stay, Feed, date]]:
    """Perhaps cancelled or shortened on the portal; with the first night that is gone."""
    if not (feeds := catalogue_of(house).feeds):
        return []
    gone = BlockedNight.objects.booked().filter(is_gone=True, date__gte=house.business_date)
    rows = list(gone.values_list("stay", "feed").annotate(first=Min("date")).order_by("first"))
    stays = Stay.objects.select_related("reservation__guest", "guest").in_bulk([row[0] for row in rows])
    return [(stays[stay_id], feeds[feed_id], first) for stay_id, feed_id, first in rows if stay_id in stays]


def link_to_stays(house: Property, feeds: Collection[Feed]) -> None:
    """Under the lock. A block is a stay's if that came through the same portal, and lies wholly inside it."""
    today, catalogue = house.business_date, catalogue_of(house)
    open_nights: dict[int, dict[date, str]] = defaultdict(dict)
    coming = BlockedNight.objects.filter(date__gte=today, is_gone=False)
    for feed_id, day, code in coming.unbooked().filter(feed__in=feeds).values_list("feed", "date", "code"):
        open_nights[feed_id][day] = code
    if not open_nights:
        return
    linked = set(coming.booked().values_list("stay", "date"))
    feed_of = dict(coming.booked().values_list("stay", "feed"))
    stays = Stay.objects.filter(status__in=Stay.LIVE, departure__gt=today).select_related("reservation")
    # Those with a room choose first, as they fit only one calendar.
    for stay in sorted(stays, key=lambda stay: (stay.room_id is None, stay.pk)):
        first = max(stay.arrival, today)
        nights = [night for night in nights_between(first, stay.departure) if (stay.pk, night) not in linked]
        agent = catalogue.companies.get(stay.reservation.agent_id or 0)
        portals = {keyword(stay.reservation.channel), keyword(agent.name if agent else "")}
        fitting = [
            feed
            for feed in feeds
            if nights
            and keyword(feed.portal) in portals
            and feed.room_type_id in (stay.room_type_id, stay.taken_type_id)
            and feed_of.get(stay.pk, feed.pk) == feed.pk
            and all(night in open_nights[feed.pk] for night in nights)
            and (
                not stay.reservation.source
                or open_nights[feed.pk][nights[0]] in ("", stay.reservation.reference)
            )
        ]
        if feed := max(fitting, key=lambda feed: feed.room_id == stay.room_id, default=None):
            feed.nights.filter(date__in=nights).update(stay=stay)
            open_nights[feed.pk] = {
                day: code for day, code in open_nights[feed.pk].items() if day not in nights
            }
