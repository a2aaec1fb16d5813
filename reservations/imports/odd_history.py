"""Stays without a night, guests or a price, and negative rates, are kept and reported."""

from reservations.imports import findings
from reservations.imports.stay_row import StayRow
from reservations.models import Stay
from resort_core.tables.notices import Notices


def note_oddities(row: StayRow, notices: Notices) -> None:
    """History is kept as it was."""
    if not row.length:
        notices.add(findings.WithoutNight(), row.reference)
    if (row.nightly_rate or 0) < 0 or (row.total_price or 0) < 0:
        notices.add(findings.NegativeRate(), row.reference)
    if not row.adults + row.children + row.babies:
        notices.add(findings.WithoutGuests(), row.reference)
    if row.nightly_rate is None and row.total_price is None:
        notices.add(findings.WithoutPrice(), row.reference)
    if row.booked_on is None:
        notices.add(findings.WithoutBookingDate(), row.reference)
    if row.status == Stay.Status.CANCELLED and not row.cancelled_on:
        notices.add(findings.WithoutCancellationDate(), row.reference)
