"""The dates that make a bad row: in the wrong order, too far apart, or still to come."""

from datetime import date

from reservations.imports import findings
from reservations.imports.findings import CancelledBeforeBooked, StayTooLong
from reservations.imports.stay_row import StayRow
from reservations.models import Stay
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.findings import DepartureBeforeArrival

MAX_STAY_NIGHTS = 730


def with_checked_dates(row: StayRow) -> StayRow:
    """Refuses what cannot be true on any day."""
    if row.length < 0:
        raise BadCell("departure", DepartureBeforeArrival(row.arrival, row.departure))
    if row.length > MAX_STAY_NIGHTS:
        raise BadCell("departure", StayTooLong(row.length, MAX_STAY_NIGHTS))
    if not row.status and row.cancelled_on:
        row.status = Stay.Status.CANCELLED
    if row.status != Stay.Status.CANCELLED:
        row.cancelled_on = None
    if row.cancelled_on and row.booked_on and row.cancelled_on < row.booked_on:
        raise BadCell("cancelled_on", CancelledBeforeBooked(row.cancelled_on, row.booked_on))
    return row


def check_against_calendar(row: StayRow, today: date) -> None:
    """Refuses what cannot have happened yet."""
    if row.status == Stay.Status.STAYED and row.departure > today:
        raise BadCell("status", findings.OverButEndsLater(row.departure))
    if row.status in (Stay.Status.IN_HOUSE, Stay.Status.NO_SHOW) and row.arrival > today:
        raise BadCell("status", findings.BegunButBeginsLater(Stay.Status(row.status), row.arrival))
    for name, day in (("booked_on", row.booked_on), ("cancelled_on", row.cancelled_on)):
        if day and day > today:
            raise BadCell(name, findings.DayInTheFuture(day))
