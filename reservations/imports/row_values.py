"""From the values in one row of a file to the stays that they describe, one for each room."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from reservations.child_ages import BABY_UNDER, UNKNOWN_AGE, parse_ages
from reservations.imports.rows import Adjustment, StayRow, check
from reservations.imports.vocabulary import ADJUSTMENT, NO_STAY
from reservations.sales.new_reservation import MAX_ROOMS
from resort_core.money import apportion
from resort_core.tables.layout import BadCell
from resort_core.text import fold

TYPE_LENGTH = 60
ROOM_LENGTH = 20


def is_no_stay(record: dict[str, Any]) -> bool:
    """Such as a payout, a blocked room or a subtotal."""
    is_bare = all(record[name] is None for name in ("reference", "arrival", "departure"))
    return is_bare or NO_STAY in (record.get("row_type"), record.get("status"))


def stay_rows(number: int, place: int, record: dict[str, Any], *, has_commas: bool = False) -> list[StayRow]:
    """A row for several rooms becomes one for each. With `has_commas`, its room types tell how many."""
    count = record.pop("rooms", None) or 0
    row = one_row(number, record)
    is_list = count > 1 or has_commas
    types = [name.strip() for name in row.room_type.split(",")] if is_list else [row.room_type]
    if len(types) == 1:
        types *= count or 1
    if len(types) > MAX_ROOMS or len(types) != (count or len(types)):
        raise BadCell("room_type", f"names {len(types)} types for {count or f'at most {MAX_ROOMS}'} rooms")
    rows = _shared_out(row, types) if len(types) > 1 else [row]
    for each in rows:
        each.room_type = each.room_type[:TYPE_LENGTH]
        if len(each.room) > ROOM_LENGTH:
            raise BadCell("room", f"“{each.room[:60]}” is longer than {ROOM_LENGTH} characters")
    return rows


def one_row(number: int, record: dict[str, Any]) -> StayRow:
    values = {name: value for name, value in record.items() if value is not None}
    values.pop("currency", None)
    kind = Adjustment if values.pop("row_type", "") == ADJUSTMENT else StayRow
    values["repeat_guest"] = values.get("repeat_guest") == "yes"
    _settle_name(values)
    _settle_party(values)
    return check(kind(number, **values))


def _settle_name(values: dict[str, Any]) -> None:
    first = values.pop("first_name", "")
    last = values.pop("last_name", "")
    booker = values.pop("booked_by", "")
    name = values.get("guest_name", "")
    if name and first and not last and fold(first) not in fold(name):
        # Beside "Vorname", "Name" is the surname.
        name = f"{first} {name}"
    if booker.count(",") == 1:
        booker = " ".join(part.strip() for part in reversed(booker.split(",")))
    values["guest_name"] = (name or f"{first} {last}".strip() or booker.strip())[:200]


def _settle_party(values: dict[str, Any]) -> None:
    if ages := _ages(values.pop("children_ages", "")):
        babies = values.get("babies", 0)
        # Some files give the babies' ages among the children's, and some only count them.
        ages += [0] * (babies - sum(age < BABY_UNDER for age in ages))
        ages += [UNKNOWN_AGE] * (values.get("children", 0) + babies - len(ages))
        values |= _children_aged(ages)
    persons = values.pop("persons", None)
    if persons and not values.get("adults"):
        young = values.get("children", 0) + values.get("babies", 0)
        if persons < young:
            raise BadCell("persons", f"{persons} is fewer than the {young} children")
        values["adults"] = persons - young


def _ages(text: str) -> list[int]:
    """Whatever words and marks stand between them, as in "4 Jahre, 11 Jahre"."""
    if not text:
        return []
    in_years = re.sub(r"<\s*1\b", "0", text)
    in_years = re.sub(
        r"(\d+)\s*(?:mo|mes)\w*", lambda months: str(int(months[1]) // 12), in_years, flags=re.I
    )
    try:
        return parse_ages(" ".join(re.findall(r"\d+", in_years)))
    except ValueError as error:
        raise BadCell("children_ages", f"“{text}” {error}") from None


def _children_aged(ages: list[int]) -> dict[str, Any]:
    babies = sum(0 <= age < BABY_UNDER for age in ages)
    return {"children_ages": ages or None, "children": len(ages) - babies, "babies": babies}


def shares_of(whole: Decimal | int, weights: list[Decimal]) -> list[Decimal | int]:
    """To as many places as the whole has."""
    unit = Decimal(1).scaleb(int(whole.as_tuple().exponent)) if isinstance(whole, Decimal) else 1
    return [share * unit for share in apportion(int(whole / unit), weights)]


def _shared_out(row: StayRow, types: list[str]) -> list[StayRow]:
    """The price and the guests go evenly to the rooms."""
    count = len(types)
    numbers = [text.strip() for text in row.room.split(",")]
    if len(numbers) != count:
        numbers = [""] * count
    rows = [replace(row, room_type=name, room=room) for name, room in zip(types, numbers, strict=True)]
    for name in ("adults", "children", "babies", "total_price", "deposit_paid"):
        if (whole := getattr(row, name)) is not None:
            for each, share in zip(rows, shares_of(whole, [Decimal(1)] * count), strict=True):
                setattr(each, name, share)
    if ages := row.children_ages:
        rows = [replace(each, **_children_aged(ages[place::count])) for place, each in enumerate(rows)]
    return rows
