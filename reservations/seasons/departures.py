"""Where the calendar departs from the grid, and resetting it there."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from hashlib import sha256

from reservations.audit_events.seasons import DeparturesReset
from reservations.catalogue import catalogue_of
from reservations.lock import locked_hotel
from reservations.models import RateDay, RatePlan, RoomType
from reservations.pricing.rate_calendar import EMPTY_CELL, Cell, read_cells
from reservations.seasons.calendar_writes import CellKey, change_cells
from reservations.seasons.grid import Grid, grid_of
from resort_core import audit
from resort_core.dates import Span
from resort_core.models import Property, User
from resort_core.refusals import Stale


@dataclass
class Departure:
    """Nights that follow each other in one season, on which a room type does not cost what the grid says."""

    season: str
    room_type: RoomType
    is_recommended: bool
    grid_prices: dict[date, Decimal] = field(default_factory=dict)
    cells: dict[date, Cell] = field(default_factory=dict)

    @property
    def nights(self) -> Span:
        return Span(min(self.cells), max(self.cells))

    @property
    def in_grid(self) -> list[Decimal]:
        return _lowest_and_highest(self.grid_prices.values())

    @property
    def in_calendar(self) -> list[Decimal]:
        return _lowest_and_highest([cell.price for cell in self.cells.values() if cell.price is not None])

    @property
    def key(self) -> str:
        """It changes with any of the prices, so that nobody resets what they have not seen."""
        prices = [(night, cell.price, self.grid_prices[night]) for night, cell in self.cells.items()]
        return sha256(repr((self.room_type.pk, prices)).encode()).hexdigest()[:12]


def _lowest_and_highest(prices: Collection[Decimal]) -> list[Decimal]:
    return sorted({min(prices), max(prices)}) if prices else []


def departures_of(hotel: Property, grid: Grid, year: int, plan: RatePlan) -> list[Departure]:
    """From the business date on, the earliest first."""
    nights = grid.nights(hotel.business_date)
    own = sorted(night for night, period in nights.items() if period.price_year == year)
    cells = read_cells(RateDay.objects.filter(plan=plan, date__range=(own[0], own[-1]))) if own else {}
    kinds = catalogue_of(hotel).sellable_types
    departures = []
    # The one that each night and room type belongs to.
    runs: dict[tuple[date, int], Departure] = {}
    for night in own:
        period = nights[night]
        for kind in kinds:
            price = grid.cell(period, plan.pk, kind.pk).on(night, period)
            cell = cells.get((plan.pk, kind.pk, night), EMPTY_CELL)
            if price is None or price == cell.price:
                continue
            is_recommended = cell.as_listed().price != cell.price
            run = runs.get((night - timedelta(1), kind.pk))
            if not run or (run.season, run.is_recommended) != (period.name, is_recommended):
                run = Departure(period.name, kind, is_recommended)
                departures.append(run)
            run.grid_prices[night] = price
            run.cells[night] = cell
            runs[night, kind.pk] = run
    return departures


def reset_departures(*, year: int, plan: RatePlan, keys: Collection[str], user: User | None) -> int:
    """Returns how many of the calendar's prices it changed."""
    with locked_hotel() as hotel:
        chosen = [each for each in departures_of(hotel, Grid(), year, plan) if each.key in keys]
        if len(chosen) < len(set(keys)):
            raise Stale(
                "departures_changed",
                "Nothing was reset, because some of those prices have changed since the page was opened. "
                "The list now shows how things stand.",
            )
        before: dict[CellKey, Cell] = {}
        after: dict[CellKey, Cell] = {}
        for departure in chosen:
            for night, cell in departure.cells.items():
                key = (plan.pk, departure.room_type.pk, night)
                before[key] = cell
                after[key] = cell.entered(price=departure.grid_prices[night])
        change_cells(hotel, before, after, user)
        if after:
            audit.record(grid_of(year), DeparturesReset(plan.name, len(after)), user=user)
    return len(after)
