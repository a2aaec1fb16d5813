"""The last day's changes to the rate calendar: shown beside their nights, and asked about when repeated."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import F, Q
from django.utils import timezone

from reservations.catalogue import catalogue_of
from reservations.models import RateDay
from reservations.models.rate_history import RateChange
from resort_core.dates import Span, nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase, Plural

RECENT = timedelta(days=1)


def recent_changes() -> list[RateChange]:
    changes = RateChange.objects.filter(made_at__gte=timezone.now() - RECENT, first__isnull=False)
    return list(changes.select_related("user").order_by("id"))


def repeats(change: RateChange, hotel: Property) -> list[Phrase]:
    """A sentence for each recent percentage that this one would add to, and one for recommendations."""
    if not change.percent:
        return []
    percentages = [
        Phrase(
            "{nights}: the rates were changed by {earlier} already ({when}). This adds {percent} on top.",
            nights=earlier.nights,
            earlier=_signed(earlier.percent),
            when=_when_and_who(earlier, hotel),
            percent=_signed(change.percent),
        )
        for earlier in recent_changes()
        if earlier.percent and _compounds(earlier, change)
    ]
    return [*percentages, *_recommended_already(change, change.percent)]


def _recommended_already(change: RateChange, percent: Decimal) -> Iterator[Phrase]:
    """The action dates and the recommendations often point at the same nights."""
    same_way = Q(price__gt=F("list_price")) if percent > 0 else Q(price__lt=F("list_price"))
    cells = RateDay.objects.filter(
        same_way,
        plan__in=change.plans,
        room_type__in=change.types,
        date__range=(change.nights.first, change.nights.last),
        date__iso_week_day__in=[weekday + 1 for weekday in change.weekdays],
    )
    if count := cells.count():
        yield Phrase(
            Plural(
                "A recommendation has moved {count:,} of these prices that way already. "
                "This adds {percent} on top.",
                "Recommendations have moved {count:,} of these prices that way already. "
                "This adds {percent} on top.",
            ),
            count=count,
            percent=_signed(percent),
        )


def applied_to(changes: Iterable[RateChange], hotel: Property, first: date, last: date) -> list[Phrase]:
    """A sentence for each of the changes that touch those nights."""
    sentences = []
    for change in changes:
        effects = effects_of(change)
        if not effects or change.nights.first > last or change.nights.last < first:
            continue
        when = _when_and_who(change, hotel)
        if scope := _scope(change, hotel, Span(first, last)):
            sentence = Phrase(
                "Applied: {effects}; {scope} ({when}).", effects=effects, scope=scope, when=when
            )
        else:
            sentence = Phrase("Applied: {effects} ({when}).", effects=effects, when=when)
        sentences.append(sentence)
    return sentences


def effects_of(change: RateChange) -> list[Phrase]:
    effects = []
    if change.percent:
        effects.append(Phrase("rates by {percent}", percent=_signed(change.percent)))
    if change.min_stay:
        effects.append(Phrase("minimum stay {nights}", nights=change.min_stay))
    elif change.min_stay == 0:
        effects.append(Phrase("no minimum stay"))
    if change.stop_sell is not None:
        effects.append(Phrase("sales stopped") if change.stop_sell else Phrase("stop on sales lifted"))
    return effects


def _compounds(earlier: RateChange, change: RateChange) -> bool:
    """A cut after a rise takes it back, and is no repeat."""
    first = max(earlier.nights.first, change.nights.first)
    last = min(earlier.nights.last, change.nights.last)
    shared_nights = nights_between(first, last + timedelta(1))
    weekdays = {night.weekday() for night in shared_nights[:7]}
    goes_the_same_way = (earlier.percent or 0) * (change.percent or 0) > 0
    return bool(
        goes_the_same_way
        and weekdays.intersection(earlier.weekdays, change.weekdays)
        and set(earlier.types).intersection(change.types)
        and set(earlier.plans).intersection(change.plans)
    )


def _signed(percent: Decimal) -> Phrase:
    size = abs(Decimal(percent))
    return Phrase("+{percent}%", percent=size) if percent > 0 else Phrase("−{percent}%", percent=size)


def _when_and_who(change: RateChange, hotel: Property) -> Phrase:
    moment = change.made_at.astimezone(hotel.zone)
    if change.user:
        return Phrase("{moment:%a %H:%M} by {user}", moment=moment, user=change.user)
    return Phrase("{moment:%a %H:%M}", moment=moment)


def _scope(change: RateChange, hotel: Property, shown: Span) -> list[object]:
    """Nothing if it was for every type on just the nights that are shown."""
    kinds = catalogue_of(hotel).sellable_types
    names = [kind.name for kind in kinds if kind.pk in change.types]
    scope: list[object] = [] if len(names) == len(kinds) else [*names]
    if change.nights != shown:
        scope.append(change.nights)
    return scope
