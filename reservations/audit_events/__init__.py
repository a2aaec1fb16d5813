"""What can happen to stays, prices, rooms, groups and profiles. Import an event from its own module.

They import only `reservations` and `resort_core`.
"""

from reservations.audit_events import (
    boards,
    groups,
    imports,
    occupants,
    profiles,
    rates,
    rooms,
    seasons,
    setup,
    stays,
)

__all__ = [
    "boards",
    "groups",
    "imports",
    "occupants",
    "profiles",
    "rates",
    "rooms",
    "seasons",
    "setup",
    "stays",
]
