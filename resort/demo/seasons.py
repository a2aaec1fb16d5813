"""A demo's season grid, and the calendar that follows from it."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby
from statistics import mean, median_low

from reservations import models
from reservations.lock import locked_hotel
from reservations.pricing.rate_calendar import edit_calendar
from reservations.pricing.setup_history import recording_setup
from reservations.seasons.grid import Grid, GridCell, store_cells
from resort_core.dates import nights_between
from resort_core.models import User

# A room type's code and a night -> its price with breakfast, for two.
PriceList = Callable[[str, date], int]
# The cheapest first.
SEASONS = ("Low season", "Mid season", "High season", "Peak season")
_WEEKS_PRICED = 60
_SATURDAY = 5


def install_seasons(plan: models.RatePlan, prices: PriceList, first: date, user: User) -> None:
    """The grid has the whole of the first year. The calendar begins with `first`."""
    types = list(models.RoomType.objects.all())
    nights = nights_between(date(first.year, 1, 1), first + timedelta(weeks=_WEEKS_PRICED))
    with locked_hotel() as hotel, recording_setup(hotel, user, models.RateDay.objects.all()):
        for periods in _add_periods(_names(nights, prices, types)).values():
            store_cells(periods, {(plan.pk, kind.pk): _cell(periods, prices, kind) for kind in types})
        cells = [
            models.RateDay(plan=plan, room_type_id=type_id, date=night, price=price)
            for (_, type_id, night), price in Grid().nightly_prices(first).items()
        ]
        models.RateDay.objects.bulk_create(cells, batch_size=500)
    # A fair in town, for which the manager has raised a room type's price by hand.
    fair = first + timedelta(weeks=11, days=1)
    edit_calendar(
        plan=plan,
        types=[types[0]],
        first=fair,
        last=fair + timedelta(2),
        values={"price": Decimal(round(prices(types[0].code, fair) * 1.2))},
        user=user,
    )


def _names(nights: list[date], prices: PriceList, types: list[models.RoomType]) -> dict[date, str]:
    """Each night's season. Seasons change on Saturdays, by how dear the week is."""
    weeks = [list(week) for _, week in groupby(nights, key=_saturday_before)]
    levels = [
        mean(prices(kind.code, _saturday_before(week[0]) + timedelta(3)) for kind in types) for week in weeks
    ]
    lowest = min(levels)
    step = (max(levels) - lowest + 1) / len(SEASONS)
    return {
        night: SEASONS[int((level - lowest) / step)]
        for week, level in zip(weeks, levels, strict=True)
        for night in week
    }


def _saturday_before(night: date) -> date:
    return night - timedelta((night.weekday() - _SATURDAY) % 7)


def _add_periods(names: dict[date, str]) -> dict[tuple[int, str], list[models.Season]]:
    seasons = defaultdict(list)
    for (year, name), run in groupby(names, key=lambda night: (night.year, names[night])):
        nights = list(run)
        period = models.Season.objects.create(
            name=name, first_night=nights[0], last_night=nights[-1], year=year
        )
        seasons[year, name].append(period)
    return seasons


def _cell(periods: list[models.Season], prices: PriceList, kind: models.RoomType) -> GridCell:
    by_part: dict[bool, list[int]] = {False: [], True: []}
    for period in periods:
        for night in period.nights:
            by_part[period.is_weekend(night)].append(prices(kind.code, night))
    usual = median_low(by_part[False] or by_part[True])
    weekend = median_low(by_part[True] or [usual])
    return GridCell(Decimal(usual), Decimal(weekend) if weekend > usual else None)
