"""A revision as a row, with its people apart so that they can be erased. And which revision stands."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from resort_channels.bookings.revision import Booker, Revision, RevisionStatus
from resort_channels.models.bookings import LONGEST_KEY, PortalRevision
from resort_core.card_numbers import typed_text
from resort_core.text import one_line

_LONGEST_TEXT = 200
_LONGEST_NOTES = 3000
_LARGEST_AMOUNT = 10**8
_FREE_TEXT = ("name", "unreadable")


class _People(msgspec.Struct, omit_defaults=True):
    booker: Booker = Booker()
    # In the order of the rooms.
    guests: list[str] = []
    notes: str = ""


class Standing(NamedTuple):
    """The booking as it is today."""

    revision: Revision
    # The row that describes its rooms, which a cancellation with nothing but its ids does not.
    row: PortalRevision


def key_of(portals_id: str) -> str:
    """An id that no column could hold is known by its digest."""
    is_fit = len(portals_id) <= LONGEST_KEY and portals_id.isprintable()
    return portals_id if is_fit else sha256(portals_id.encode(errors="replace")).hexdigest()


def terms_of(revision: Revision) -> Any:
    rooms = tuple(replace(room, guest_name="") for room in revision.rooms)
    nameless = replace(revision, booker=Booker(), notes="", rooms=rooms)
    odd_amounts: list[Decimal] = []
    terms = _tidied(msgspec.to_builtins(nameless, builtin_types=(Decimal, date)), "", odd_amounts)
    if odd_amounts and not revision.unreadable:
        terms["unreadable"] = f"“{odd_amounts[0]}” is no possible amount."[:_LONGEST_TEXT]
    return msgspec.to_builtins(terms)


def people_of(revision: Revision) -> Any:
    details = {name: _line(text) for name, text in msgspec.structs.asdict(revision.booker).items()}
    guests = [_line(room.guest_name) for room in revision.rooms]
    notes = typed_text(revision.notes, keeps_lines=True)[:_LONGEST_NOTES]
    return msgspec.to_builtins(_People(Booker(**details), guests, notes))


def revision_in(row: PortalRevision) -> Revision:
    nameless = msgspec.convert(row.terms, Revision)
    people = msgspec.convert(row.people, _People)
    names = dict(enumerate(people.guests))
    rooms = [replace(room, guest_name=names.get(place, "")) for place, room in enumerate(nameless.rooms)]
    return replace(nameless, booker=people.booker, notes=people.notes, rooms=tuple(rooms))


def oldest_first(rows: Iterable[PortalRevision]) -> list[PortalRevision]:
    return sorted(rows, key=_age)


def standing_of(rows: Iterable[PortalRevision]) -> Standing:
    """The latest. One without rooms borrows what it lacks from the last that had some."""
    *earlier, latest = oldest_first(rows)
    revision = revision_in(latest)
    described = [row for row in earlier if row.terms["rooms"]]
    if revision.rooms or not described:
        return Standing(revision, latest)
    last = revision_in(described[-1])
    if revision.status != RevisionStatus.CANCELLED or revision.unreadable:
        lent = replace(revision, portal=last.portal, code=last.code, booker=last.booker)
        return Standing(replace(lent, portal_collects=last.portal_collects), latest)
    cancelled = replace(
        last,
        status=revision.status,
        cancellation_fee=revision.cancellation_fee,
        commission=revision.commission,
        currency=revision.currency or last.currency,
        unreadable="",
    )
    return Standing(cancelled, described[-1])


def _age(row: PortalRevision) -> tuple[datetime, int, int]:
    """Without the portal's time, a new booking comes first, and the others in the order of their arrival."""
    is_new = row.status == RevisionStatus.NEW
    untimed = datetime.min.replace(tzinfo=UTC) if is_new else row.received_at
    rank = list(RevisionStatus).index(RevisionStatus(row.status)) if row.revised_at else 0
    return row.revised_at or untimed, rank, row.pk


def _line(text: str) -> str:
    return typed_text(text)[:_LONGEST_TEXT]


def _tidied(value: Any, name: object, odd_amounts: list[Decimal]) -> Any:
    """Fit for a column and a page, whatever the portal sent."""
    if isinstance(value, dict):
        return {key: _tidied(item, key, odd_amounts) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_tidied(item, name, odd_amounts) for item in value]
    if isinstance(value, str):
        return _line(value) if name in _FREE_TEXT else one_line(value)[:_LONGEST_TEXT]
    if isinstance(value, Decimal) and not (value.is_finite() and abs(value) < _LARGEST_AMOUNT):
        odd_amounts.append(value)
        return Decimal(0)
    return value
