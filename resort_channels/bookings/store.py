"""Storing a revision, finding bookings, and forgetting their names."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from reservations.models import Reservation
from resort_channels.bookings.revision import Revision, RevisionStatus
from resort_channels.bookings.stored_revisions import key_of, people_of, standing_of, terms_of
from resort_channels.models.bookings import LONGEST_KEY, PortalBooking, PortalRevision, PortalRoom
from resort_channels.models.channels import Channel
from resort_core.models import Property

# After the departure. The guest's profile has the details for as long as the hotel wants them.
NAMES_KEPT_FOR = timedelta(days=90)
_AT_A_TIME = 500


@transaction.atomic
def store_revision(channel: Channel, revision: Revision) -> PortalBooking:
    """The booking is due if that changes what stands. It does not wait for the hotel's lock."""
    now = timezone.now()
    today = Property.current().business_date
    booking, _ = PortalBooking.objects.select_for_update().get_or_create(
        channel=channel,
        key=key_of(revision.booking_id),
        defaults={"received_at": now, "named_until": today},
    )
    rows = list(booking.revisions.all())
    key = key_of(revision.revision_id)
    if any((row.key, row.status) == (key, revision.status) for row in rows):
        return booking
    row = booking.revisions.create(
        key=key,
        status=revision.status,
        revised_at=revision.revised_at,
        received_at=now,
        terms=terms_of(revision),
        people={} if booking.is_anonymous else people_of(revision),
    )
    standing = standing_of([*rows, row])
    if not rows or standing != standing_of(rows):
        _describe(booking, standing.revision, today)
        booking.state = PortalBooking.State.DUE
        booking.needs_look = True
        booking.received_at = now
        booking.save()
    return booking


def _describe(booking: PortalBooking, revision: Revision, today: date) -> None:
    booking.portal = (revision.portal or booking.portal or booking.channel.name)[:60]
    booking.code = revision.code[:LONGEST_KEY] or booking.code
    booking.guest_name = revision.booker.name or booking.guest_name
    booking.email = revision.booker.email or booking.email
    booking.arrival = min((room.arrival for room in revision.rooms if room.arrival), default=booking.arrival)
    departures = [room.departure for room in revision.rooms if room.departure]
    booking.departure = max(departures, default=booking.departure)
    booking.is_cancelled = revision.status == RevisionStatus.CANCELLED
    booking.portal_collects = revision.portal_collects
    if not booking.is_anonymous:
        last_day = min(max(booking.departure or today, today), date.max - NAMES_KEPT_FOR)
        booking.named_until = last_day + NAMES_KEPT_FOR


def is_known(channel: Channel, booking_id: str) -> bool:
    return channel.bookings.filter(key=key_of(booking_id)).exists()


def known_revision_ids(channel: Channel, revision_ids: Collection[str]) -> set[str]:
    ids_by_key = {key_of(revision_id): revision_id for revision_id in revision_ids}
    rows = PortalRevision.objects.filter(booking__channel=channel, key__in=ids_by_key)
    return {ids_by_key[key] for key in rows.values_list("key", flat=True)}


def needing_a_look(channel: Channel | None = None) -> QuerySet[PortalBooking]:
    bookings = PortalBooking.objects.filter(needs_look=True)
    return bookings.filter(channel=channel) if channel else bookings


def bookings_of(reservations: Collection[Reservation]) -> QuerySet[PortalBooking]:
    """An import makes a reservation of each room, so a booking may have several."""
    by_room = PortalRoom.objects.filter(stay__reservation__in=reservations).values("booking")
    return PortalBooking.objects.filter(Q(reservation__in=reservations) | Q(pk__in=by_room))


def portal_booking_of(reservation: Reservation) -> PortalBooking | None:
    """It makes no query for a reservation that has neither a portal's number nor a portal."""
    if not (reservation.portal_code or reservation.agent_id):
        return None
    return bookings_of([reservation]).order_by("received_at", "id").last()


@transaction.atomic
def forget_names(booking_ids: Collection[int]) -> None:
    """The rest stays, so that a revision that comes again is known."""
    PortalBooking.objects.filter(pk__in=booking_ids).update(guest_name="", email="", named_until=None)
    PortalRevision.objects.filter(booking__in=booking_ids).update(people={})


def forget_old_names() -> None:
    """It writes nothing if nothing is due."""
    over = PortalBooking.objects.filter(named_until__lt=Property.current().business_date)
    if booking_ids := list(over.values_list("pk", flat=True)[:_AT_A_TIME]):
        forget_names(booking_ids)
