"""Picks up a block's rooms from a file with a row for each room."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from reservations.ages import MAX_CHILDREN, UNKNOWN_AGE, parse_ages
from reservations.availability import Availability
from reservations.catalogue import Catalogue, catalogue_of
from reservations.editing import at_the_desk
from reservations.groups.blocks import reservation_in
from reservations.models import Block, BlockLine, Guest, Stay
from reservations.pricing.wish import Wish
from reservations.selling.booking import book
from reservations.selling.checks import check_dates
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.tables.cells import label_key
from resort.core.tables.common_columns import ADULTS, ARRIVAL, COUNTRY, DEPARTURE, EMAIL, LANGUAGE, PHONE
from resort.core.tables.layout import BadCell, Column, Kind, Layout, Surroundings
from resort.core.tables.options import Options
from resort.core.tables.reader import open_table, read_table
from resort.core.text import fold

MAX_ROWS = 300


@dataclass
class RoomingRow:
    number: int
    guest_name: str
    arrival: date | None = None
    departure: date | None = None
    room_type: str = ""
    adults: int | None = None
    children_ages: tuple[int, ...] = ()
    board: str = ""
    email: str = ""
    phone: str = ""
    country: str = ""
    language: str = ""
    notes: str = ""


def _row(number: int, place: int, record: dict[str, Any]) -> RoomingRow:
    values = {name: value for name, value in record.items() if value is not None}
    values["guest_name"] = f"{values.pop('first_name', '')} {values['guest_name']}".strip()
    ages = values.pop("children_ages", "")
    try:
        known = parse_ages(ages)
    except ValueError as error:
        raise BadCell("children_ages", f"“{ages}” {error}") from None
    unknown = [UNKNOWN_AGE] * (values.pop("children", 0) - len(known))
    return RoomingRow(number, children_ages=(*known, *unknown), **values)


LAYOUT = Layout(
    "a rooming list",
    (
        Column(
            "guest_name",
            Kind.TEXT,
            "guest,last name,surname,nachname,cognome,name,gast,ospite",
            required=True,
        ),
        Column("first_name", Kind.TEXT, "given name,vorname,nome", limit=99),
        replace(ARRIVAL, required=False),
        replace(DEPARTURE, required=False),
        Column("room_type", Kind.TEXT, "type,category,zimmertyp"),
        ADULTS,
        Column("children", Kind.COUNT, "kinder,bambini", limit=MAX_CHILDREN),
        Column("children_ages", Kind.TEXT, "children's ages,child ages,ages"),
        Column("board", Kind.TEXT, "meal plan,verpflegung,trattamento"),
        EMAIL,
        PHONE,
        COUNTRY,
        LANGUAGE,
        Column("notes", Kind.MESSAGE, "remarks,comments", limit=5000),
    ),
    _row,
)


@dataclass
class Outcome:
    added: int = 0
    unchanged: int = 0
    # Guests who have a room already, but another one than the file says.
    differing: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)


def import_rooming_list(*, block: Block, path: Path, options: Options, user: User | None) -> Outcome:
    """All or nothing. A guest who has a room in the block already gets no second one."""
    house = Property.current()
    table = read_table(
        open_table(path, [LAYOUT], options), options, Surroundings(house.currency, house.time_zone)
    )
    table.refuse_problems(options)
    if len(table.rows) > MAX_ROWS:
        raise Refusal(f"A rooming list has at most {MAX_ROWS} rows.")
    outcome = Outcome(unused_columns=table.header.unused)
    with at_the_desk() as house:
        catalogue, lines = catalogue_of(house), list(block.lines.all())
        present: dict[str, list[Stay]] = defaultdict(list)
        for stay in (
            Stay.objects.filter(reservation__block=block)
            .select_related("reservation__guest", "guest")
            .order_by("id")
        ):
            present[_name_key(stay.title)].append(stay)
        for row in table.rows:
            try:
                wish = _wish(row, block, lines, catalogue)
                if not present[_name_key(row.guest_name)]:
                    _book(row, wish, block, house, user)
                    outcome.added += 1
                elif _is_as_listed(present[_name_key(row.guest_name)].pop(0), wish):
                    outcome.unchanged += 1
                else:
                    outcome.differing.append(row.guest_name)
            except Refusal as refusal:
                raise Refusal(f"Row {row.number}, {row.guest_name}: {refusal}") from None
    return outcome


def _wish(row: RoomingRow, block: Block, lines: list[BlockLine], catalogue: Catalogue) -> Wish:
    """What the row leaves open follows from the block, where the block has only one answer."""
    type_ids = {line.room_type_id for line in lines}
    if row.room_type:
        type_ids = {
            pk
            for pk, kind in catalogue.types.items()
            if label_key(row.room_type) in map(label_key, (kind.code, kind.name))
        }
    if len(type_ids) != 1:
        raise Refusal(
            f"Say which room type is meant: "
            f"{', '.join(dict.fromkeys(str(line.room_type) for line in lines))}."
        )
    kind = catalogue.types[type_ids.pop()]
    own = [line for line in lines if line.room_type_id == kind.pk] or lines
    arrivals, departures = (
        {row.arrival or line.arrival for line in own},
        {row.departure or line.departure for line in own},
    )
    if len(arrivals) > 1 or len(departures) > 1:
        raise Refusal("The block has several periods, so arrival and departure are needed.")
    boards = (
        b.code for b in catalogue.boards.values() if label_key(row.board) in map(label_key, (b.code, b.name))
    )
    return Wish(
        room_type_id=kind.pk,
        arrival=arrivals.pop(),
        departure=departures.pop(),
        adults=min(kind.max_adults, 2) if row.adults is None else row.adults,
        child_ages=row.children_ages,
        plan_id=block.plan_id,
        board=next(boards, row.board),
    )


def _is_as_listed(stay: Stay, wish: Wish) -> bool:
    stored = Wish.of(stay)
    same = (stored.nights, stored.room_type_id, stored.party) == (wish.nights, wish.room_type_id, wish.party)
    return same and stay.status not in Stay.RELEASED and wish.board in ("", stored.board)


def _name_key(name: str) -> str:
    return " ".join(sorted(fold(name).replace(",", " ").split()))


def _book(row: RoomingRow, wish: Wish, block: Block, house: Property, user: User | None) -> None:
    check_dates(wish.arrival, wish.departure, house.business_date)
    availability = Availability(house, wish.arrival, wish.departure)
    if not any(availability.held(wish.room_type_id, night, block.pk) for night in wish.nights):
        raise Refusal("The block holds no more rooms of this type for these nights. Change the block first.")
    reservation = reservation_in(block)
    reservation.notes = row.notes
    guest = Guest(
        name=row.guest_name, email=row.email, phone=row.phone, country=row.country, language=row.language
    )
    book(reservation=reservation, guest=guest, wishes=[wish], user=user)
