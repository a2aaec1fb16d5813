"""The status of an imported stay: what its dates decide where the file is silent."""

from datetime import date

from reservations.imports import findings
from reservations.imports.stay_row import StayRow
from reservations.models import Stay
from resort_core.tables.notices import Notices


def settle_status(row: StayRow, today: date, notices: Notices, *, knows_arrivals: bool) -> None:
    status = _status_on(row, today, knows_arrivals=knows_arrivals)
    if status != row.status:
        notices.add(findings.StatusFromDates(), row.reference)
        row.status = status
    is_late_to_arrive = row.arrival < today and status == Stay.Status.CONFIRMED
    is_late_to_leave = row.departure < today and status == Stay.Status.IN_HOUSE
    if is_late_to_arrive or is_late_to_leave:
        notices.add(findings.Overdue(), row.reference)


def _status_on(row: StayRow, today: date, *, knows_arrivals: bool) -> str:
    """Many exports say only "confirmed", or nothing, even of stays that have begun or are long over.

    In a file that marks other guests as in house, a confirmed one has not arrived.
    """
    if row.status not in ("", Stay.Status.CONFIRMED):
        return row.status
    if row.departure < today:
        return Stay.Status.STAYED
    is_missing = row.status == Stay.Status.CONFIRMED and knows_arrivals
    return Stay.Status.IN_HOUSE if row.arrival < today and not is_missing else Stay.Status.CONFIRMED
