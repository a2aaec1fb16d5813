"""Whether a booking is here already: from the portal's export, typed in, or made from a calendar's block."""

from datetime import date

from django.db.models import Q, QuerySet

from reservations.guest_matching import is_full_name, is_part_of_same_name, is_same_but_for_middle_names
from reservations.imports.booking_in_two_files import TELLING_LENGTH, UNDONE_SOURCE
from reservations.models import BlockedNight, Reservation, Stay
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.sold_rooms import ChannelMapping
from resort_channels.ical.stay_links import portal_number, portals_of
from resort_channels.models import PortalBooking, PortalRoom
from resort_core.models import Property
from resort_core.text import keyword

_NOBODY = ("", "guest", "gast", "ospite", "unknown", "nn", "x")


def known_stays(booking: PortalBooking, revision: Revision, hotel: Property) -> list[Stay]:
    """The portal's number decides; then, on that portal, the dates with the guest's name or the block."""
    stays = _with_its_number(booking, revision, hotel)
    if stays or booking.is_cancelled:
        # A guest may cancel and book the same again, so only the number says which booking is cancelled.
        return stays
    unnumbered = [
        stay
        for stay in _on_its_dates(booking, revision)
        if keyword(booking.portal) in portals_of(stay.reservation, hotel) and not _number_of(stay, booking)
    ]
    by_name = [stay for stay in unnumbered if is_part_of_same_name(stay.title, revision.booker.name)]
    found = by_name or _made_from_its_block(unnumbered, booking, revision, hotel)
    return stays_of(found[0].reservation, booking) if found else []


def look_alike(booking: PortalBooking, revision: Revision) -> Reservation | None:
    """With the same guest and dates. Only a person can tell whether they wanted a second room."""
    name = revision.booker.name
    for stay in _on_its_dates(booking, revision):
        if is_full_name(name) and is_same_but_for_middle_names(stay.title, name):
            return stay.reservation
    return None


def stays_of(reservation: Reservation, booking: PortalBooking) -> list[Stay]:
    return list(_unclaimed(booking).filter(reservation=reservation))


def _unclaimed(booking: PortalBooking) -> QuerySet[Stay]:
    """Another channel may have brought the same booking, if the hotel has changed its channel manager."""
    claimed = PortalRoom.objects.filter(booking__channel=booking.channel_id).values("stay__reservation")
    stays = Stay.objects.exclude(reservation__in=claimed).filter(is_online_hold=False)
    stays = stays.exclude(reservation__source__startswith=UNDONE_SOURCE)
    return stays.select_related("reservation__guest", "guest").order_by("id")


def _with_its_number(booking: PortalBooking, revision: Revision, hotel: Property) -> list[Stay]:
    code = booking.code
    if not code:
        return []
    # An import makes a reservation of each further room, as “123/2”.
    is_imported = ~Q(source="") & (Q(reference=code) | Q(reference__startswith=f"{code}/"))
    numbered = Reservation.objects.filter(is_imported | Q(portal_code=code)).values_list("pk", flat=True)
    stays = list(_unclaimed(booking).filter(reservation__in=list(numbered)))
    is_telling = len(code) >= TELLING_LENGTH
    if is_telling and not stays and booking.arrival and booking.departure:
        # Where a clerk has typed it.
        overlapping = _unclaimed(booking).filter(arrival__lt=booking.departure, departure__gt=booking.arrival)
        stays = list(overlapping.filter(reservation__portal_code="", reservation__notes__contains=code))

    def is_no_coincidence(stay: Stay) -> bool:
        proofs = (
            keyword(booking.portal) in portals_of(stay.reservation, hotel),
            is_part_of_same_name(stay.reservation.title, revision.booker.name),
            (stay.arrival, stay.departure) in _dates_of(revision),
        )
        return sum(proofs) + is_telling >= 2

    proven = {stay.reservation_id for stay in stays if is_no_coincidence(stay)}
    return [stay for stay in stays if stay.reservation_id in proven]


def _number_of(stay: Stay, booking: PortalBooking) -> str:
    """Another system's own reference says nothing about the portal's number."""
    reservation = stay.reservation
    is_from_portal = keyword(reservation.source) == keyword(booking.portal)
    return portal_number(reservation) if is_from_portal else reservation.portal_code


def _on_its_dates(booking: PortalBooking, revision: Revision) -> list[Stay]:
    dates = _dates_of(revision)
    stays = _unclaimed(booking).filter(status__in=(*Stay.SOLD, Stay.Status.OPTION))
    arriving = stays.filter(arrival__in=[arrival for arrival, _ in dates if arrival])
    return [stay for stay in arriving if (stay.arrival, stay.departure) in dates]


def _made_from_its_block(
    stays: list[Stay], booking: PortalBooking, revision: Revision, hotel: Property
) -> list[Stay]:
    """A calendar names no guest, so staff may not have known the name."""
    mapping = ChannelMapping(booking, hotel)
    type_ids = {mapping.type_id(room, place) for place, room in enumerate(revision.rooms)}
    blocked = set(BlockedNight.objects.filter(stay__in=stays).values_list("stay", flat=True))
    return [
        stay
        for stay in stays
        if stay.pk in blocked and stay.room_type_id in type_ids and is_placeholder(stay.title, booking)
    ]


def is_placeholder(name: str, booking: PortalBooking) -> bool:
    """What staff type for a guest whose name they do not know, such as “Guest” or “Airbnb guest”."""
    return keyword(name) in _NOBODY or keyword(booking.portal) in keyword(name)


def _dates_of(revision: Revision) -> set[tuple[date | None, date | None]]:
    return {(room.arrival, room.departure) for room in revision.rooms}
