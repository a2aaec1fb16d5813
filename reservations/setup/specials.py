"""What each kind of special needs to be told."""

from typing import NamedTuple

from reservations.models import Special
from resort_core.refusals import Refusal

MAX_SPECIALS = 200


class Settings(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


SETTINGS: dict[str, Settings] = {
    Special.Kind.FREE_NIGHTS: Settings(("nights", "paid_nights")),
    Special.Kind.EARLY_BOOKING: Settings(("percent",), ("days_ahead", "book_by", "min_stay")),
    Special.Kind.LAST_MINUTE: Settings(("percent", "days_ahead"), ("min_stay",)),
    Special.Kind.LONG_STAY: Settings(("percent", "min_stay")),
    Special.Kind.SHORT_STAY: Settings(("percent", "max_stay")),
}
# Each setting, with the kinds that have it.
KINDS_WITH = {
    name: [kind for kind, each in SETTINGS.items() if name in each.required + each.optional]
    for settings in SETTINGS.values()
    for name in settings.required + settings.optional
}


def check_special(special: Special) -> None:
    for name in SETTINGS[special.kind].required:
        if getattr(special, name) is None:
            raise Refusal("special_incomplete", "This kind of special needs this.", field=name)
    if special.kind == Special.Kind.FREE_NIGHTS:
        if (special.paid_nights or 0) >= (special.nights or 0):
            raise Refusal(
                "special_without_free_night", "Fewer nights must be paid than stayed.", field="paid_nights"
            )
    elif not 0 < special.percent < 100:
        raise Refusal("special_percent_out_of_range", "Give more than 0 and less than 100.", field="percent")
    if special.kind == Special.Kind.EARLY_BOOKING and not (special.days_ahead or special.book_by):
        raise Refusal(
            "special_not_early",
            "Say how many days before arrival, or by which date, it must be booked.",
            field="days_ahead",
        )
    if special.pk is None and Special.objects.count() >= MAX_SPECIALS:
        raise Refusal(
            "too_many_specials", "There can be {most} specials. Delete some that are over.", most=MAX_SPECIALS
        )
