"""The layout of the published hotel_bookings.csv, which has neither references nor whole dates."""

from datetime import date, timedelta
from typing import Any

from reservations.imports import findings
from reservations.imports.columns import DETAILS, PARTY, known_column
from reservations.imports.impossible_dates import MAX_STAY_NIGHTS
from reservations.imports.row_reader import TYPE_LENGTH, one_row
from reservations.imports.status_and_board_words import (
    NO_STAY,
    STATUSES,
)
from reservations.imports.stay_row import StayRow
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR, month_number
from resort_core.tables.layout import Column, Kind, Layout


def _published_row(number: int, place: int, record: dict[str, Any]) -> StayRow:
    record.pop("hotel", None)
    year = record.pop("arrival_date_year")
    month_name = record.pop("arrival_date_month")
    day = record.pop("arrival_date_day_of_month")
    month = int(month_name) if month_name.isdecimal() else month_number(month_name)
    if not month or month > 12:
        raise BadCell("arrival_date_month", findings.NotAMonth(text=month_name))
    if year < FIRST_YEAR:
        raise BadCell("arrival_date_year", findings.YearTooEarly(year, FIRST_YEAR))
    try:
        arrival = date(year, month, day)
    except ValueError:
        raise BadCell("arrival_date_day_of_month", findings.NoSuchDay(month_name, year, day)) from None
    nights = record.pop("stays_in_weekend_nights") + record.pop("stays_in_week_nights")
    lead_time = record.pop("lead_time", None)
    record |= {
        # The layout has no reference, so the row's place among its hotel's rows serves.
        "reference": str(place),
        "arrival": arrival,
        "departure": arrival + timedelta(nights),
        "booked_on": None if lead_time is None else arrival - timedelta(lead_time),
        "cancelled_on": record.pop("reservation_status_date", None),
    }
    return one_row(number, record)


PUBLISHED = Layout(
    (
        Column("hotel", Kind.TEXT),
        Column("arrival_date_year", Kind.COUNT, required=True, limit=LAST_YEAR),
        Column("arrival_date_month", Kind.TEXT, required=True, limit=20),
        Column("arrival_date_day_of_month", Kind.COUNT, required=True, limit=31),
        Column("stays_in_weekend_nights", Kind.COUNT, required=True, limit=MAX_STAY_NIGHTS),
        Column("stays_in_week_nights", Kind.COUNT, required=True, limit=MAX_STAY_NIGHTS),
        Column("lead_time", Kind.COUNT, limit=3650),
        Column("status", Kind.CHOICE, "reservation_status", required=True, choices=lambda: STATUSES),
        Column("reservation_status_date", Kind.DATE),
        *PARTY,
        known_column("room_type", Kind.LABEL, limit=TYPE_LENGTH),
        *DETAILS,
    ),
    _published_row,
    hotel="hotel",
    is_foreign_row=lambda record: record["status"] == NO_STAY,
)
