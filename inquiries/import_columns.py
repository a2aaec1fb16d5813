"""An inquiry as a file describes it."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any

from inquiries.import_findings import BeforeReceipt
from inquiries.models.inquiry import MAX_MESSAGE
from reservations.guest_matching import contact_key
from reservations.imports.adults_and_children import ages_in_list
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.common_columns import ADULTS, ARRIVAL, COUNTRY, DEPARTURE, EMAIL, LANGUAGE, PHONE
from resort_core.tables.findings import DepartureBeforeArrival
from resort_core.tables.layout import Column, Kind, Layout


@dataclass(slots=True)
class InquiryRow:
    number: int
    reference: str
    received_at: datetime
    guest: str = ""
    email: str = ""
    phone: str = ""
    arrival: date | None = None
    departure: date | None = None
    adults: int | None = None
    children_ages: list[int] = field(default_factory=list)
    country: str = ""
    language: str = ""
    source: str = ""
    message: str = ""
    answered_at: datetime | None = None
    booked_at: datetime | None = None

    @property
    def guest_key(self) -> str:
        """For a backtest, which reads a file without a hotel."""
        return self.guest_key_in("")

    def guest_key_in(self, hotel_country: str) -> str:
        country = self.country or hotel_country
        return contact_key(name=self.guest, email=self.email, phone=self.phone, country=country)


def _row(number: int, place: int, record: dict[str, Any]) -> InquiryRow:
    values = {name: value for name, value in record.items() if value is not None}
    ages = ages_in_list(values.pop("children_ages", ""))
    row = InquiryRow(number, children_ages=ages, **values)
    if row.arrival and row.departure and row.departure < row.arrival:
        raise BadCell("departure", DepartureBeforeArrival(row.arrival, row.departure))
    for name in ("answered_at", "booked_at"):
        moment = getattr(row, name)
        if moment and moment < row.received_at:
            # A date without a time reads as midnight, which is before a request of the same day.
            if row.received_at - moment >= timedelta(days=1):
                raise BadCell(name, BeforeReceipt())
            setattr(row, name, row.received_at)
    return row


LAYOUTS = (
    Layout(
        (
            Column("reference", Kind.TEXT, "inquiry id,request id,id", required=True, is_identifier=True),
            Column("received_at", Kind.MOMENT, "received,received on,created,request date", required=True),
            Column("guest", Kind.TEXT, "guest name,name,guest id", limit=200),
            EMAIL,
            PHONE,
            replace(ARRIVAL, required=False),
            replace(DEPARTURE, required=False),
            ADULTS,
            Column("children_ages", Kind.TEXT, "children's ages,child ages,ages", limit=150),
            COUNTRY,
            LANGUAGE,
            Column("source", Kind.LABEL, "channel"),
            Column("message", Kind.MESSAGE, limit=MAX_MESSAGE),
            Column("answered_at", Kind.MOMENT, "answered,answered on,replied at"),
            Column("booked_at", Kind.MOMENT, "booked on"),
        ),
        _row,
        unique="reference",
    ),
)
