"""What the report of an import says about its rows."""

from collections import Counter
from decimal import Decimal

from reservations.imports.rows import StayRow
from reservations.models import Stay
from reservations.room_assignment.stays_without_room import misfits
from resort_core.imports.report import Report
from resort_core.models import Property
from resort_core.money import round_money
from resort_core.tables.layout import Notices
from resort_core.text import plural


def facts(rows: list[StayRow], currency: str) -> list[str]:
    counts = Counter(row.status for row in rows)
    statuses = ", ".join(f"{counts[s]:,} {s.label.lower()}" for s in Stay.Status if counts[s])
    lines = [f"{plural(len(rows), 'reservation')}: {statuses}."] if rows else []
    for text, group in (("stayed", [Stay.Status.STAYED]), ("in house or to come", Stay.LIVE)):
        if chosen := [row for row in rows if row.status in group and row.length]:
            value = round_money(sum((row.value for row in chosen), Decimal(0)), currency)
            nights = plural(sum(row.length for row in chosen), "night")
            lines.append(f"{nights} {text}, worth {value:,} {currency} at the file's rates.")
    if paid := sum(row.deposit_paid for row in rows if row.status in Stay.LIVE):
        lines.append(f"{round_money(Decimal(paid), currency):,} {currency} of that is paid already.")
    return lines


def note_oddities(row: StayRow, notices: Notices) -> None:
    oddities = {
        "Without a night, kept": not row.length,
        "With a negative rate, kept": (row.nightly_rate or 0) < 0 or (row.total_price or 0) < 0,
        "Without guests, kept": not row.adults + row.children + row.babies,
        "Without a price, counted as 0": row.nightly_rate is None and row.total_price is None,
        "Without a booking date, so of no use for learning pickup": row.booked_on is None,
        "Cancelled on an unknown date": row.status == Stay.Status.CANCELLED and not row.cancelled_on,
    }
    for text, applies in oddities.items():
        if applies:
            notices.add(text, row.reference)


def list_misfits(report: Report) -> None:
    for misfit in misfits(Property.current()):
        report.misfits.add(f"{misfit.stay.reservation.reference}, {misfit.stay}: {misfit.reason}.")
