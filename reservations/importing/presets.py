"""The exports of Booking.com, Airbnb, Cloudbeds and Mews, each known by headings that only it has."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from reservations.importing.layouts import OWN, PUBLISHED, STATUSES, own_row
from reservations.importing.rows import StayRow
from reservations.selling.booking import MAX_ROOMS
from resort.core.money import apportion
from resort.core.tables.layout import BadCell, Choices, Column, Kind, Layout

_TYPE_LENGTH = 60
_MORE_STATUSES = Choices.of(
    STATUSES.labels,
    confirmed=(
        "not confirmed,confirmation pending,optional,trip change requested,arriving today,arriving tomorrow,"
    )
    + ",".join(f"arriving in {days} days" for days in range(2, 15)),
    in_house="currently hosting,checking out today,started",
    stayed="past guest,review guest,review guest - expires soon,awaiting guest review,processed",
    cancelled="canceled by guest,canceled by host,canceled by you,canceled by airbnb,cancelled by host,"
    "cancelled by you,cancelled by airbnb,cancelled by booking",
)
_STATUSES = Choices(STATUSES.labels, {**STATUSES.spellings, **_MORE_STATUSES.spellings})


def _rooms(
    number: int, place: int, record: dict[str, Any], *, channel: str, has_commas: bool
) -> list[StayRow]:
    """A row for several rooms becomes one for each, with the price and the guests shared out."""
    record = record | {"channel": channel or record.get("channel")}
    record["segment"] = record.get("segment") or ("Online portal" if channel else None)
    count, listed = record.pop("rooms", None), record.get("room_type") or ""
    types = [name.strip() for name in listed.split(",")] if (count or 0) > 1 or has_commas else [listed]
    types *= (count or 1) if len(types) == 1 else 1
    if len(types) > MAX_ROOMS or len(types) != (count or len(types)):
        raise BadCell("room_type", f"names {len(types)} types for {count or f'at most {MAX_ROOMS}'} rooms")
    row, even = own_row(number, place, record), [Decimal(1)] * len(types)
    rows = [
        replace(
            row, room_type=name[:_TYPE_LENGTH], reference=f"{row.reference}/{n + 1}" if n else row.reference
        )
        for n, name in enumerate(types)
    ]
    numbers = [text.strip() for text in row.room.split(",")]
    for each, room in zip(rows, numbers if len(numbers) == len(rows) else [""] * len(rows), strict=True):
        each.room = room
    for name in ("adults", "children", "babies", "total_price", "deposit_paid"):
        if (whole := getattr(row, name)) is not None:
            unit = Decimal(1).scaleb(int(whole.as_tuple().exponent)) if isinstance(whole, Decimal) else 1
            for each, share in zip(rows, apportion(int(whole / unit), even), strict=True):
                setattr(each, name, share * unit)
    return rows


def _preset(
    source: str,
    signs: tuple[str, ...],
    *,
    is_portal: bool = False,
    has_commas: bool = False,
    date_order: str = "",
    **headings: str,
) -> Layout[StayRow]:
    """`headings` are further names for the own layout's columns."""
    longer = {"room_type": 1000, "room": 200}
    columns = [
        replace(
            column,
            aliases=f"{headings.get(column.name, '')},{column.aliases}",
            limit=longer.get(column.name, column.limit),
            choices=(lambda: _STATUSES) if column.name == "status" else column.choices,
        )
        for column in OWN.columns
    ]
    if "rooms" in headings:
        columns = [column for column in columns if column.name != "room"]
        columns.append(Column("rooms", Kind.COUNT, headings["rooms"], limit=MAX_ROOMS))
    build = partial(_rooms, channel=source * is_portal, has_commas=has_commas)
    return Layout(f"{source}'s export", tuple(columns), build, "reference", "", source, signs, date_order)


PRESETS = (
    _preset(
        "Booking.com",
        (
            "book number,reservation number,buchungsnummer,reservierungsnummer,n° di prenotazione",
            "rooms,zimmer,camere",
            "price,preis,prezzo",
        ),
        is_portal=True,
        reference="buchungsnummer,reservierungsnummer,n° di prenotazione",
        guest_name="gästename(n),name des gastes/der gäste,nome ospite(i)",
        booked_on="gebucht am,data di prenotazione",
        cancelled_on="stornierungsdatum,data di cancellazione",
        rooms="zimmer,camere",
        room_type="art der wohneinheit,tipologia di unità",
        total_price="price,preis,prezzo",
    ),
    _preset(
        "Airbnb",
        ("confirmation code", "listing"),
        is_portal=True,
        arrival="start date",
        departure="end date",
        room_type="listing",
        total_price="earnings",
        phone="contact",
    ),
    _preset(
        "Cloudbeds",
        ("reservation number", "accommodation total", "check in date"),
        has_commas=True,
        date_order="dmy",
        channel="source",
    ),
    _preset(
        "Mews",
        ("number", "requested category"),
        reference="number",
        cancelled_on="canceled,cancelled",
        adults="person count",
        room_type="requested category",
        room="space number",
        channel="origin",
    ),
)
LAYOUTS = (OWN, PUBLISHED, *PRESETS)
