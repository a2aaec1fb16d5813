"""What staff say that a portal's block is: a new reservation, a stay that is here already, or neither."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from django.db.models import Q

from reservations.catalogue import catalogue_of
from reservations.models import BlockedNight, Feed, Guest, Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import editing, locked_for_sales, log
from reservations.room_assignment.assigned_nights import remaining_nights, write_room
from reservations.sales import new_reservation
from resort_channels.audit_events.calendars import (
    BookedFromPortalBlock,
    LinkedToPortalBlock,
    PortalBlockDismissed,
    UnlinkedFromPortalBlock,
)
from resort_channels.ical.listed_rooms import assign_listed_rooms
from resort_core import audit
from resort_core.dates import Span
from resort_core.models import User
from resort_core.refusals import Refusal


def book_block(
    *,
    feed: Feed,
    arrival: date,
    departure: date,
    name: str,
    adults: int,
    nightly_price: Decimal | None,
    user: User | None,
) -> Reservation:
    """For all of a block, or for one guest's part of it.

    The portal has sold it already, so no restriction, discount limit or lack of rooms applies.
    """
    with locked_for_sales() as hotel:
        nights = _take_out(feed, arrival, departure)
        plan = catalogue_of(hotel).default_plan
        if plan is None:
            raise Refusal("no_plan_for_portal_block", "No rate plan is on sale.")
        stay_request = StayRequest(
            room_type_id=feed.room_type_id,
            plan_id=plan.pk,
            arrival=arrival,
            departure=departure,
            adults=adults,
            nightly_price=nightly_price,
        )
        reservation = Reservation(segment="Online portal", channel=feed.portal, portal_code=nights[0].code)
        [proposal] = new_reservation.propose(hotel, reservation, [stay_request], None)
        new_reservation.book(
            reservation=reservation,
            guest=Guest(name=name),
            promised=[replace(proposal, broken_rules=[])],
            is_sold_already=True,
            user=user,
        )
        _put_back(nights, reservation.stays.get())
        assign_listed_rooms(hotel)
        log(reservation, BookedFromPortalBlock(str(feed), nights[0].code), user=user)
    return reservation


def assign_block(
    *, feed: Feed, arrival: date, departure: date, reference: str, user: User | None
) -> Reservation:
    """Says that the block is a stay that is here already, which the portal has sold or only repeats."""
    with locked_for_sales() as hotel:
        nights = _take_out(feed, arrival, departure)
        stays = Stay.objects.filter(reservation__reference__iexact=reference, status__in=Stay.HOLDING)
        stays = stays.filter(Q(room_type=feed.room_type_id) | Q(room_type_given=feed.room_type_id))
        stay = stays.filter(arrival__lte=arrival, departure__gte=departure).order_by("id").first()
        if not stay:
            raise Refusal(
                "no_stay_for_portal_block",
                "{reference} has no {room_type} for all of these nights.",
                reference=reference,
                room_type=feed.room_type,
                field="reference",
            )
        feed.nights.filter(stay=stay, is_gone=True, date__gte=arrival, date__lt=departure).delete()
        _put_back(nights, stay)
        assign_listed_rooms(hotel)
        log(stay.reservation, LinkedToPortalBlock(str(feed)), user=user)
    return stay.reservation


def unassign_block(*, feed: Feed, stay: Stay, user: User | None) -> None:
    """The block takes a room of its own again, and the stay gives up the room that it got through it."""
    with editing(stay, None) as hotel:
        nights = feed.nights.filter(stay=stay, is_gone=False, date__gte=hotel.business_date)
        linked = nights.first()
        if linked is None:
            raise Refusal(
                "stay_not_linked_to_block",
                "{guest} does not stand for a block of {calendar}.",
                guest=stay.title,
                calendar=feed,
            )
        nights.update(stay=None, not_stay=stay, gave_room=False)
        if linked.gave_room and stay.room_id == feed.room_id and stay.status in Stay.EXPECTED:
            write_room(stay, None, remaining_nights(stay, hotel.business_date))
        # An imported reservation has its number from the file, and any other from the block.
        entered_here = Reservation.objects.filter(pk=stay.reservation_id, source="")
        entered_here.filter(portal_code=linked.code).update(portal_code="")
        log(stay.reservation, UnlinkedFromPortalBlock(str(feed)), user=user)


def dismiss_block(*, feed: Feed, arrival: date, departure: date, user: User | None) -> None:
    """Says that the portal has only closed these nights, which joined the time beyond its booking window."""
    with locked_for_sales():
        doubted = feed.nights.filter(doubt=BlockedNight.Doubt.HORIZON, date__gte=arrival, date__lt=departure)
        if not doubted.exists():
            raise Refusal("portal_block_settled", "These nights are settled already.")
        doubted.delete()
        audit.record(feed, PortalBlockDismissed(Span(arrival, departure)), user=user)


def _take_out(feed: Feed, arrival: date, departure: date) -> list[BlockedNight]:
    """For the moment of the sale, so that the block is not in its own way."""
    blocked = feed.nights.without_stay().filter(date__gte=arrival, date__lt=departure, is_gone=False)
    nights = list(blocked.order_by("date"))
    if not nights or len(nights) != (departure - arrival).days:
        raise Refusal(
            "nights_not_blocked",
            "The portal does not block all of these nights, or they have their reservation already.",
        )
    feed.nights.filter(pk__in=[night.pk for night in nights]).delete()
    return nights


def _put_back(nights: list[BlockedNight], stay: Stay) -> None:
    for night in nights:
        night.stay = stay
        night.doubt = ""
        night.gave_room = False
    BlockedNight.objects.bulk_create(nights)
