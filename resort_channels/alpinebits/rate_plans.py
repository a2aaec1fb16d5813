"""Which rate plans a portal should hold. What it would sell at another price is left out, with the reason."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta

import msgspec

from resort_channels.alpinebits import booking_rules, plan_refusals
from resort_channels.alpinebits.booking_rules import NO_RULE, Rule
from resort_channels.alpinebits.guest_amounts import NightAmounts, Obstacle
from resort_channels.alpinebits.handshake import CHILD_OCCUPANCY, OLDEST, ROOM_RULES, Service
from resort_channels.alpinebits.inventory import occupancies_of, translated
from resort_channels.alpinebits.occupancy import Amounts, Occupancy, sizes_sold
from resort_channels.alpinebits.rate_plan_messages import HEAD, PRICES, RULES, Head
from resort_channels.sending.adapter import Wanted
from resort_channels.sending.grid import UNDATED, Grid, Row
from resort_channels.sending.on_sale import OnSale, Tariff
from resort_core.dates import nights_between
from resort_core.refusals import Refusal

_MEAL_CODES = {
    frozenset(): "14",
    frozenset({"breakfast"}): "3",
    frozenset({"breakfast", "lunch"}): "12",
    frozenset({"breakfast", "dinner"}): "12",
    frozenset({"breakfast", "lunch", "dinner"}): "10",
}
_ALL_INCLUSIVE = "1"
_OBSTACLES = {
    Obstacle.FREE_OF_CHARGE: plan_refusals.free_of_charge,
    Obstacle.ROUNDING: plan_refusals.cent_off,
}
_WhyClosed = Callable[[str, Sequence[str], Collection[date]], Refusal]


def wanted_plans(on_sale: OnSale, service: Service, inventory: Service | None) -> Wanted:
    if not on_sale.tariffs:
        return Wanted({})
    if inventory is None:
        return Wanted({}, [plan_refusals.no_inventory()])
    if service.version == OLDEST and on_sale.currency != "EUR":
        return Wanted({}, [plan_refusals.euro_only(on_sale.currency)])
    occupancies = occupancies_of(on_sale, inventory)
    by_code = defaultdict(list)
    for tariff in on_sale.tariffs:
        if any(not cell.stop_sell for cell in tariff.nights.values()):
            by_code[tariff.code].append(tariff)
    grid: Grid = {}
    refusals = []
    for tariffs in by_code.values():
        plan = _Plan(tariffs, on_sale, service.supports, CHILD_OCCUPANCY in inventory.supports)
        grid |= plan.rows(occupancies)
        refusals += plan.refusals
    return Wanted(grid, refusals)


class _Plan:
    """The tariffs under one code."""

    def __init__(
        self, tariffs: list[Tariff], on_sale: OnSale, supports: list[str], takes_child_occupancy: bool
    ) -> None:
        self._tariffs = tariffs
        self._first = tariffs[0]
        self._on_sale = on_sale
        self._supports = supports
        self._remedy = plan_refusals.remedy(
            per_person=self._first.conditions.per_person, takes_child_occupancy=takes_child_occupancy
        )
        self._closed: dict[_WhyClosed, dict[str, set[date]]] = defaultdict(lambda: defaultdict(set))
        self.refusals: list[Refusal] = []

    def rows(self, occupancies: dict[str, Occupancy]) -> Grid:
        self._leave_out(plan_refusals.shared_code, lambda tariff: _kind(tariff) != _kind(self._first))
        self._leave_out(plan_refusals.tax_on_top, lambda tariff: not tariff.includes_tax)
        self._leave_out(plan_refusals.unknown_board, lambda tariff: tariff.meals not in _MEAL_CODES)
        amounts = {each.room.code: Amounts(each, occupancies[each.room.code]) for each in self._tariffs}
        fewest_adults = self._fewest_adults(amounts)
        prices = {}
        rules = {}
        for tariff in self._tariffs:
            code = tariff.room.code
            if cells := self._prices(amounts[code], fewest_adults):
                prices[code] = cells
                rules[code] = booking_rules.that_bind(booking_rules.rules_of(tariff), set(cells))
        for why, by_room in self._closed.items():
            self.refusals.append(why(self._first.name, list(by_room), set[date]().union(*by_room.values())))
        if not prices:
            return {}
        head = self._head([amounts[code] for code in prices], fewest_adults, max(map(max, prices.values())))
        return self._grid(
            head, prices, rules if ROOM_RULES in self._supports else self._for_all(rules, prices)
        )

    def _leave_out(self, why: Callable[[str, list[str]], Refusal], is_out: Callable[[Tariff], bool]) -> None:
        if rooms := [tariff.room.name for tariff in self._tariffs if is_out(tariff)]:
            self.refusals.append(why(self._first.name, rooms))
            self._tariffs = [tariff for tariff in self._tariffs if not is_out(tariff)]

    def _fewest_adults(self, amounts: dict[str, Amounts]) -> int:
        """It holds for the whole plan, so either some room types go or the parties with one adult."""
        # And for all its nights, whatever children pay on them.
        needed = {
            code: each.fewest_adults(set(each.tariff.first_alike.values())) for code, each in amounts.items()
        }

        def fits(tariff: Tariff, adults: int) -> bool:
            fewest = needed[tariff.room.code]
            return fewest is not None and fewest <= adults <= tariff.room.max_adults

        def sold(adults: int) -> int:
            return sum(sizes_sold(tariff.room, adults) for tariff in self._tariffs if fits(tariff, adults))

        fewest_adults = max((1, 2), key=sold)
        if fewest_adults > 1:
            self.refusals.append(plan_refusals.two_adults_or_more(self._first.name, self._remedy))
            self._leave_out(plan_refusals.one_adult_only, lambda tariff: tariff.room.max_adults == 1)
        self._leave_out(
            lambda plan, rooms: plan_refusals.other_prices(plan, rooms, self._remedy),
            lambda tariff: not fits(tariff, fewest_adults),
        )
        return fewest_adults

    def _prices(self, amounts: Amounts, fewest_adults: int) -> dict[date, str]:
        """Of the nights that are open."""
        tariff = amounts.tariff
        rounded = NightAmounts(amounts, fewest_adults, rounds_each_guest=self._on_sale.rounds_each_guest)
        prices = {}
        for night, cell in tariff.nights.items():
            if cell.price and not cell.stop_sell:
                found = rounded.cell(cell.price, night)
                if isinstance(found, Obstacle):
                    self._closed[_OBSTACLES[found]][tariff.room.name].add(night)
                else:
                    prices[night] = found
        rules = booking_rules.that_bind(booking_rules.rules_of(tariff), set(prices))
        for night in booking_rules.nights_in_the_way(rules, self._supports):
            self._closed[plan_refusals.restriction_not_taken][tariff.room.name].add(night)
            del prices[night]
        return prices

    def _for_all(
        self, rules: dict[str, dict[date, Rule]], prices: dict[str, dict[date, str]]
    ) -> dict[str, dict[date, Rule]]:
        """Under the empty code, for a portal that has no rules by room type."""
        common = booking_rules.strictest_by_day(list(rules.values()))
        stricter = [
            day
            for code, own in rules.items()
            for day, rule in booking_rules.that_bind(common, set(prices[code])).items()
            if rule != own.get(day)
        ]
        if stricter:
            self.refusals.append(plan_refusals.strictest_for_all(self._first.name, min(stricter)))
        return {"": common}

    def _head(self, sold: list[Amounts], fewest_adults: int, last_night: date) -> Head:
        most_adults = max(each.tariff.room.max_adults for each in sold)
        unlimited = [each.tariff.room.name for each in sold if each.takes_too_many_adults(most_adults)]
        if unlimited:
            self.refusals.append(plan_refusals.adults_unlimited(self._first.name, unlimited))
        first = self._first
        return Head(
            name=translated(first.name, self._on_sale),
            currency=first.currency,
            per_person=first.conditions.per_person,
            meal_code=_ALL_INCLUSIVE if first.board == "AI" else _MEAL_CODES[first.meals],
            fewest_adults=fewest_adults,
            most_adults=most_adults,
            occupancies=[each.occupancy for each in sold],
            last_night=last_night,
        )

    def _grid(
        self, head: Head, prices: dict[str, dict[date, str]], rules: dict[str, dict[date, Rule]]
    ) -> Grid:
        """Rows end with the last departure, so that a further day without a price changes nothing."""
        code = self._first.code
        last_day = min(head.last_night + timedelta(1), self._on_sale.last)
        days = nights_between(self._on_sale.first, last_day + timedelta(1))
        grid: Grid = {Row("", code, HEAD): {UNDATED: msgspec.json.encode(head).decode()}}
        for room, by_night in prices.items():
            grid[Row(room, code, PRICES)] = {day: by_night.get(day, "") for day in days}
        for room, by_day in rules.items():
            cells = {
                rule: booking_rules.as_supported(rule, self._supports).as_cell()
                for rule in set(by_day.values())
            }
            if cells:
                grid[Row(room, code, RULES)] = {day: cells.get(by_day.get(day, NO_RULE), "") for day in days}
        return grid


def _kind(tariff: Tariff) -> tuple[object, ...]:
    """What a rate plan has once for all its room types."""
    return tariff.conditions.per_person, tariff.board, tariff.meals
