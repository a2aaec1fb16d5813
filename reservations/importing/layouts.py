"""The product's own layout, and the one in which the Antonio hotel data is published."""

from datetime import date, timedelta
from typing import Any

from reservations.defaults import STANDARD_BOARDS
from reservations.importing.rows import IMPORTED_STATUSES, MAX_STAY_NIGHTS, StayRow, check
from resort.core.tables.common_columns import ADULTS, ARRIVAL, COUNTRY, DEPARTURE, EMAIL, LANGUAGE, PHONE
from resort.core.tables.dates import FIRST_YEAR, LAST_YEAR, month_number
from resort.core.tables.layout import BadCell, Choices, Column, Kind, Layout

STATUSES = Choices.of(
    {status.value: status.label for status in IMPORTED_STATUSES},
    confirmed="ok,booked,reserved,bestätigt,confermata",
    in_house="checked in,check-in,angereist",
    stayed="checked out,check-out,departed,completed,abgereist",
    cancelled="canceled,cancelled by guest,cancelled by hotel,storniert,cancellata,annullata",
)
_BOARDS = Choices.of(
    {code: name for code, (name, _) in STANDARD_BOARDS.items()},
    RO="SC,undefined,self catering,no meals",
    BB="bed and breakfast,bed & breakfast,frühstück,colazione",
    HB="halbpension,mezza pensione",
    FB="vollpension,pensione completa",
)
_YES_OR_NO = Choices.of({"yes": "Yes", "no": "No"}, yes="1,1.0,true,y,ja,si", no="0,0.0,false,n,nein")

_PARTY = (
    ADULTS,
    Column("children", Kind.COUNT, "# of children,kinder,bambini", limit=999),
    Column("babies", Kind.COUNT, "infants,# of infants", limit=999),
)
_DETAILS = (
    Column("room_type", Kind.LABEL, "reserved_room_type,unit type,room category,zimmertyp", limit=60),
    Column("room_type_given", Kind.LABEL, "assigned_room_type", limit=60),
    Column("board", Kind.CHOICE, "meal,meal plan,verpflegung,trattamento", choices=lambda: _BOARDS),
    Column("nightly_rate", Kind.AMOUNT, "adr,price per night,daily rate"),
    COUNTRY,
    Column("segment", Kind.LABEL, "market_segment"),
    Column("channel", Kind.LABEL, "distribution_channel"),
    Column("customer_type", Kind.LABEL),
    Column("repeat_guest", Kind.CHOICE, "is_repeated_guest", choices=lambda: _YES_OR_NO),
)
# The row's fields that come from columns of another name.
FIELDS_OF_COLUMN = {
    "first_name": ["guest_name"],
    "last_name": ["guest_name"],
    "nightly_rate": ["nightly_rate", "total_price"],
    "total_price": ["nightly_rate", "total_price"],
    "lead_time": ["booked_on"],
    "reservation_status_date": ["cancelled_on"],
}


def own_row(number: int, place: int, record: dict[str, Any]) -> StayRow:
    values = {name: value for name, value in record.items() if value is not None}
    parts = " ".join(filter(None, (values.pop("first_name", ""), values.pop("last_name", ""))))
    values.setdefault("guest_name", parts)
    values["repeat_guest"] = values.get("repeat_guest") == "yes"
    return check(StayRow(number, **values))


def _published_row(number: int, place: int, record: dict[str, Any]) -> StayRow:
    record.pop("hotel", None)
    year, month_name, day = (record.pop(f"arrival_date_{part}") for part in ("year", "month", "day_of_month"))
    month = int(month_name) if month_name.isdecimal() else month_number(month_name)
    if not month or month > 12:
        raise BadCell("arrival_date_month", f"“{month_name}” is not a month")
    if year < FIRST_YEAR:
        raise BadCell("arrival_date_year", f"{year} is before {FIRST_YEAR}")
    try:
        arrival = date(year, month, day)
    except ValueError:
        raise BadCell("arrival_date_day_of_month", f"{month_name} {year} has no day {day}") from None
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
    return own_row(number, place, record)


OWN = Layout(
    "Resort's own layout",
    (
        Column(
            "reference",
            Kind.TEXT,
            "reservation number,reservation id,booking number,booking id,book number,confirmation code",
            required=True,
        ),
        ARRIVAL,
        DEPARTURE,
        Column(
            "status",
            Kind.CHOICE,
            "reservation status,booking status,stato",
            choices=lambda: STATUSES,
            hints=("status", "state", "cancel", "storn"),
        ),
        Column("booked_on", Kind.DATE, "booked,booking date,reservation date,created"),
        Column("cancelled_on", Kind.DATE, "canceled on,cancellation date,cancelation date"),
        *_PARTY,
        *_DETAILS,
        Column("total_price", Kind.AMOUNT, "total amount,accommodation total"),
        Column("room", Kind.TEXT, "room number,room no,zimmer,camera", limit=20),
        Column("deposit_paid", Kind.AMOUNT, hints=("deposit", "prepaid", "anzahlung", "caparra")),
        Column("guest_name", Kind.TEXT, "guest,guest name(s),name,gast,ospite", limit=200),
        Column("first_name", Kind.TEXT, "guest first name,given name,vorname", limit=99),
        Column("last_name", Kind.TEXT, "guest last name,surname,family name,nachname,cognome", limit=100),
        EMAIL,
        PHONE,
        LANGUAGE,
    ),
    own_row,
    unique="reference",
)
PUBLISHED = Layout(
    "the published hotel booking demand layout",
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
        *_DETAILS,
    ),
    _published_row,
    hotel="hotel",
)
