"""The forecast by room type or segment. The parts add up to the whole, night by night."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Count, Sum

from billing.reports.table import UNKNOWN, Column, ReportTable
from forecasting.between_runs import OutlookNight, share_kept
from forecasting.methods.series.periods import Frequency
from forecasting.outlook import Outlook
from forecasting.outlook_table import night_links, period_column
from forecasting.override_marks import ForecastTable
from forecasting.rooms_sold import Booked
from reservations.catalogue import catalogue_of
from reservations.groups.blocks import GROUP_SEGMENT
from reservations.inventory.availability import Supply
from reservations.on_the_books import booked_nights
from resort_core.money import apportion, smallest_unit

SPLITS = {"type": "Room type", "segment": "Segment"}
_FIELDS = {"type": "room_type", "segment": "stay__reservation__segment"}
# So that a room type that has never sold takes what the others have no room for.
_LEAST_SHARE = 1e-6


class Part(NamedTuple):
    books: int
    rooms: float
    revenue: float


def parts_of(outlook: Outlook, nights: Sequence[OutlookNight], split: str) -> dict[date, dict[str, Part]]:
    """A type's key is its id. A type is the one that the guest takes, which an upgrade changes."""
    first = nights[0].date
    end = nights[-1].date + timedelta(1)
    mix = (outlook.run.mix or {}).get(split, {})
    rows = booked_nights(first, end).values_list("date", _FIELDS[split]).annotate(Count("pk"), Sum("price"))
    books: dict[date, dict[str, Booked]] = defaultdict(dict)
    for day, key, rooms, value in rows:
        books[day][str(key)] = Booked(rooms, float(value))
    supply = Supply(outlook.hotel, first, end)
    parts = {}
    for night in nights:
        place = (night.date - outlook.run.business_date).days
        learnt = mix_at(mix, place)
        if split == "type":
            limits = {str(pk): float(supply.on(pk, night.date)) for pk in supply.catalogue.sizes}
            held = {str(pk): rooms for pk, rooms in night.held.items()}
        else:
            keys = [*learnt, *books[night.date]] or [""]
            limits = dict.fromkeys([*keys, GROUP_SEGMENT], float(night.capacity))
            held = {GROUP_SEGMENT: sum(night.held.values())}
        parts[night.date] = split_night(night, books[night.date], held, learnt, limits)
    return parts


def parts_table(outlook: Outlook, *, split: str, by: Frequency, in_money: bool) -> ReportTable:
    parts = parts_of(outlook, outlook.nights, split)
    unit = smallest_unit(outlook.hotel.currency)
    periods = outlook.periods(by)
    whole = Counter[str]()
    sums: list[Any] = [Counter() for _ in periods]
    for period, counter in zip(periods, sums, strict=True):
        for night in period.nights:
            for key, part in parts[night.date].items():
                counter[key] += part.revenue if in_money else part.rooms
        whole.update(counter)
    keys = [key for key, total in whole.most_common() if round(total)]
    rows = []
    step = unit if in_money else 1
    for period, counter in zip(periods, sums, strict=True):
        # The parts are rounded so that they add up to the rounded whole.
        weights = [Decimal(counter[key]) for key in keys]
        units = round(sum(weights) / step)
        rows.append([period.start, *(share * step for share in (units, *apportion(units, weights)))])
    names = ["In all", *(name_of(outlook, split, key) for key in keys)]
    columns = [period_column(by), *(Column(name, "money" if in_money else "count") for name in names)]
    notes = ["The nights still to come. A guest who was upgraded counts for the type that they take."]
    overridden = [period.overridden for period in periods]
    table = ForecastTable(columns, rows, notes=notes, links=night_links(rows, by), overridden=overridden)
    return table.with_sums()


def name_of(outlook: Outlook, split: str, key: str) -> str:
    return str(catalogue_of(outlook.hotel).types[int(key)]) if split == "type" else key or UNKNOWN


def mix_at(mix: Mapping[str, Mapping[str, Sequence[float]]], place: int) -> dict[str, dict[str, float]]:
    """Each part's figures for one night. The run's first has the place 0."""
    return {key: {name: values[place] for name, values in part.items()} for key, part in mix.items()}


def split_night(
    night: OutlookNight,
    books: Mapping[str, Booked],
    held: Mapping[str, int],
    learnt: Mapping[str, Mapping[str, float]],
    limits: Mapping[str, float],
) -> dict[str, Part]:
    """The books that stay come first, then the groups' blocks, and the pickup takes the rooms left."""
    usual = {"keep": night.published.keep, "share": 0.0, "price": 0.0}
    habits = {key: learnt.get(key, usual) for key in (*limits, *books)}
    booked = {key: rooms for key, (rooms, _) in books.items()}

    kept = {key: rooms * share_kept(habits[key]["keep"], night.time_left) for key, rooms in booked.items()}
    booked_within_limits = {key: min(rooms, limits.get(key, 0)) for key, rooms in booked.items()}
    staying = _fill(night.staying, kept, booked_within_limits)
    left = {key: limit - staying.get(key, 0) for key, limit in limits.items()}

    held_and_free = {key: min(rooms, left.get(key, 0)) for key, rooms in held.items()}
    groups = _fill(min(night.from_blocks, night.pickup), held, held_and_free)
    left = {key: rooms - groups.get(key, 0) for key, rooms in left.items()}

    # Those who booked a type that is oversold sleep in another.
    others = night.forecast - sum(staying.values()) - sum(groups.values())
    shares = {key: habits[key]["share"] for key in limits if key in learnt or key != GROUP_SEGMENT}
    pickup = _fill(others, shares or {GROUP_SEGMENT: 1}, left)

    new = {key: groups.get(key, 0) + pickup.get(key, 0) for key in habits}
    rooms = {key: staying.get(key, 0) + new[key] for key in habits}
    prices = {key: new[key] * (habits[key]["price"] or night.published.new_revenue) for key in habits}
    for key, (count, value) in books.items():
        prices[key] += staying[key] * value / count
    # The night's revenue is shared out by those prices, so that the parts add up to it.
    weights = prices if sum(prices.values()) > 0 else rooms
    scale = night.revenue / (sum(weights.values()) or 1)
    return {key: Part(booked.get(key, 0), rooms[key], weights[key] * scale) for key in habits}


def _fill(amount: float, shares: Mapping[str, float], limits: Mapping[str, float]) -> dict[str, float]:
    """In proportion to the shares. What a part has no room for goes to the others."""
    weights = {key: share + _LEAST_SHARE for key, share in shares.items()}
    filled = {}
    for key in sorted(weights, key=lambda key: limits[key] / weights[key]):
        filled[key] = max(min(amount * weights[key] / sum(weights.values()), limits[key]), 0)
        amount -= filled[key]
        del weights[key]
    return filled
