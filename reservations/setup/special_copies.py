"""Carrying specials along when a year's seasons are copied."""

from copy import copy
from datetime import date, timedelta

from reservations import lock
from reservations.models import Special
from reservations.setup.changes import save_item
from resort_core.models import User

_DATES = ("first_night", "last_night", "book_by")


def specials_to_copy(*, first: date, last: date, shift: timedelta) -> list[Special]:
    """Unsaved copies of those on sale that begin in the period and have an end, unless they exist."""
    specials = list(Special.objects.all())
    existing = {(special.name, special.first_night) for special in specials}
    copies = []
    for special in specials:
        if not (special.is_active and special.first_night and special.last_night):
            continue
        if (
            first <= special.first_night <= last
            and (special.name, special.first_night + shift) not in existing
        ):
            later = copy(special)
            later.pk = None
            for name in _DATES:
                if day := getattr(special, name):
                    setattr(later, name, day + shift)
            copies.append(later)
    return copies


def copy_specials(*, first: date, last: date, shift: timedelta, user: User) -> int:
    """Returns how many were made."""
    with lock.locked_hotel():
        copies = specials_to_copy(first=first, last=last, shift=shift)
        for special in copies:
            save_item(special, changed=(), user=user)
    return len(copies)
