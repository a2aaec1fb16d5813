"""What Channex should hold. Each of its fields has a row of its own, so that only changed ones are sent."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from reservations.pricing.rate_calendar import Cell
from resort_channels.channex.property_setup import Plan, PropertySetup
from resort_channels.sending.adapter import Wanted
from resort_channels.sending.grid import Grid, Row, Value
from resort_channels.sending.on_sale import OnSale, Tariff
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal

AVAILABILITY = "availability"
STOP_SELL = "stop_sell"


def restriction_fields(setup: PropertySetup) -> list[str]:
    return [setup.min_stay_field, "max_stay", "closed_to_arrival", "closed_to_departure", STOP_SELL]


def last_night(setup: PropertySetup, first: date) -> date:
    return first + timedelta(setup.days - 1)


def wanted_availability(setup: PropertySetup, on_sale: OnSale) -> Wanted:
    last = last_night(setup, on_sale.first)
    grid: Grid = {}
    refusals = []
    for room in on_sale.rooms:
        if room.code in setup.rooms:
            counts = on_sale.free[room.code].items()
            grid[Row(room.code, "", AVAILABILITY)] = {night: free for night, free in counts if night <= last}
        else:
            refusals.append(_not_there(room.name))
    return Wanted(grid, refusals)


def wanted_rates(setup: PropertySetup, on_sale: OnSale) -> Wanted:
    last = last_night(setup, on_sale.first)
    grid: Grid = {}
    refusals = []
    for tariff in on_sale.tariffs:
        plan = setup.plans.get(tariff.code)
        if plan is None or plan.room != tariff.room.code:
            refusals.append(_not_there(_name(tariff)))
            continue
        cells = {night: cell for night, cell in tariff.nights.items() if night <= last}
        obstacle = _obstacle(plan, tariff)
        if obstacle:
            refusals.append(obstacle)
            grid[Row(plan.room, tariff.code, STOP_SELL)] = dict.fromkeys(cells, True)
            continue
        fields, unpriced = _fields(setup, plan, tariff, cells)
        grid |= {Row(plan.room, tariff.code, name): values for name, values in fields.items() if values}
        refusals += _departures(plan, tariff, unpriced)
    has_min_stay = any(cell.min_stay > 1 for tariff in on_sale.tariffs for cell in tariff.nights.values())
    if setup.min_stay_field == "min_stay_through" and has_min_stay:
        refusals.append(
            Refusal(
                "channex_min_stay_through",
                "Channex applies a minimum stay to everybody who stays that night, and Resort only to those "
                "who arrive. Set the property's minimum stay type at Channex to arrival.",
            )
        )
    return Wanted(grid, refusals)


def _fields(
    setup: PropertySetup, plan: Plan, tariff: Tariff, cells: dict[date, Cell]
) -> tuple[dict[str, dict[date, Value]], list[date]]:
    """Also the nights that are closed because Channex would not take their price as it is."""
    rates = {cell.price for cell in cells.values() if cell.price}
    prices = {rate: _prices(setup, plan, tariff, rate) for rate in rates}
    fields: dict[str, dict[date, Value]] = {
        name: {} for name in (*plan.price_fields(), *restriction_fields(setup))
    }
    unpriced = []
    for night, cell in cells.items():
        of_night = prices[cell.price] if cell.price else {}
        for name, price in of_night.items():
            fields[name][night] = price
        if not of_night and not cell.stop_sell:
            unpriced.append(night)
        fields[setup.min_stay_field][night] = max(cell.min_stay, 1)
        fields["max_stay"][night] = cell.max_stay
        fields["closed_to_arrival"][night] = cell.closed_to_arrival
        fields["closed_to_departure"][night] = cell.closed_to_departure
        fields[STOP_SELL][night] = cell.stop_sell or not of_night
    return fields, unpriced


def _prices(setup: PropertySetup, plan: Plan, tariff: Tariff, rate: Decimal) -> dict[str, str]:
    """As texts, because Channex reads a whole number as cents. Nothing if it would refuse or move one."""
    prices = {name: tariff.price(rate, party.adults) for name, party in plan.price_fields().items()}
    lowest = min(prices.values())
    highest = max(prices.values())
    if lowest <= 0 or lowest < (setup.lowest_price or lowest) or highest > (setup.highest_price or highest):
        return {}
    return {name: f"{price:f}" for name, price in prices.items()}


def _obstacle(plan: Plan, tariff: Tariff) -> Refusal | None:
    if plan.currency != tariff.currency:
        return Refusal(
            "channex_plan_currency",
            "{plan} is closed, because Channex sells it in {theirs} and Resort's prices are in {ours}.",
            plan=_name(tariff),
            theirs=plan.currency,
            ours=tariff.currency,
        )
    if not plan.is_manual:
        return Refusal(
            "channex_plan_derived",
            "{plan} is closed, because Channex works out its prices or restrictions itself. "
            "Set its rate mode there to manual, and let it inherit nothing.",
            plan=_name(tariff),
        )
    return None


def _departures(plan: Plan, tariff: Tariff, unpriced: list[date]) -> Iterator[Refusal]:
    """Where a plan is sold otherwise than Resort would sell it."""
    adults = plan.occupancies[-1].adults
    if unpriced:
        yield Refusal(
            "channex_price_out_of_bounds",
            "{plan} is closed on {night} and on any other night where a price is zero, "
            "or is outside the property's minimum and maximum price at Channex.",
            plan=_name(tariff),
            night=min(unpriced),
        )
    if adults > tariff.room.max_adults:
        yield Refusal(
            "channex_too_many_adults",
            "Channex sells {plan} to {theirs} adults, and the room takes {ours}. Lower its occupancy there.",
            plan=_name(tariff),
            theirs=adults,
            ours=tariff.room.max_adults,
        )
    rate = next((cell.price for cell in tariff.nights.values() if cell.price), None)
    if rate and not plan.per_person and tariff.price(rate, 1) != tariff.price(rate, adults):
        yield Refusal(
            "channex_one_price_a_room",
            "Channex has one price for {plan}, so a smaller party pays for {adults} adults. "
            "Set its sell mode there to per person.",
            plan=_name(tariff),
            adults=adults,
        )


def _name(tariff: Tariff) -> Phrase:
    return Phrase("{plan} for {room_type}", plan=tariff.name, room_type=tariff.room.name)


def _not_there(name: object) -> Refusal:
    return Refusal(
        "channex_mapped_to_nothing",
        "{name} is not sent, because Channex does not have what it is mapped to. Map it again.",
        name=name,
    )
