"""AlpineBits has no revision ids, so a message is placed among its booking's by its content and its time.

Without `LastModifyDateTime`, a booking goes from Reserved through Modify to Cancelled, and messages of one
status count in the order of their arrival.
"""

from datetime import datetime, tzinfo
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from resort_channels.alpinebits.guest_requests import GuestRequest, Status
from resort_channels.bookings.revision import Revision, RevisionStatus

_STAGES = (Status.RESERVED, Status.MODIFIED, Status.CANCELLED)


class Earlier(NamedTuple):
    """A revision that is stored. Its id is the message's status, its digest, and a number."""

    id: str
    status: RevisionStatus

    @property
    def stage(self) -> int:
        return _STAGES.index(Status(self.id.partition("-")[0]))


def booking_id_of(item: GuestRequest) -> str:
    """An item without an id cannot be acknowledged, and so comes again with every poll."""
    return item.id or _content(item)


def is_known_message(item: GuestRequest, earlier: list[Earlier]) -> bool:
    return bool(_places(item, earlier))


def placed(item: GuestRequest, earlier: list[Earlier], *, is_cancelled: bool, zone: tzinfo) -> Revision:
    """`earlier` is in the order of arrival. A repeat gets the id and the status that it had before."""
    revision = replace(item.booking, booking_id=booking_id_of(item))
    places = _places(item, earlier)
    if places and not _has_returned(item, earlier[places[-1] + 1 :], is_cancelled):
        same = earlier[places[-1]]
        return replace(revision, revision_id=same.id, status=same.status)
    status = RevisionStatus.MODIFIED
    revised_at = item.changed_at
    if item.status is Status.CANCELLED:
        status = RevisionStatus.CANCELLED
    elif item.status is Status.MODIFIED and is_cancelled:
        # It was overtaken by the cancellation.
        revised_at = revised_at or item.created_at
    elif item.status is Status.RESERVED and all(each.status is not RevisionStatus.NEW for each in earlier):
        status = RevisionStatus.NEW
    revision_id = f"{_content(item)}-{len(places)}"
    return replace(revision, revision_id=revision_id, status=status, revised_at=_zoned(revised_at, zone))


def _has_returned(item: GuestRequest, since: list[Earlier], is_cancelled: bool) -> bool:
    """Whether a message that has come before undoes what has come since."""
    if item.changed_at:
        return False
    if item.status is Status.CANCELLED:
        return not is_cancelled
    # A first booking that came late has changed nothing.
    stages = [each.stage for each in since if each.status is not RevisionStatus.NEW]
    return bool(stages) and max(stages) <= _STAGES.index(item.status)


def _places(item: GuestRequest, earlier: list[Earlier]) -> list[int]:
    content = _content(item)
    return [place for place, each in enumerate(earlier) if each.id.startswith(content)]


def _content(item: GuestRequest) -> str:
    return f"{item.status}-{sha256(item.text.encode()).hexdigest()[:32]}"


def _zoned(moment: datetime | None, zone: tzinfo) -> datetime | None:
    return moment and moment.replace(tzinfo=moment.tzinfo or zone)
