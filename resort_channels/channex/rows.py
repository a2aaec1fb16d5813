"""The rows of a call that sends values, and which cells Channex's warnings about them concern."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

import msgspec

from resort_channels.channex.property_setup import PropertySetup
from resort_channels.channex.wanted import AVAILABILITY, STOP_SELL, last_night
from resort_channels.sending.adapter import Difference, Message
from resort_channels.sending.grid import Grid, Row, Topic, Value, ranges
from resort_core.dates import nights_between

# Of a call's 10 MB, a little is left for what stands around the rows.
MAX_ROW_BYTES = 9_990_000
_BY_OCCUPANCY = "rate_"


class _Range(NamedTuple):
    """One row of a call. No two rows of a call have the same."""

    room: str
    plan: str
    first: date
    last: date


def messages_for(
    topic: Topic, difference: Difference, setup: PropertySetup, property_id: str
) -> list[Message]:
    """What closes comes first, so that the first message has all that is dropped."""
    rows = [_encoded(*each, property_id) for each in _merged(_closings(difference, setup)).items()]
    size = sum(len(row) + 1 for row in rows)
    drops = difference.dropped
    sets: Grid = {}
    messages = []
    for span, fields in _merged(difference.changed).items():
        row = _encoded(span, fields, property_id)
        if size + len(row) > MAX_ROW_BYTES:
            messages.append(Message(topic, _body(rows), sets, drops))
            rows = []
            size = 0
            drops = {}
            sets = {}
        rows.append(row)
        size += len(row) + 1
        for name, value in fields.items():
            cells = sets.setdefault(Row(span.room, span.plan, name), {})
            cells |= dict.fromkeys(_nights(span.first, span.last), value)
    if sets or drops:
        messages.append(Message(topic, _body(rows), sets, drops))
    return messages


def _closings(difference: Difference, setup: PropertySetup) -> Grid:
    """A plan that has only lost a field stays open, and what Channex has deleted cannot be closed."""
    still_sold = {(row.room, row.plan) for row in difference.wanted}
    first = difference.on_sale.first
    last = last_night(setup, first)
    closings: Grid = defaultdict(dict)
    for row, values in difference.dropped.items():
        exists = row.plan in setup.plans if row.plan else row.room in setup.rooms
        if exists and (row.room, row.plan) not in still_sold:
            closing = row._replace(field=STOP_SELL if row.plan else AVAILABILITY)
            value = True if row.plan else 0
            closings[closing] |= {night: value for night in values if first <= night <= last}
    return closings


def _merged(cells: Grid) -> dict[_Range, dict[str, Value]]:
    """A night's prices and its stop-sell share a row, so it cannot open while its price is rejected."""
    groups: dict[Row, dict[date, dict[str, Value]]] = defaultdict(lambda: defaultdict(dict))
    for row, values in cells.items():
        group = groups[row._replace(field=STOP_SELL) if row.field.startswith("rate") else row]
        for night, value in values.items():
            group[night][row.field] = value
    merged: dict[_Range, dict[str, Value]] = defaultdict(dict)
    for row, nights in groups.items():
        for first, last, fields in ranges(nights):
            merged[_Range(row.room, row.plan, first, last)] |= fields
    return dict(sorted(merged.items()))


def _encoded(span: _Range, fields: dict[str, Value], property_id: str) -> bytes:
    row: dict[str, Any] = {"property_id": property_id}
    row |= {"rate_plan_id": span.plan} if span.plan else {"room_type_id": span.room}
    row |= (
        {"date": span.first} if span.first == span.last else {"date_from": span.first, "date_to": span.last}
    )
    for name, value in sorted(fields.items()):
        if name.startswith(_BY_OCCUPANCY):
            price = {"occupancy": int(name.removeprefix(_BY_OCCUPANCY)), "rate": value}
            row.setdefault("rates", []).append(price)
        else:
            row[name] = value
    return msgspec.json.encode(row)


def _body(rows: list[bytes]) -> bytes:
    return b'{"values":[' + b",".join(rows) + b"]}" if rows else b""


def _nights(first: date, last: date) -> list[date]:
    return nights_between(first, last + timedelta(1))


class SentRows:
    """A warning repeats the row that it rejects, and has nothing else to tell it by."""

    def __init__(self, message: Message) -> None:
        self._rows = {_identity(row): row for row in msgspec.json.decode(message.body)["values"]}
        self._cells: dict[str, Grid] = defaultdict(dict)
        for row, values in (message.sets | message.drops).items():
            self._cells[row.plan or row.room][row] = values
        self._dropped = message.drops

    def cells_of(self, warnings: Iterable[Any]) -> Grid:
        cells: Grid = defaultdict(dict)
        for identity in sorted(self._concerned(warnings)):
            code, first, last = identity
            names = set(_field_names(self._rows[identity]))
            nights = _nights(date.fromisoformat(first), date.fromisoformat(last))
            for row, values in self._cells[code].items():
                if row.field in names or row in self._dropped:
                    cells[row] |= {night: values[night] for night in nights if night in values}
        return {row: values for row, values in cells.items() if values}

    def _concerned(self, warnings: Iterable[Any]) -> set[tuple[str, str, str]]:
        """In doubt, every row that may be meant: those on its nights, or of its plan, or all."""
        named = {_identity(warning if isinstance(warning, dict) else {}) for warning in warnings}
        concerned = named & self._rows.keys()
        for code, first, last in named - concerned:
            of_code = [row for row in self._rows if row[0] == code] or list(self._rows)
            on_nights = [row for row in of_code if row[1] <= last and first <= row[2]]
            concerned.update(on_nights or of_code)
        return concerned


def _identity(row: dict[str, Any]) -> tuple[str, str, str]:
    """The plan or room type, and the first and last night, as they are written."""
    code = row.get("rate_plan_id") or row.get("room_type_id")
    first = row.get("date") or row.get("date_from") or ""
    last = row.get("date") or row.get("date_to") or ""
    return str(code), str(first), str(last)


def _field_names(row: dict[str, Any]) -> Iterator[str]:
    yield from row
    for price in row.get("rates", ()):
        yield f"{_BY_OCCUPANCY}{price['occupancy']}"
