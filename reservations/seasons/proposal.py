"""A grid proposed from the calendar, for a year that has prices only there."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from statistics import median_low, multimode
from string import ascii_uppercase

from reservations.audit_events.seasons import GridTakenFromCalendar
from reservations.lock import locked_hotel
from reservations.models import RateDay, RatePlan, Season
from reservations.pricing.rate_calendar import read_cells
from reservations.seasons.date_checks import MAX_PERIODS
from reservations.seasons.date_edits import weekend_of
from reservations.seasons.grid import Grid, GridCell, grid_of, store_cells
from reservations.seasons.price_levels import levels_of
from reservations.seasons.years import NamedSeason, seasons_of, spans_of
from resort_core import audit
from resort_core.dates import nights_between
from resort_core.models import User
from resort_core.refusals import Stale

# By night, and then by room type.
_Prices = dict[date, dict[int, Decimal]]


class Proposal:
    """It has no cells if the plan has a grid in that year already, or no prices."""

    def __init__(self, grid: Grid, year: int, plan: RatePlan) -> None:
        self.seasons = seasons_of(grid.periods, year)
        # By the season's name and the room type.
        self.cells: dict[tuple[str, int], GridCell] = {}
        periods = [period for season in self.seasons for period in season.periods]
        if plan.pk in grid.priced_plans(periods):
            return
        if periods:
            prices = _listed_prices(plan, [night for period in periods for night in period.nights])
        else:
            whole_year = nights_between(date(year, 1, 1), date(year + 1, 1, 1))
            taken = grid.nights(whole_year[0])
            prices = _listed_prices(plan, [night for night in whole_year if night not in taken])
            self.seasons = _proposed_seasons(prices, year, weekend_of(grid.periods, year))
        type_ids = sorted({type_id for night in prices.values() for type_id in night})
        for season in self.seasons:
            for type_id in type_ids:
                if (cell := _usual_cell(season, type_id, prices)).price:
                    self.cells[season.name, type_id] = cell


def adopt_proposal(*, year: int, plan: RatePlan, user: User | None) -> None:
    """The calendar stays as it is: whatever does not fit the grid becomes a departure."""
    with locked_hotel():
        proposal = Proposal(Grid(), year, plan)
        if not proposal.cells:
            raise Stale("grid_exists", "There is nothing to take from the calendar any more.")
        for season in proposal.seasons:
            for period in season.periods:
                period.save()
            cells = {key: cell for key, cell in proposal.cells.items() if key[0] == season.name}
            store_cells(season.periods, {(plan.pk, type_id): cell for (_, type_id), cell in cells.items()})
        audit.record(grid_of(year), GridTakenFromCalendar(plan.name), user=user)


def _listed_prices(plan: RatePlan, nights: Sequence[date]) -> _Prices:
    """Without accepted recommendations."""
    prices: _Prices = {}
    if nights:
        wanted = set(nights)
        stored = RateDay.objects.filter(plan=plan, date__range=(min(nights), max(nights)))
        for (_, type_id, night), cell in read_cells(stored).items():
            if night in wanted and (price := cell.as_listed().price):
                prices.setdefault(night, {})[type_id] = price
    return prices


def _proposed_seasons(prices: _Prices, year: int, weekend: str) -> list[NamedSeason]:
    """Season A is the cheapest. Prices that fall into too many periods make no grid."""
    means = {night: sum(by_type.values(), Decimal(0)) / len(by_type) for night, by_type in prices.items()}
    levels = levels_of(means, weekend)
    periods = [
        Season(
            name=f"Season {letter}", first_night=span.first, last_night=span.last, year=year, weekend=weekend
        )
        for letter, level in zip(ascii_uppercase, sorted(set(levels.values())), strict=False)
        for span in spans_of(night for night in levels if levels[night] == level)
    ]
    return seasons_of(periods, year) if len(periods) <= MAX_PERIODS else []


def _usual_cell(season: NamedSeason, type_id: int, prices: _Prices) -> GridCell:
    weekdays: list[Decimal] = []
    weekends: list[Decimal] = []
    for period in season.periods:
        for night in period.nights:
            if price := prices.get(night, {}).get(type_id):
                (weekends if period.is_weekend(night) else weekdays).append(price)
    usual = _commonest(weekdays or weekends)
    on_weekends = _commonest(weekends)
    return GridCell(usual, None if on_weekends == usual else on_weekends)


def _commonest(prices: Sequence[Decimal]) -> Decimal | None:
    return median_low(multimode(prices)) if prices else None
