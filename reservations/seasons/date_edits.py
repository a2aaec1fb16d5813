"""Adding, moving, renaming and removing a year's periods. Their prices move with them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from reservations.audit_events.seasons import SeasonDatesChanged
from reservations.lock import locked_hotel
from reservations.models import ChildPrice, Season, SeasonPrice
from reservations.models.rate_calendar import USUAL_WEEKEND
from reservations.pricing.child_price_grid import rename_season
from reservations.pricing.setup_history import recording_setup
from reservations.seasons.calendar_writes import CalendarUpdate, some_spans
from reservations.seasons.date_checks import check_dates, check_year
from reservations.seasons.grid import Grid, grid_of, store_cells
from reservations.seasons.years import periods_of
from resort_core import audit
from resort_core.dates import Span
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.text import label_key


class NamedPeriod(NamedTuple):
    name: str
    nights: Span

    @classmethod
    def of(cls, period: Season) -> "NamedPeriod":
        return cls(period.name, Span(period.first_night, period.last_night))

    def __str__(self) -> str:
        return f"{self.name}, {self.nights}"


class PeriodEdit(NamedTuple):
    # None removes the period.
    wanted: NamedPeriod | None
    # Of one that exists: its id, and how it was worded when the user opened the page.
    pk: int | None = None
    seen: str = ""


def weekend_of(periods: Sequence[Season], year: int) -> str:
    """A year without seasons starts with the latest weekend that the hotel chose."""
    known = periods_of(periods, year) or periods
    return known[-1].weekend if known else USUAL_WEEKEND


def save_dates(
    *,
    year: int,
    edits: Sequence[PeriodEdit],
    weekend: str | None = None,
    user: User | None,
    accepted: str | None = None,
    replace_departures: bool = False,
) -> int:
    """Returns how many of the calendar's prices it changed. Without `weekend`, that stays as it is."""
    with locked_hotel() as hotel, recording_setup(hotel, user):
        before = Grid()
        old = {period.pk: period for period in periods_of(before.periods, year)}
        consequences = list(_clashes(edits, old))
        weekend = weekend_of(before.periods, year) if weekend is None else weekend
        changed = _store(year, edits, old, weekend)
        removed = [edit.pk for edit in edits if edit.wanted is None and edit.pk in old]
        _share_prices(changed, old, before)
        Season.objects.filter(pk__in=removed).delete()
        for period in periods_of(Season.objects.exclude(weekend=weekend), year):
            period.weekend = weekend
            period.save()
        update = CalendarUpdate(hotel, before)
        check_year(year, update.after.periods, changed)
        consequences += _ended_seasons(year, old, periods_of(update.after.periods, year))
        consequences += _moves(update, before, hotel.business_date)
        update.ask_first(consequences, accepted=accepted)
        names = {period.name for period in changed} | {old[pk].name for pk in removed}
        audit.record(grid_of(year), SeasonDatesChanged(sorted(names)), user=user)
        return update.write(replace_departures=replace_departures, user=user)


def _clashes(edits: Sequence[PeriodEdit], old: Mapping[int, Season]) -> Iterator[Phrase]:
    for edit in edits:
        if edit.pk and edit.pk in old:
            stored = NamedPeriod.of(old[edit.pk])
            if str(stored) != edit.seen and stored != edit.wanted:
                yield Phrase(
                    "Since you opened the page, this was saved: {stored}. You replace it.", stored=stored
                )
        elif edit.pk and edit.wanted:
            yield Phrase("Since you opened the page, {seen} was removed. You add it again.", seen=edit.seen)


def _store(year: int, edits: Sequence[PeriodEdit], old: Mapping[int, Season], weekend: str) -> list[Season]:
    edited = {edit.pk for edit in edits}
    # "high season" joins "High season".
    spellings = {label_key(period.name): period.name for period in old.values() if period.pk not in edited}
    changed = []
    for edit in edits:
        if edit.wanted:
            name, nights = edit.wanted
            check_dates(year, name, nights)
            period = Season(
                pk=edit.pk if edit.pk in old else None,
                name=spellings.setdefault(label_key(name), name),
                first_night=nights.first,
                last_night=nights.last,
                year=year,
                weekend=weekend,
            )
            period.save()
            changed.append(period)
    return changed


def _share_prices(changed: Sequence[Season], old: Mapping[int, Season], before: Grid) -> None:
    """A period that joins a season takes its prices. One that gets a new name brings its own."""
    prices = {period.name: before.cells.get(period.pk, {}) for period in old.values()}
    for period in changed:
        if period.pk in old:
            prices.setdefault(period.name, before.cells.get(period.pk, {}))
    for period in changed:
        if period.pk not in old or old[period.pk].name != period.name:
            SeasonPrice.objects.filter(season=period).delete()
            store_cells([period], prices.get(period.name, {}))


def _ended_seasons(year: int, old: Mapping[int, Season], now: Sequence[Season]) -> list[Phrase]:
    """The children's prices go by a season's name, so they are renamed or removed with it."""
    names = {period.name for period in old.values()}
    ended = names - {period.name for period in now}
    for period in now:
        if period.name not in names and period.pk in old and old[period.pk].name in ended:
            rename_season(old[period.pk].name, period.name, year)
            ended.remove(old[period.pk].name)
    ChildPrice.objects.filter(year=year, season__in=ended).delete()
    return [
        Phrase("{name} is removed from {year}, with its prices.", name=name, year=year)
        for name in sorted(ended)
    ]


def _moves(update: CalendarUpdate, before: Grid, today: date) -> Iterator[Phrase]:
    was = before.nights(today)
    now = update.after.nights(today)
    moved = defaultdict(list)
    for night in sorted({night for (_, _, night), price in update.prices.items() if price}):
        is_weekend_change = night in was and was[night].name == now[night].name
        moved[None if is_weekend_change else now[night].name].append(night)
    for name, nights in moved.items():
        if name:
            yield Phrase(
                "These nights get the prices of {name}: {nights}.", name=name, nights=some_spans(nights)
            )
        else:
            yield Phrase(
                "These nights change between weekday and weekend prices: {nights}.", nights=some_spans(nights)
            )
