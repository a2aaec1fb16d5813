"""Finds the rows of a portal's export that are here already: by hand, from a block, or by a channel."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from reservations.guest_matching import is_part_of_same_name
from reservations.imports import findings
from reservations.imports.booking_in_two_files import difference
from reservations.imports.reimport_rooms import booking_of
from reservations.imports.stay_row import StayRow
from reservations.models import Reservation, Stay
from resort_core.imports.report import Report
from resort_core.tables.reader import Table
from resort_core.text import keyword


def leave_out_entered(
    table: Table[StayRow], portals: set[str], source: str, report: Report
) -> dict[str, Stay]:
    """Returns the stays that those rows stand for, by the portal's number. `portals` are keywords."""
    entered = _entered_stays(table.rows, portals, source)
    if not entered:
        return {}
    for row in table.rows:
        if stay := entered.get(row.reference):
            entered_as = findings.EnteredAs(row.reference, stay.reservation.reference)
            report.notices.add(findings.EnteredByStaff(), entered_as)
            if differs := difference(row, stay):
                report.conflicts.add(findings.EnteredOtherwise(row.number, entered_as, differs))
    table.rows = [row for row in table.rows if row.reference not in entered]
    return entered


def _entered_stays(rows: Sequence[StayRow], portals: set[str], source: str) -> dict[str, Stay]:
    """By the row's reference. The portal's number decides; then the guest's name; then the dates alone."""
    own = Reservation.objects.filter(source="").values_list("channel", flat=True).distinct()
    channels = [channel for channel in own if keyword(channel) in portals]
    if not channels:
        return {}
    imported = set(Reservation.objects.filter(source=source).values_list("reference", flat=True))
    rows = [row for row in rows if keyword(row.channel) in portals and row.reference not in imported]
    stays = Stay.objects.filter(reservation__source="", reservation__channel__in=channels)
    stays = stays.select_related("reservation__guest", "guest", "room_type").order_by("id")
    found = _by_portal_number(rows, stays)
    left = [stay for stay in stays if not stay.reservation.portal_code and stay.status not in Stay.RELEASED]

    def pair(fits: Callable[[StayRow, Stay], bool], *, must_be_alone: bool) -> None:
        for stay in list(left):
            portal = keyword(stay.reservation.channel)
            overlapping = [
                row for row in rows if row.arrival < stay.departure and stay.arrival < row.departure
            ]
            of_its_portal = [row for row in overlapping if keyword(row.channel) == portal]
            fitting = [row for row in of_its_portal if row.reference not in found and fits(row, stay)]
            # A guest who cancelled and booked again is here under the booking that stands.
            fitting.sort(key=lambda row: row.status in Stay.RELEASED)
            if len(fitting) == 1 or (fitting and not must_be_alone):
                found[fitting[0].reference] = stay
                left.remove(stay)

    pair(_has_its_name, must_be_alone=False)
    pair(_has_its_dates, must_be_alone=True)
    return found


def _by_portal_number(rows: Sequence[StayRow], stays: Iterable[Stay]) -> dict[str, Stay]:
    """A booking's further rooms have its number too. Those that agree are paired first."""
    by_number = defaultdict(list)
    for stay in stays:
        by_number[stay.reservation.portal_code].append(stay)
    numbers = by_number.keys() - {""}
    found = {}
    for must_agree in (True, False):
        for row in rows:
            number = row.reference if row.reference in numbers else booking_of(row.reference, numbers)
            unpaired = by_number[number] if row.reference not in found else []
            if fitting := [stay for stay in unpaired if not (must_agree and difference(row, stay))]:
                found[row.reference] = fitting[-1]
                unpaired.remove(fitting[-1])
    return found


def _has_its_name(row: StayRow, stay: Stay) -> bool:
    """Staff may have typed only the surname."""
    return is_part_of_same_name(row.guest_name, stay.title)


def _has_its_dates(row: StayRow, stay: Stay) -> bool:
    is_of_its_type = keyword(row.room_type) in (keyword(stay.room_type.code), keyword(stay.room_type.name))
    return is_of_its_type and not difference(row, stay)
