"""The lock that guards the rooms.

- Whatever adds nights or assignments takes it first, then counts, then writes, in one transaction.
- It is taken before any reservation's row is locked, and always in the same order.
- Nothing talks to the network while holding it.

SQLite has no row locks; there, the immediate transaction already excludes every other writer.
"""

from django.db import connection

from reservations.models import RoomType


def lock_room_types() -> None:
    # The weaker lock lets an import go on staging rows that point at the types.
    list(
        RoomType.objects.select_for_update(no_key=connection.features.has_select_for_no_key_update)
        .order_by("id")
        .values_list("id")
    )
