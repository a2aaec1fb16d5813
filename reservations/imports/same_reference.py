"""Rows that share a reference: a booking's rooms, the parts of its price, or one stay listed again."""

from collections import Counter, defaultdict
from collections.abc import Callable
from decimal import Decimal
from itertools import combinations, count

from reservations.imports import findings
from reservations.imports.row_for_several_rooms import shares_of
from reservations.imports.stay_row import Adjustment, StayRow
from reservations.models import Stay
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.options import REPEATS, Options
from resort_core.tables.reader import Table

MAX_REPEATS = 500
_ROOM_FIELDS = ("arrival", "departure", "room_type", "room", "adults", "children", "board")


def settle_repeats(table: Table[StayRow], options: Options, *, habit: str = "") -> None:
    """Leaves every row with a reference of its own. `habit` is what repeats mean in this layout."""
    bookings = _rows_by_booking(table)
    meaning = options.repeats or habit or _meaning_of_repeats(bookings)
    dropped: set[int] = set()
    for rows in bookings:
        dropped |= _add_adjustments(rows, table)
        stays = [row for row in rows if not isinstance(row, Adjustment)]
        if meaning == "total":
            _share_total(stays)
        elif meaning != "rooms":
            dropped |= _merge(stays, table, adds_up=meaning == "parts")
    for row in table.rows:
        if isinstance(row, Adjustment) and row.number not in dropped:
            table.notices.add(findings.AdjustmentsWithoutStay(), row.reference)
            dropped.add(row.number)
    dropped |= table.problems.keys()
    table.rows = [row for row in table.rows if row.number not in dropped]
    taken = {row.reference for row in table.rows}
    for rows in bookings:
        _number_rooms([row for row in rows if row.number not in dropped], taken, table)


def _rows_by_booking(table: Table[StayRow]) -> list[list[StayRow]]:
    """The rows of each reference that has several. One that cannot belong with the first is rejected."""
    counts = Counter(row.reference for row in table.rows)
    bookings: dict[str, list[StayRow]] = defaultdict(list)
    for row in table.rows:
        if counts[row.reference] == 1:
            continue
        rows = bookings[row.reference]
        if len(rows) == MAX_REPEATS:
            table.reject(
                row.number, BadCell("reference", findings.InTooManyRows(MAX_REPEATS, text=row.reference))
            )
        elif rows and all(_is_unrelated(row, other) for other in rows):
            cause = findings.ReferenceOfAnotherStay(rows[0].number, text=row.reference)
            table.reject(row.number, BadCell("reference", cause))
        else:
            rows.append(row)
    return list(bookings.values())


def _is_unrelated(row: StayRow, other: StayRow) -> bool:
    is_apart = row.departure < other.arrival or other.departure < row.arrival
    return is_apart and row.guest_name != other.guest_name


def _meaning_of_repeats(bookings: list[list[StayRow]]) -> str:
    """The file has a row for each room if some such rows differ as rooms do, and none share a room."""
    pairs = []
    for rows in bookings:
        stays = [row for row in rows if not isinstance(row, Adjustment)]
        # The rooms that one row was split into have its number.
        pairs += [(one, other) for one, other in combinations(stays, 2) if one.number != other.number]
    some_differ = _first(pairs, _differ_as_rooms) is not None
    doubt = _first(pairs, _share_a_room) if some_differ else next(iter(pairs), None)
    if doubt is None:
        _ask_about_equal_prices(pairs)
        return "rooms"
    one, other = doubt
    raise ChoiceNeeded(
        "reference_repeats",
        "The reference “{reference}” is in rows {one} and {other}. Say whether such rows "
        "are the rooms of one booking, parts of one stay's price, or one stay that is listed again.",
        reference=one.reference,
        one=one.number,
        other=other.number,
        option="repeats",
        choices=tuple(REPEATS),
    )


def _ask_about_equal_prices(pairs: list[tuple[StayRow, StayRow]]) -> None:
    """Rooms of another type or length seldom cost the same, unless the column holds the booking's total."""
    priced = [(one, other) for one, other in pairs if one.total_price and other.total_price]
    if any(one.total_price != other.total_price for one, other in priced):
        return
    for one, other in priced:
        if (one.room_type, one.length) != (other.room_type, other.length):
            raise ChoiceNeeded(
                "unlike_rooms_at_one_price",
                "The reference “{reference}” is in rows {one} and {other}, for unlike "
                "rooms at the same price. Say whether that is each room's price or the whole booking's.",
                reference=one.reference,
                one=one.number,
                other=other.number,
                option="repeats",
                choices=("rooms", "total"),
            )


def _share_total(rows: list[StayRow]) -> None:
    """Among the rooms that stand, if any do. What was paid is the booking's too."""
    standing = [row for row in rows if row.status not in Stay.RELEASED] or rows
    nights = [Decimal(row.length or 1) for row in standing]
    for name in ("total_price", "deposit_paid"):
        amounts = [getattr(row, name) for row in standing]
        whole = next(filter(None, amounts), None)
        if whole:
            for row, share in zip(standing, shares_of(whole, nights), strict=True):
                setattr(row, name, share)


def _first(
    pairs: list[tuple[StayRow, StayRow]], test: Callable[[StayRow, StayRow], bool]
) -> tuple[StayRow, StayRow] | None:
    return next((pair for pair in pairs if test(*pair)), None)


def _differ_as_rooms(one: StayRow, other: StayRow) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in _ROOM_FIELDS)


def _share_a_room(one: StayRow, other: StayRow) -> bool:
    overlap = one.arrival < other.departure and other.arrival < one.departure
    both_stand = one.status not in Stay.RELEASED and other.status not in Stay.RELEASED
    return bool(one.room) and one.room == other.room and overlap and both_stand


def _add_adjustments(rows: list[StayRow], table: Table[StayRow]) -> set[int]:
    stay = next((row for row in rows if not isinstance(row, Adjustment)), None)
    if stay is None:
        return set()
    adjustments = [row for row in rows if isinstance(row, Adjustment)]
    for row in adjustments:
        _add_price(row, stay)
        table.notices.add(findings.AdjustmentsAdded(), row.reference)
    return {row.number for row in adjustments}


def _merge(rows: list[StayRow], table: Table[StayRow], *, adds_up: bool) -> set[int]:
    """Keeps the first row for each room number. Returns the numbers of the other rows."""
    first_of: dict[str, StayRow] = {}
    merged = set()
    for row in rows:
        first = first_of.setdefault(row.room, row)
        if first.number == row.number:
            continue
        merged.add(row.number)
        if adds_up:
            _add_price(row, first)
            first.deposit_paid += row.deposit_paid
            first.arrival = min(first.arrival, row.arrival)
            first.departure = max(first.departure, row.departure)
        table.notices.add(findings.PricePartsAdded() if adds_up else findings.ListedAgain(), row.reference)
    return merged


def _add_price(part: StayRow, stay: StayRow) -> None:
    if part.total_price is not None:
        stay.total_price = (stay.total_price or Decimal(0)) + part.total_price


def _number_rooms(rows: list[StayRow], taken: set[str], table: Table[StayRow]) -> None:
    """The rooms of booking 41 become 41, 41/2 and so on."""
    if len(rows) < 2:
        return
    code = rows[0].reference
    table.notices.add(findings.SeveralRooms(), code)
    numbered = (f"{code[:95]}/{place}" for place in count(2))
    free = (reference for reference in numbered if reference not in taken)
    for row in rows[1:]:
        table.renamed[row.number] = code
        row.reference = next(free)
