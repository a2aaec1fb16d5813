"""A stay's party and dates in its guest's words."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reservations.child_ages import UNKNOWN_AGE
from resort_core import guest_formats


def party_in_words(adults: int, child_ages: Sequence[int]) -> str:
    adults_in_words = ngettext("%(count)s adult", "%(count)s adults", adults) % {"count": adults}
    if not child_ages:
        return adults_in_words
    count = len(child_ages)
    children = ngettext("%(count)s child", "%(count)s children", count) % {"count": count}
    known_ages = ", ".join(str(age) for age in child_ages if age != UNKNOWN_AGE)
    if known_ages:
        children = _("%(children)s aged %(ages)s") % {"children": children, "ages": known_ages}
    return f"{adults_in_words}, {children}"


def lesser_board_in_words(night: date, board: str) -> str:
    """`board` is the name of the one that is left, if any."""
    values = {"night": guest_formats.day(night, year=False), "board": board}
    if board:
        return _("%(night)s only %(board)s") % values
    return _("%(night)s without meals") % values


def nights_in_words(count: int) -> str:
    if not count:
        return _("Day use")
    return ngettext("%(count)s night", "%(count)s nights", count) % {"count": count}


def dates_in_words(arrival: date, departure: date) -> str:
    return f"{guest_formats.span(arrival, departure)}, {nights_in_words((departure - arrival).days)}"
