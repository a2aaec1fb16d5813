"""The dates that need the revenue manager, each with its reason. Nothing here changes a rate."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Max, Min

from forecasting.between_runs import OutlookNight
from forecasting.outlook import Outlook
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.inventory.shortfalls import oversold
from reservations.models import Block
from resort_core.dates import nights_between, short
from resort_core.text import plural

# Of the rooms there are. Few hotels sell their very last one.
_NEARLY_FULL = 0.9
_FULL = 0.95
_BEHIND_BELOW = 0.75
_RELEASE_DAYS = 7
_LONGEST_STRETCH = 7


@dataclass(frozen=True)
class ActionDates:
    kind: str
    first: date
    last: date
    reason: str
    block: Block | None = None

    @property
    def title(self) -> str:
        return KINDS[self.kind]

    @property
    def anchor(self) -> str:
        anchor = f"{self.kind}-{self.first}"
        return f"{anchor}-{self.block.pk}" if self.block else anchor


KINDS = {
    "overbooked": "Overbooking exposure",
    "release": "Block nearing release",
    "sell_out": "Likely to sell out",
    "behind": "Pacing far behind",
}


def action_dates_of(outlook: Outlook) -> list[ActionDates]:
    """What cannot wait comes first; then by date."""
    urgent = [*_overbooked(outlook), *_releases(outlook)]
    by_date = [*_selling_out(outlook), *_behind(outlook)]
    return urgent + sorted(by_date, key=lambda dates: dates.first)


def _selling_out(outlook: Outlook) -> Iterator[ActionDates]:
    def may_sell_out(night: OutlookNight) -> bool:
        is_high = night.forecast >= _NEARLY_FULL * night.capacity and night.high >= _FULL * night.capacity
        return is_high and _unsold(night) > 0

    for stretch in _stretches(outlook, may_sell_out):
        share = sum(night.forecast for night in stretch) / sum(night.capacity for night in stretch)
        left = plural(sum(map(_unsold, stretch)), "room night is", "room nights are")
        reason = f"Forecast to be {share:.0%} full; {left} neither booked nor in a block."
        yield ActionDates(
            "sell_out",
            stretch[0].date,
            stretch[-1].date,
            f"{reason}{_override_remark(stretch)}",
        )


def _override_remark(stretch: list[OutlookNight]) -> str:
    return " That rests on an override." if any(night.override is not None for night in stretch) else ""


def _unsold(night: OutlookNight) -> int:
    return night.capacity - night.books - sum(night.held.values())


def _behind(outlook: Outlook) -> Iterator[ActionDates]:
    def is_behind(night: OutlookNight) -> bool:
        then = night.books_last_year or 0
        in_the_end = night.published.last_year or 0
        # Less than this is a few bookings that come a little later.
        gap = max(0.1 * night.capacity, 3)
        is_late = night.books < _BEHIND_BELOW * then and then - night.books >= gap
        return is_late and night.books < night.capacity and night.forecast < in_the_end - gap / 2

    for stretch in _stretches(outlook, is_behind):
        books = sum(night.books for night in stretch)
        then = sum(night.books_last_year or 0 for night in stretch)
        short_by = sum((night.published.last_year or 0) - night.forecast for night in stretch)
        reason = (
            f"{plural(books, 'room night')} on the books, against {then} at this time last year. "
            f"Forecast to end {short_by:.0f} lower.{_override_remark(stretch)}"
        )
        yield ActionDates("behind", stretch[0].date, stretch[-1].date, reason)


def _overbooked(outlook: Outlook) -> Iterator[ActionDates]:
    excess = oversold(outlook.hotel)
    types = catalogue_of(outlook.hotel).types
    days = {day for _, day in excess}
    for stretch in _stretches(outlook, lambda night: night.date in days):
        worst = Counter[int]()
        for night in stretch:
            worst |= Counter({pk: excess[pk, night.date] for pk in types})
        tightest = max(stretch, key=lambda night: night.kept - night.capacity)
        short_by = round(tightest.kept - tightest.capacity)
        if short_by > 0:
            outcome = f"After expected cancellations the house is still {plural(short_by, 'room')} short."
        else:
            outcome = "After expected cancellations the house as a whole has room."
        sold = ", ".join(f"{types[pk]} by {rooms}" for pk, rooms in worst.items())
        yield ActionDates("overbooked", stretch[0].date, stretch[-1].date, f"Oversold: {sold}. {outcome}")


def _releases(outlook: Outlook) -> Iterator[ActionDates]:
    hotel = outlook.hotel
    today = outlook.hotel.business_date
    soon = Block.objects.filter(release_on__gt=today, release_on__lte=today + timedelta(_RELEASE_DAYS))
    spans = soon.annotate(start=Min("lines__arrival"), end=Max("lines__departure")).filter(end__gt=today)
    for block in spans.order_by("release_on"):
        nights = nights_between(max(block.start, today), block.end)
        availability = Availability(hotel, nights[0], block.end)
        types = availability.catalogue.types
        held = sum(availability.held(pk, night, block.pk) for pk in types for night in nights)
        if held:
            reason = (
                f"{block} has not picked up {plural(held, 'room night')}; they go on sale "
                f"{short(block.release_on)}."
            )
            yield ActionDates("release", nights[0], nights[-1], reason, block)


def _stretches(outlook: Outlook, applies: Callable[[OutlookNight], bool]) -> Iterator[list[OutlookNight]]:
    """Nights in a row, a week at most."""
    stretch: list[OutlookNight] = []
    for night in filter(applies, outlook.nights):
        if stretch and (len(stretch) == _LONGEST_STRETCH or night.date - stretch[-1].date > timedelta(1)):
            yield stretch
            stretch = []
        stretch.append(night)
    if stretch:
        yield stretch
