"""The columns of a reservations file: Resort's own layout, and that of the published hotel_bookings.csv."""

from datetime import date, timedelta
from typing import Any

from reservations.imports import findings
from reservations.imports.headings import GUESSES, HEADINGS, HINTS
from reservations.imports.row_reader import ROOM_LENGTH, TYPE_LENGTH, is_no_stay, one_row, stay_rows
from reservations.imports.same_reference import settle_repeats
from reservations.imports.status_and_board_words import (
    BOARDS,
    NO_STAY,
    ROW_TYPES,
    STATUSES,
    YES_OR_NO,
    looks_like_foreign_currencies,
    looks_like_row_types,
    looks_like_statuses,
)
from reservations.imports.stay_row import MAX_STAY_NIGHTS, StayRow
from reservations.sales.new_reservation import MAX_ROOMS
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.common_columns import ADULTS, ARRIVAL, COUNTRY, DEPARTURE, EMAIL, LANGUAGE, PHONE
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR, month_number
from resort_core.tables.layout import Column, Kind, Layout, keywords
from resort_core.wording import Phrase


def _column(name: str, kind: Kind, **more: Any) -> Column:
    hints = keywords(HINTS.get(name, ""))
    return Column(name, kind, HEADINGS.get(name, ""), guesses=GUESSES.get(name, ""), hints=hints, **more)


_PARTY = (ADULTS, _column("children", Kind.COUNT, limit=999), _column("babies", Kind.COUNT, limit=999))
_DETAILS = (
    Column("room_type_given", Kind.LABEL, "assigned_room_type", limit=TYPE_LENGTH),
    _column("board", Kind.CHOICE, choices=lambda: BOARDS),
    _column("nightly_rate", Kind.AMOUNT),
    COUNTRY,
    Column("segment", Kind.LABEL, "market_segment"),
    _column("channel", Kind.LABEL),
    Column("customer_type", Kind.LABEL),
    Column("repeat_guest", Kind.CHOICE, "is_repeated_guest", choices=lambda: YES_OR_NO),
)
# The row's fields that come from columns of another name.
FIELDS_OF_COLUMN = {
    "first_name": ["guest_name"],
    "last_name": ["guest_name"],
    "booked_by": ["guest_name"],
    "persons": ["adults"],
    "children_ages": ["children_ages", "children", "babies"],
    "nightly_rate": ["nightly_rate", "total_price"],
    "total_price": ["nightly_rate", "total_price"],
    "lead_time": ["booked_on"],
    "reservation_status_date": ["cancelled_on"],
}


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


OWN = Layout[StayRow](
    (
        _column("reference", Kind.TEXT, required=True, is_identifier=True),
        ARRIVAL,
        DEPARTURE,
        _column("status", Kind.CHOICE, choices=lambda: STATUSES, telltale=looks_like_statuses),
        _column("booked_on", Kind.DATE),
        _column("cancelled_on", Kind.DATE),
        *_PARTY,
        _column("children_ages", Kind.TEXT, limit=300),
        _column("persons", Kind.COUNT, limit=999),
        _column("rooms", Kind.COUNT, limit=MAX_ROOMS),
        # A row for several rooms may list their types and numbers.
        _column("room_type", Kind.LABEL, limit=TYPE_LENGTH * MAX_ROOMS),
        _column("room", Kind.TEXT, limit=ROOM_LENGTH * MAX_ROOMS),
        *_DETAILS,
        _column(
            "total_price",
            Kind.AMOUNT,
            instead="nightly_rate",
            advice=Phrase("Choose it if it is the whole stay's price. A night's price is the nightly_rate."),
        ),
        _column(
            "deposit_paid",
            Kind.AMOUNT,
            advice=Phrase("Choose it if guests have paid these amounts. If they are only due, choose none."),
        ),
        _column("currency", Kind.CURRENCY, telltale=looks_like_foreign_currencies),
        _column("guest_name", Kind.TEXT, limit=200),
        _column("first_name", Kind.TEXT, limit=99),
        _column("last_name", Kind.TEXT, limit=100),
        _column("booked_by", Kind.TEXT, limit=200),
        EMAIL,
        PHONE,
        LANGUAGE,
        _column("portal_code", Kind.TEXT, is_identifier=True),
        _column("row_type", Kind.CHOICE, choices=lambda: ROW_TYPES, telltale=looks_like_row_types),
    ),
    stay_rows,
    is_foreign_row=is_no_stay,
    finish=settle_repeats,
)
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
        *_PARTY,
        _column("room_type", Kind.LABEL, limit=TYPE_LENGTH),
        *_DETAILS,
    ),
    _published_row,
    hotel="hotel",
    is_foreign_row=lambda record: record["status"] == NO_STAY,
)
