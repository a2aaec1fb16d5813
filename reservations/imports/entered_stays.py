"""Finds the rows of a portal's export that staff have entered already, by hand or from a calendar's block."""

from collections.abc import Callable, Sequence

from reservations.imports.duplicates import Booking
from reservations.imports.rows import StayRow
from reservations.models import Reservation, Stay
from resort_core.text import fold, keyword


def entered_stays(rows: Sequence[StayRow], portals: set[str], source: str) -> dict[str, Stay]:
    """By the row's reference. The portal's number decides; then the guest's name; then the dates alone."""
    own = Reservation.objects.filter(source="").values_list("channel", flat=True).distinct()
    if not (channels := [channel for channel in own if keyword(channel) in portals]):
        return {}
    imported = set(Reservation.objects.filter(source=source).values_list("reference", flat=True))
    rows = [row for row in rows if keyword(row.channel) in portals and row.reference not in imported]
    stays = Stay.objects.filter(reservation__source="", reservation__channel__in=channels)
    stays = stays.select_related("reservation__guest", "guest", "room_type").order_by("id")
    by_code = {stay.reservation.portal_code: stay for stay in stays if stay.reservation.portal_code}
    found = {row.reference: by_code[row.reference] for row in rows if row.reference in by_code}
    left = [stay for stay in stays if not stay.reservation.portal_code and stay.status not in Stay.RELEASED]

    def pair(fits: Callable[[StayRow, Stay], bool], *, must_be_alone: bool) -> None:
        for stay in list(left):
            fitting = [
                row
                for row in rows
                if row.arrival < stay.departure
                and stay.arrival < row.departure
                and row.reference not in found
                and keyword(row.channel) == keyword(stay.reservation.channel)
                and fits(row, stay)
            ]
            # A guest who cancelled and booked again is here under the booking that stands.
            fitting.sort(key=lambda row: row.status in Stay.RELEASED)
            if len(fitting) == 1 or (fitting and not must_be_alone):
                found[fitting[0].reference] = stay
                left.remove(stay)

    pair(_has_its_name, must_be_alone=False)
    pair(_has_its_dates, must_be_alone=True)
    return found


def difference(row: StayRow, stay: Stay | Booking) -> str:
    if (row.status in Stay.RELEASED) != (stay.status in Stay.RELEASED):
        return f"is {Stay.Status(row.status or Stay.Status.CONFIRMED).label.lower()} in the file"
    is_same = row.status in Stay.RELEASED or (row.arrival, row.departure) == (stay.arrival, stay.departure)
    return "" if is_same else "has other dates in the file"


def _has_its_name(row: StayRow, stay: Stay) -> bool:
    """Staff may have typed only the surname."""
    theirs, ours = (set(fold(name).replace(",", " ").split()) for name in (row.guest_name, stay.title))
    return bool(theirs and ours) and (ours <= theirs or theirs <= ours)


def _has_its_dates(row: StayRow, stay: Stay) -> bool:
    is_of_its_type = keyword(row.room_type) in (keyword(stay.room_type.code), keyword(stay.room_type.name))
    return is_of_its_type and not difference(row, stay)
