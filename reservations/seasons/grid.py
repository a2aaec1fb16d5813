"""Reading the grid: each season's prices, and what they make a night cost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.catalogue import Catalogue
from reservations.models import RatePlan, Season, SeasonPrice
from reservations.seasons.years import NamedSeason, in_order, periods_by_night

# A plan's id, a room type's id and a night, as the calendar's cells are keyed.
NightKey = tuple[int, int, date]


class GridCell(NamedTuple):
    price: Decimal | None = None
    weekend_price: Decimal | None = None

    def on(self, night: date, period: Season) -> Decimal | None:
        return (period.is_weekend(night) and self.weekend_price) or self.price


class Grid:
    """All years and plans, as they are stored at this moment."""

    def __init__(self) -> None:
        self.periods = in_order(Season.objects.all())
        # By period, and then by plan and room type.
        self.cells: dict[int, dict[tuple[int, int], GridCell]] = defaultdict(dict)
        # A plan that has since been derived from another has no prices of its own.
        prices = SeasonPrice.objects.filter(plan__parent=None).order_by("pk")
        rows = prices.values_list("season", "plan", "room_type", *GridCell._fields)
        for period_id, plan_id, type_id, *amounts in rows:
            self.cells[period_id][plan_id, type_id] = GridCell(*amounts)

    def cell(self, period: Season, plan_id: int, type_id: int) -> GridCell:
        return self.cells.get(period.pk, {}).get((plan_id, type_id), GridCell())

    def table(self, seasons: Iterable[NamedSeason], plan_id: int) -> dict[tuple[str, int], GridCell]:
        """The cells that have a price, by the season's name and the room type."""
        return {
            (season.name, type_id): cell
            for season in seasons
            for (other, type_id), cell in self.cells.get(season.periods[0].pk, {}).items()
            if other == plan_id
        }

    def priced_plans(self, periods: Iterable[Season]) -> set[int]:
        return {plan_id for period in periods for plan_id, _ in self.cells.get(period.pk, {})}

    def nights(self, since: date) -> dict[date, Season]:
        return periods_by_night(self.periods, since)

    def nightly_prices(self, since: date) -> dict[NightKey, Decimal | None]:
        return {
            (plan_id, type_id, night): cell.on(night, period)
            for night, period in self.nights(since).items()
            for (plan_id, type_id), cell in self.cells.get(period.pk, {}).items()
        }


def plans_with_own_prices(catalogue: Catalogue) -> list[RatePlan]:
    return [plan for plan in catalogue.plans.values() if not plan.parent_id]


def store_cells(periods: list[Season], cells: Mapping[tuple[int, int], GridCell]) -> None:
    """Under the lock. The cells are by plan and room type, and one without a price is removed."""
    stored = SeasonPrice.objects.filter(season__in=periods)
    for plan_id in {plan_id for plan_id, _ in cells}:
        types = [type_id for other, type_id in cells if other == plan_id]
        stored.filter(plan=plan_id, room_type__in=types).delete()
    SeasonPrice.objects.bulk_create(
        SeasonPrice(season=period, plan_id=plan_id, room_type_id=type_id, **cell._asdict())
        for period in periods
        for (plan_id, type_id), cell in cells.items()
        if cell.price is not None
    )


def grid_of(year: int) -> SeasonPrice:
    """The subject of a year's audit trail."""
    return SeasonPrice(pk=year)
