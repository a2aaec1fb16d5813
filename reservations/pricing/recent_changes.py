"""The last day's changes to the rate calendar: shown beside their nights, and asked about when repeated."""

from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from reservations.catalogue import catalogue_of
from reservations.models.rate_calendar import RateChange
from resort_core.dates import nights_between, span
from resort_core.models import Property
from resort_core.text import plain_number

KEPT_FOR = timedelta(days=1)


def recent_changes() -> list[RateChange]:
    changes = RateChange.objects.filter(made_at__gte=timezone.now() - KEPT_FOR)
    return list(changes.select_related("user").order_by("id"))


def remember(change: RateChange) -> None:
    RateChange.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    change.made_at = timezone.now()
    change.save()


def repeats(change: RateChange, hotel: Property) -> list[str]:
    """A sentence for each recent percentage that this one would add to."""
    return [
        f"{span(earlier.first, earlier.last)}: the rates were changed by {_signed(earlier.percent)} already "
        f"({_when_and_who(earlier, hotel)}). This adds {_signed(change.percent)} on top."
        for earlier in recent_changes()
        if change.percent and earlier.percent and _compounds(earlier, change)
    ]


def applied_to(changes: Iterable[RateChange], hotel: Property, first: date, last: date) -> list[str]:
    """A sentence for each of the changes that touch those nights."""
    return [
        f"Applied: {effect_of(change)}{_scope(change, hotel, first, last)} ({_when_and_who(change, hotel)})."
        for change in changes
        if change.first <= last and first <= change.last and effect_of(change)
    ]


def effect_of(change: RateChange) -> str:
    parts = []
    if change.percent:
        parts.append(f"rates by {_signed(change.percent)}")
    if change.min_stay is not None:
        parts.append(f"minimum stay {change.min_stay}" if change.min_stay else "no minimum stay")
    if change.stop_sell is not None:
        parts.append("sales stopped" if change.stop_sell else "stop on sales lifted")
    return ", ".join(parts)


def _compounds(earlier: RateChange, change: RateChange) -> bool:
    """A cut after a rise takes it back, and is no repeat."""
    shared = nights_between(max(earlier.first, change.first), min(earlier.last, change.last) + timedelta(1))
    weekdays = {night.weekday() for night in shared[:7]}
    return bool(
        (earlier.percent or 0) * (change.percent or 0) > 0
        and weekdays.intersection(earlier.weekdays, change.weekdays)
        and set(earlier.types).intersection(change.types)
        and set(earlier.plans).intersection(change.plans)
    )


def _signed(percent: Decimal) -> str:
    return f"{'+' if percent > 0 else '−'}{plain_number(abs(percent))}%"


def _when_and_who(change: RateChange, hotel: Property) -> str:
    moment = f"{change.made_at.astimezone(hotel.zone):%a %H:%M}"
    return f"{moment} by {change.user}" if change.user else moment


def _scope(change: RateChange, hotel: Property, first: date, last: date) -> str:
    """Nothing if it was for every type on just those nights."""
    kinds = catalogue_of(hotel).sellable_types
    names = [str(kind) for kind in kinds if kind.pk in change.types]
    parts = [] if len(names) == len(kinds) else names
    if (change.first, change.last) != (first, last):
        parts.append(span(change.first, change.last))
    return f"; {', '.join(parts)}" if parts else ""
