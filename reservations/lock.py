"""The one lock that guards the rooms: the property's own row.

- Whatever adds or moves nights, rooms or blocks takes it first, then counts, then writes.
- No other row is locked before it, so there is no order to get wrong. Only a large import writes finished
  stays first. If a clerk edits one just then, PostgreSQL turns one of the two away, and nothing is lost.
- The business date is in that row, and so cannot move on in the middle of a sale.
- Nothing talks to the network while holding it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NewType

from django.db import transaction

from resort_core.models import Property

# The property's row as the lock returned it. A function that takes one is a step of an action, for a
# caller that holds the lock.
LockedHotel = NewType("LockedHotel", Property)


@contextmanager
def locked_hotel() -> Iterator[LockedHotel]:
    """A transaction that holds the lock. Open tape charts see the stamp change when it commits."""
    with transaction.atomic():
        [hotel] = Property.objects.raw("UPDATE core_property SET desk_stamp = desk_stamp + 1 RETURNING *")
        yield LockedHotel(hotel)
