"""The exports of Booking.com, Airbnb, Cloudbeds and Mews, each known by headings that only it has."""

from dataclasses import replace
from functools import partial
from typing import Any

from reservations.imports.columns import OWN
from reservations.imports.headings import HEADINGS
from reservations.imports.hotel_bookings_csv import PUBLISHED
from reservations.imports.row_reader import stay_rows
from reservations.imports.same_reference import settle_repeats
from reservations.imports.status_and_board_words import STATUSES
from reservations.imports.stay_row import StayRow
from resort_core.tables.layout import Choices, Column, Layout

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


def _portal_rows(number: int, place: int, record: dict[str, Any], *, portal: str) -> list[StayRow]:
    record["channel"] = portal
    record["segment"] = record.get("segment") or "Online portal"
    return stay_rows(number, place, record)


def _preset(
    source: str,
    signs: tuple[str, ...],
    *,
    is_portal: bool = False,
    has_commas: bool = False,
    repeats: str = "",
    **headings: str,
) -> Layout[StayRow]:
    """`headings` are further names for the own layout's columns."""

    def adapted(column: Column) -> Column:
        aliases = column.aliases
        if column.name == "room" and "rooms" in headings:
            # Here "Zimmer" is how many rooms there are.
            aliases = ""
        if column.name == "status":
            column = replace(column, choices=lambda: _STATUSES)
        if column.name == "deposit_paid" and is_portal:
            # What a portal calls paid is its own money.
            column = replace(column, guesses="", hints=())
        return replace(column, aliases=f"{headings.get(column.name, '')},{aliases}")

    build = partial(_portal_rows, portal=source) if is_portal else partial(stay_rows, has_commas=has_commas)
    return replace(
        OWN,
        columns=tuple(map(adapted, OWN.columns)),
        build=build,
        finish=partial(settle_repeats, habit=repeats),
        source=source,
        signs=signs,
    )


_BOOKING_ROOMS = "rooms,zimmer,camere,camere/unità,chambres,hébergements,habitaciones,quartos,kamers"
_BOOKING_PRICE = "price,preis,prezzo,prix,tarif,precio,preço,prijs"
# A hotel's own list may well have a number, a room and a price, but none of these.
_BOOKING_ONLY = (
    "guest name(s),booker country,commission %,unit type,gästename(n),name des gastes/der gäste,"
    "kommission %,art der wohneinheit,nome ospite(i),% commissione,tipologia di unità,"
    "montant de la commission,nombre del cliente (o clientes),importe de la comisión,commissiebedrag"
)
_AIRBNB_CODE = (
    "confirmation code,bestätigungscode,codice di conferma,code de confirmation,código de confirmación"
)
_AIRBNB_HEADINGS: dict[str, Any] = {
    "arrival": "start date,startdatum,data di inizio,date de début,fecha de inicio",
    "departure": "end date,enddatum,data di fine,date de fin,fecha de finalización",
    "room_type": "listing,inserat,annuncio,annonce,logement,anuncio",
}
_AIRBNB_TYPE = "type,typ,art,tipo"
_AIRBNB_AMOUNT = "amount,betrag,importo,montant,importe"

PRESETS = (
    _preset(
        "Booking.com",
        (HEADINGS["reference"], _BOOKING_ROOMS, _BOOKING_PRICE, _BOOKING_ONLY),
        is_portal=True,
        rooms=_BOOKING_ROOMS,
        total_price=_BOOKING_PRICE,
    ),
    _preset(
        "Airbnb",
        (_AIRBNB_CODE, _AIRBNB_HEADINGS["room_type"]),
        is_portal=True,
        total_price="earnings,einkünfte,guadagni,revenus,ingresos",
        phone="contact,kontakt,contatto,contacto",
        **_AIRBNB_HEADINGS,
    ),
    _preset(
        "Cloudbeds",
        ("reservation number", "accommodation total", "check in date"),
        has_commas=True,
        channel="source",
    ),
    _preset(
        "Mews",
        ("number", "requested category"),
        reference="number",
        cancelled_on="canceled,cancelled",
        room_type="requested category",
        room="space number",
        channel="origin",
    ),
    # The earnings export: a row for each payment, so a long stay has several.
    _preset(
        "Airbnb",
        (_AIRBNB_CODE, _AIRBNB_HEADINGS["room_type"], _AIRBNB_TYPE, _AIRBNB_AMOUNT),
        is_portal=True,
        repeats="parts",
        row_type=_AIRBNB_TYPE,
        total_price=_AIRBNB_AMOUNT,
        **_AIRBNB_HEADINGS,
    ),
)
LAYOUTS = (OWN, PUBLISHED, *PRESETS)
