"""Writes each search down, without ever making a guest's page wait or fail.

While the database is busy, searches wait in the web process's memory and are tried again every few seconds.
"""

import logging
import threading
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import Error, InterfaceError, OperationalError, connection
from django.utils import timezone

from online.models import SiteSearch
from online.room_search import RoomOffer, Search
from resort_core import guest_formats
from resort_core.busy_database import write_unless_busy
from resort_core.models import Property

logger = logging.getLogger(__name__)

REPEAT_WITHIN = timedelta(hours=1)
RETRY_SECONDS = 5.0
MOST_WAITING = 10_000
_MOST_REMEMBERED = 20_000
# What waited is written in parts of this size, so that the desk never waits long for the lock.
_AT_ONCE = 50

_lock = threading.Lock()
# When each visitor first made each search, the oldest first. This is never stored.
_first_asked: dict[int, datetime] = {}
_waiting: list[SiteSearch] = []
_retry: threading.Timer | None = None


def record_search(
    hotel: Property,
    search: Search,
    outcome: SiteSearch.Outcome,
    offers: Sequence[RoomOffer] = (),
    *,
    visitor: str,
) -> None:
    """`visitor` only serves to tell a repeat."""
    now = timezone.now()
    row = SiteSearch(
        at=now,
        business_date=hotel.business_date,
        arrival=search.arrival,
        departure=search.departure,
        rooms=len(search.parties),
        adults=sum(party.adults for party in search.parties),
        children=sum(len(party.child_ages) for party in search.parties),
        language=guest_formats.language(),
        outcome=outcome,
        room_types_offered=len(offers),
        lowest_price=min((offer.lowest for offer in offers), default=None),
        is_repeat=_is_repeat(visitor, search, now),
    )
    if not _write([row]):
        _keep_for_later([row])


def _is_repeat(visitor: str, search: Search, now: datetime) -> bool:
    """Another language or promotion code does not make it another search."""
    key = hash((visitor, search.arrival, search.departure, search.parties))
    with _lock:
        while _first_asked:
            oldest = next(iter(_first_asked))
            if now - _first_asked[oldest] < REPEAT_WITHIN and len(_first_asked) < _MOST_REMEMBERED:
                break
            del _first_asked[oldest]
        is_known = key in _first_asked
        _first_asked.setdefault(key, now)
    return is_known


def _write(rows: list[SiteSearch]) -> bool:
    """False if it is worth trying again."""
    try:
        return write_unless_busy(lambda: SiteSearch.objects.bulk_create(rows)) is not None
    except (OperationalError, InterfaceError):
        return False
    except Error:
        logger.exception("The database refuses %s searches of the booking site", len(rows))
        return True


def _keep_for_later(rows: list[SiteSearch]) -> None:
    global _retry
    with _lock:
        if len(_waiting) < MOST_WAITING:
            _waiting.extend(rows)
        else:
            logger.warning("%s searches are not recorded, as too many wait for the database", len(rows))
        if _retry is None:
            _retry = threading.Timer(RETRY_SECONDS, _write_waiting)
            _retry.daemon = True
            _retry.start()


def _write_waiting() -> None:
    global _retry
    with _lock:
        rows = _waiting.copy()
        _waiting.clear()
        _retry = None
    while rows and _write(rows[:_AT_ONCE]):
        del rows[:_AT_ONCE]
    # This runs in a thread of its own, whose connection nobody else would close.
    connection.close()
    if rows:
        _keep_for_later(rows)
