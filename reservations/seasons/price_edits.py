"""Saving prices that were typed into the grid. Only what the user changed is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from reservations.audit_events.seasons import SeasonPricesChanged
from reservations.catalogue import catalogue_of
from reservations.lock import locked_hotel
from reservations.models import RatePlan, RoomType
from reservations.seasons.calendar_writes import CalendarUpdate
from reservations.seasons.grid import Grid, GridCell, grid_of, plans_with_own_prices, store_cells
from reservations.seasons.years import seasons_of
from resort_core import audit
from resort_core.models import User
from resort_core.money import Money
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


class PriceEdit(NamedTuple):
    season: str
    room_type: RoomType
    is_weekend: bool
    # None removes it.
    price: Decimal | None
    # What was stored when the user opened the grid.
    seen: Decimal | None = None


def save_prices(
    *,
    year: int,
    plan: RatePlan,
    edits: Sequence[PriceEdit],
    user: User | None,
    accepted: str | None = None,
    replace_departures: bool = False,
) -> int:
    """Returns how many of the calendar's prices it changed."""
    with locked_hotel() as hotel:
        if plan not in plans_with_own_prices(catalogue_of(hotel)):
            raise Refusal(
                "plan_without_own_prices", "Prices belong to one plan that is not derived from another."
            )
        before = Grid()
        seasons = dict(seasons_of(before.periods, year))
        cells: dict[str, dict[tuple[int, int], GridCell]] = defaultdict(dict)
        consequences: list[Phrase] = []
        for edit in edits:
            if edit.season not in seasons:
                raise Refusal("season_gone", "There is no season “{name}” any more.", name=edit.season)
            key = (plan.pk, edit.room_type.pk)
            cell = cells[edit.season].get(key) or before.cell(seasons[edit.season][0], *key)
            if edit.is_weekend:
                consequences += _clash(edit, cell.weekend_price, hotel.currency)
                cells[edit.season][key] = cell._replace(weekend_price=edit.price)
            else:
                consequences += _clash(edit, cell.price, hotel.currency)
                cells[edit.season][key] = cell._replace(price=edit.price)
        for edit in edits:
            _check(edit, cells[edit.season][plan.pk, edit.room_type.pk])
        for name, changed in cells.items():
            store_cells(seasons[name], changed)
        update = CalendarUpdate(hotel, before)
        update.ask_first(consequences, accepted=accepted)
        if update.after.cells != before.cells:
            audit.record(grid_of(year), SeasonPricesChanged(plan.name, list(cells)), user=user)
        return update.write(replace_departures=replace_departures, user=user)


def _check(edit: PriceEdit, cell: GridCell) -> None:
    if cell.price is None and cell.weekend_price is not None:
        raise Refusal(
            "weekend_price_alone",
            "{room_type} has a weekend price in {season}, but none for the other nights.",
            room_type=edit.room_type,
            season=edit.season,
        )
    if edit.price is not None and edit.price <= 0:
        raise Refusal(
            "season_price_zero",
            "The price of {room_type} in {season} must be above 0. Leave it empty to have none.",
            room_type=edit.room_type,
            season=edit.season,
        )


def _clash(edit: PriceEdit, stored: Decimal | None, currency: str) -> Iterator[Phrase]:
    def worded(price: Decimal | None) -> object:
        return Phrase("no price") if price is None else Money(price, currency)

    if stored not in (edit.seen, edit.price):
        yield Phrase(
            "{room_type}, {season}{part}: since you opened the grid, {theirs} was saved. "
            "You replace it with {yours}.",
            room_type=edit.room_type,
            season=edit.season,
            part=Phrase(", weekend") if edit.is_weekend else "",
            theirs=worded(stored),
            yours=worded(edit.price),
        )
