"""Finds the rows whose booking is here already from another file or from the desk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import chain

from reservations.guest_matching import is_full_name, name_key
from reservations.imports import findings
from reservations.imports.reimport_rooms import booking_of
from reservations.imports.stay_row import StayRow
from reservations.models import Reservation, Stay
from resort_core.imports.importer import UNNAMED_SOURCE
from resort_core.imports.report import Report
from resort_core.phrases import Plural
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.findings import Finding
from resort_core.tables.options import LOOK_ALIKES
from resort_core.tables.reader import Table
from resort_core.text import keyword

# Two systems can both count from 1, but a number this long is no coincidence.
TELLING_LENGTH = 6
# How the source begins of what is left of an undone import, which stands for no booking.
UNDONE_SOURCE = "undone import"


@dataclass(frozen=True, slots=True, eq=False)
class FileBooking:
    """One room, as far as it tells which booking it is."""

    source: str
    reference: str
    # The reference without the room's place in the booking.
    number: str
    portal_code: str
    channel: str
    guest_name: str
    status: str
    arrival: date
    departure: date
    total: Decimal | None
    reservation_id: int = 0

    @property
    def portal_number(self) -> str:
        is_portals_own = bool(self.source) and keyword(self.channel) == keyword(self.source)
        return self.portal_code or (self.number if is_portals_own else "")

    @property
    def name(self) -> str:
        return name_key(self.guest_name)

    @property
    def dates(self) -> tuple[date, date]:
        return self.arrival, self.departure

    @property
    def known_by(self) -> findings.KnownBy:
        return findings.KnownBy(self.reference, source=self.source)


def leave_out_twins(table: Table[StayRow], source: str, look_alikes: str, report: Report) -> None:
    twins = _find_twins(table.rows, source, look_alikes)
    if not twins:
        return
    for row in table.rows:
        if twin := twins.get(row.reference):
            in_file = findings.KnownBy(row.reference, portal_code=row.portal_code)
            report.twins.add(findings.HereAlready(row.number, in_file, twin.known_by))
            report.twin_ids.append(twin.reservation_id)
            if differs := difference(row, twin):
                report.conflicts.add(findings.HereOtherwise(row.number, in_file, twin.known_by, differs))
    table.rows = [row for row in table.rows if row.reference not in twins]


def difference(row: StayRow, stay: Stay | FileBooking) -> Finding | None:
    """It is a conflict if only one of them is cancelled, or if their dates differ."""
    if (row.status in Stay.RELEASED) != (stay.status in Stay.RELEASED):
        return findings.OtherStatusInFile(Stay.Status(row.status or Stay.Status.CONFIRMED))
    if row.status in Stay.RELEASED or (row.arrival, row.departure) == (stay.arrival, stay.departure):
        return None
    return findings.OtherDatesInFile()


def _find_twins(rows: Sequence[StayRow], source: str, look_alikes: str) -> dict[str, FileBooking]:
    """By the row's reference. A shared number decides; then the guest and the dates, or else the user."""
    new = _not_yet_imported(rows, source) if Stay.objects.exists() else []
    others = _of_other_files(rows, source) if new else []
    if not others:
        return {}
    matching = _Matching(new, others)
    for test in (_is_same_room, _has_same_number):
        matching.pair(_numbers, test)
    if look_alikes != "other":
        matching.pair(_guest_and_dates, _is_surely_the_same)
        doubtful = matching.pair(_guest_and_dates, _may_be_the_same)
        if doubtful and not look_alikes:
            ours, theirs = doubtful[0]
            raise ChoiceNeeded(
                "rows_look_like_stored",
                Plural(
                    "The guest and the dates of {count:,} row are those of a reservation "
                    "that is here already: {reference} is like {stored}. Say whether they are the same.",
                    "The guest and the dates of {count:,} rows are those of a reservation "
                    "that is here already: {reference} is like {stored}. Say whether they are the same.",
                ),
                count=len(doubtful),
                reference=ours.reference,
                stored=theirs.known_by,
                option="look_alikes",
                choices=tuple(LOOK_ALIKES),
            )
    return matching.found


class _Matching:
    """A stored room stands for one row at most."""

    def __init__(self, ours: list[FileBooking], others: list[FileBooking]) -> None:
        self._ours = ours
        self._others = others
        self.found: dict[str, FileBooking] = {}

    def pair(
        self,
        keys: Callable[[FileBooking], Iterable[object]],
        test: Callable[[FileBooking, FileBooking], bool],
    ) -> list[tuple[FileBooking, FileBooking]]:
        by_key = defaultdict(list)
        for other in self._others:
            for key in keys(other):
                by_key[key].append(other)
        pairs = []
        taken = set(self.found.values())
        for ours in self._ours:
            if ours.reference in self.found:
                continue
            candidates = chain.from_iterable(by_key.get(key, ()) for key in keys(ours))
            fitting = (other for other in candidates if other not in taken and test(ours, other))
            if twin := next(fitting, None):
                self.found[ours.reference] = twin
                taken.add(twin)
                pairs.append((ours, twin))
        return pairs


def _numbers(booking: FileBooking) -> list[str]:
    return [number for number in (booking.portal_code, booking.number) if number]


def _guest_and_dates(booking: FileBooking) -> list[object]:
    return [(booking.name, booking.dates)] if booking.guest_name else []


def _has_same_number(ours: FileBooking, other: FileBooking) -> bool:
    """They share a number; the question is whether by chance."""
    shared = set(_numbers(ours)) & set(_numbers(other))
    if ours.source == other.source and shared.isdisjoint((ours.number, other.number)):
        # One system may give each room of a portal's booking a number of its own.
        return False
    is_portals = not shared.isdisjoint((ours.portal_number, other.portal_number))
    is_long = max(map(len, shared)) >= TELLING_LENGTH
    has_same_dates = ours.dates == other.dates
    if ours.name and ours.name == other.name:
        return is_long or has_same_dates
    is_nameless = not (ours.name and other.name)
    return (is_portals and (is_long or has_same_dates)) or (is_long and has_same_dates and is_nameless)


def _is_same_room(ours: FileBooking, other: FileBooking) -> bool:
    """Of a booking's several rooms, those that agree are paired first."""
    return _has_same_number(ours, other) and ours.dates == other.dates and _both_stand_or_not(ours, other)


def _both_stand_or_not(ours: FileBooking, other: FileBooking) -> bool:
    return (ours.status in Stay.RELEASED) == (other.status in Stay.RELEASED)


def _may_be_the_same(ours: FileBooking, other: FileBooking) -> bool:
    """A guest may cancel and book again, or book a second room on another portal."""
    numbers = {ours.portal_number, other.portal_number} - {""}
    return len(numbers) < 2 and _both_stand_or_not(ours, other)


def _is_surely_the_same(ours: FileBooking, other: FileBooking) -> bool:
    if ours.source == other.source:
        # It may be a second room, booked since the last export.
        return False
    has_same_channel = bool(ours.channel) and keyword(ours.channel) == keyword(other.channel)
    has_same_price = bool(ours.total) and ours.total == other.total and not (ours.channel and other.channel)
    has_full_name = is_full_name(ours.guest_name)
    return _may_be_the_same(ours, other) and has_full_name and (has_same_channel or has_same_price)


def _not_yet_imported(rows: Sequence[StayRow], source: str) -> list[FileBooking]:
    imported = set(Reservation.objects.filter(source=source).values_list("reference", flat=True))
    references = {row.reference for row in rows}
    return [
        FileBooking(
            source=source,
            reference=row.reference,
            number=booking_of(row.reference, references),
            portal_code=row.portal_code,
            channel=row.channel,
            guest_name=row.guest_name,
            status=row.status,
            arrival=row.arrival,
            departure=row.departure,
            total=row.value,
        )
        for row in rows
        if row.reference not in imported
    ]


def _of_other_files(rows: Sequence[StayRow], source: str) -> list[FileBooking]:
    """Two files without a source may come from two systems, so what this one lacks counts too."""
    references = {row.reference for row in rows}
    stored = _stored_bookings(source)
    return [each for each in stored if each.source != source or each.number not in references]


def _stored_bookings(source: str) -> list[FileBooking]:
    """Without those of the source, if it has a name."""
    stays = Stay.objects.exclude(status=Stay.Status.EXPIRED)
    if source != UNNAMED_SOURCE:
        stays = stays.exclude(reservation__source=source)
    stays = stays.exclude(reservation__source__startswith=UNDONE_SOURCE)
    paths = [
        f"reservation__{name}" for name in ("source", "reference", "portal_code", "channel", "guest__name")
    ]
    paths += ["status", "arrival", "departure", "imported_total", "reservation_id"]
    stored = list(stays.order_by("id").values_list(*paths))
    references = {row[1] for row in stored}
    return [
        FileBooking(system, reference, booking_of(reference, references), code, channel, name or "", *stay)
        for system, reference, code, channel, name, *stay in stored
    ]
