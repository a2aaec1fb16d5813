"""How a change of the grid reaches the rate calendar: never past nights, and no departure unasked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal

from reservations.catalogue import Catalogue, catalogue_of
from reservations.lock import LockedHotel
from reservations.models import RateChange, RateDay
from reservations.pricing.rate_calendar import EMPTY_CELL, Cell, read_cells, write_cells
from reservations.pricing.rate_history import RateRecorder, Subject
from reservations.seasons.grid import Grid, NightKey
from reservations.seasons.years import spans_of
from resort_core.consequence_warnings import ask_first
from resort_core.models import Property, User
from resort_core.phrases import Fact, Phrase, Plural

_SPANS_NAMED = 4
# As the calendar's cells are keyed. Without a plan, a cell holds restrictions for all plans.
CellKey = tuple[int | None, int, date]


class DeparturesReached(Fact):
    """The answer to a question with this also says whether they are kept or replaced."""

    count: int
    nights: Phrase
    wording = Plural(
        "{count:,} price in the calendar was set by hand or by a recommendation: {nights}. "
        "You can keep it, or replace it with the grid's.",
        "{count:,} prices in the calendar were set by hand or by a recommendation: {nights}. "
        "You can keep them, or replace them with the grid's.",
    )


class CalendarUpdate:
    """What follows for the calendar from a grid that was `before`, and is now as it is stored."""

    def __init__(self, hotel: LockedHotel, before: Grid) -> None:
        self.hotel = hotel
        self.after = Grid()
        self._old = before.nightly_prices(hotel.business_date)
        new = self.after.nightly_prices(hotel.business_date)
        changed = {key: new.get(key) for key in self._old | new if self._old.get(key) != new.get(key)}
        self._cells = stored_cells(night for _, _, night in changed)
        # The calendar's prices that must move, each with its new price.
        self.prices = {key: price for key, price in changed.items() if not self._has(key, price)}
        self.departures = {key for key, price in self.prices.items() if self._departs(key, price)}

    def _cell(self, key: NightKey) -> Cell:
        return self._cells.get(key, EMPTY_CELL)

    def _has(self, key: NightKey, price: Decimal | None) -> bool:
        cell = self._cell(key)
        return cell.price == cell.as_listed().price == price

    def _departs(self, key: NightKey, new: Decimal | None) -> bool:
        """An accepted rise or cut ends when the grid's new price goes as far, or when the grid has none."""
        cell = self._cell(key)
        old = self._old.get(key)
        if cell.as_listed().price != old:
            return True
        if cell.price is None or old is None or new is None:
            return False
        return cell.price > max(old, new) or cell.price < min(old, new)

    def ask_first(self, consequences: Iterable[Phrase | Fact], *, accepted: str | None) -> None:
        """About the action's own consequences, lost prices and departures."""
        asked = [*consequences, *self._losses()]
        if self.departures:
            nights = some_spans([night for _, _, night in self.departures])
            asked.append(DeparturesReached(len(self.departures), nights))
        ask_first(asked, accepted=accepted)

    def write(self, *, replace_departures: bool, user: User | None) -> int:
        """Returns how many of the calendar's prices it changed."""
        kept = set() if replace_departures else self.departures
        cells: dict[CellKey, Cell] = {}
        for key, price in self.prices.items():
            cell = self._cell(key)
            if key not in kept:
                cells[key] = cell.entered(price=price)
            elif price and cell.list_price and cell.list_price == self._old.get(key):
                # An accepted price stays, and later recommendations start from the grid's new price.
                cells[key] = cell._replace(list_price=price)
        change_cells(self.hotel, self._cells, cells, user)
        return len(self.prices) - len(kept)

    def _losses(self) -> Iterator[Phrase]:
        catalogue = changed_catalogue()
        lost = [key for key, price in self.prices.items() if price is None]
        for plan_id in sorted({plan_id for plan_id, _, _ in lost}):
            keys = [key for key in lost if key[0] == plan_id]
            type_ids = {type_id for _, type_id, _ in keys}
            yield Phrase(
                "The grid has no price any more for {types} on {plan}: {nights}. "
                "Without a price, those nights cannot be sold.",
                types=[kind.name for kind in catalogue.types.values() if kind.pk in type_ids],
                plan=catalogue.plans[plan_id],
                nights=some_spans([night for _, _, night in keys]),
            )


def changed_catalogue() -> Catalogue:
    """The locked row still has the stamp from before the seasons changed, and a question undoes that change.

    What is loaded now must not be kept under that stamp.
    """
    return catalogue_of(Property.current())


def stored_cells(nights: Iterable[date]) -> dict[CellKey, Cell]:
    """From the first of those nights to the last."""
    days = set(nights)
    return read_cells(RateDay.objects.filter(date__range=(min(days), max(days)))) if days else {}


def change_cells(
    hotel: LockedHotel, before: Mapping[CellKey, Cell], after: Mapping[CellKey, Cell], user: User | None
) -> None:
    """As one change in the history of prices."""
    catalogue = changed_catalogue()
    steps = defaultdict(list)
    for key in sorted(after, key=lambda key: (key[0] or 0, *key[1:])):
        plan_id, type_id, night = key
        steps[plan_id, type_id].append((night, before.get(key, EMPTY_CELL), after[key]))
    recorder = RateRecorder(RateChange(user=user))
    for (plan_id, type_id), nights in steps.items():
        subject = Subject(plan_id, str(catalogue.plan(plan_id) or ""), type_id, catalogue.types[type_id].name)
        write_cells(recorder, subject, nights)
    recorder.save(hotel)


def some_spans(nights: Collection[date]) -> Phrase:
    spans = spans_of(nights)
    named = "; ".join(map(str, spans[:_SPANS_NAMED]))
    if more := len(spans[_SPANS_NAMED:]):
        return Phrase("{named}; and {more:,} more", named=named, more=more)
    return Phrase("{named}", named=named)
