"""What the report of an import says about its rows: their sums, and the stays without a room."""

from collections import Counter
from decimal import Decimal

from reservations.imports import findings
from reservations.imports.stay_row import StayRow
from reservations.models import Stay
from reservations.room_assignment.stays_without_room import stays_without_room
from resort_core.dates import Span
from resort_core.imports.report import Report
from resort_core.models import Property
from resort_core.money import round_money
from resort_core.stored_facts import AnyFact


def summary_of(rows: list[StayRow], currency: str) -> list[AnyFact]:
    if not rows:
        return []
    counts = Counter(row.status for row in rows)
    statuses = [findings.StatusCount(status, counts[status]) for status in Stay.Status if counts[status]]
    summary: list[AnyFact] = [findings.ReservationsByStatus(len(rows), statuses)]
    for kind, group in ((findings.NightsStayed, [Stay.Status.STAYED]), (findings.NightsToCome, Stay.LIVE)):
        if chosen := [row for row in rows if row.status in group and row.length]:
            nights = sum(row.length for row in chosen)
            value = sum((row.value for row in chosen), Decimal(0))
            summary.append(kind(nights, round_money(value, currency), currency))
    if paid := sum(row.deposit_paid for row in rows if row.status in Stay.LIVE):
        summary.append(findings.PaidAlready(round_money(Decimal(paid), currency), currency))
    return summary


def list_stays_without_room(report: Report) -> None:
    for entry in stays_without_room(Property.current()):
        stay = entry.stay
        dates = Span(stay.arrival, stay.departure)
        report.misfits.add(findings.WithoutRoom(stay.reservation.reference, dates, entry.reason))
