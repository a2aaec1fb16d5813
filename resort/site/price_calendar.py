"""Two months of lowest prices."""

from calendar import Calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from babel.dates import format_date, get_day_names
from babel.numbers import format_decimal
from django.utils.translation import gettext as _

from online import formats
from online.room_search import Party, Search, Shop, first_arrival, last_departure
from resort_core.models import Property


class Day(NamedTuple):
    date: date
    is_in_range: bool
    # Rounded up, so that it never promises less than the price.
    price: str
    description: str
    is_lowest: bool


@dataclass(frozen=True)
class PriceCalendar:
    months: list[tuple[str, list[list[Day | None]]]]
    weekdays: list[str]
    earlier: date | None
    later: date | None


def price_calendar(hotel: Property, around: date, parties: Sequence[Party]) -> PriceCalendar:
    """With a room for each of the parties."""
    first = first_arrival(hotel)
    last = last_departure(hotel)
    start = min(max(around, first), last).replace(day=1)
    second = _next_month(start)
    shop = Shop(hotel, start, _next_month(second))

    def month(begin: date) -> tuple[str, list[list[Day | None]]]:
        weeks = Calendar().monthdatescalendar(begin.year, begin.month)
        days = [day for week in weeks for day in week if day.month == begin.month]
        prices = {
            day: price for day in days if first <= day < last and (price := _lowest(shop, day, parties))
        }
        lowest = min(prices.values()) if len(set(prices.values())) > 1 else None

        def cell(day: date) -> Day:
            price = prices.get(day)
            about = (
                _("from %(price)s") % {"price": formats.money(price, hotel.currency)}
                if price
                else _("no room free")
            )
            shown = format_decimal(ceil(price), locale=formats.locale()) if price else ""
            return Day(
                day,
                first <= day <= last,
                shown,
                f"{formats.day(day)}, {about}",
                bool(price) and price == lowest,
            )

        return format_date(begin, "LLLL y", formats.locale()), [
            [cell(day) if day in days else None for day in week] for week in weeks
        ]

    names = get_day_names("abbreviated", "stand-alone", formats.locale())
    earlier = (start - timedelta(1)).replace(day=1) if start > first else None
    return PriceCalendar(
        [month(start), month(second)],
        [names[n] for n in range(7)],
        earlier,
        second if second <= last else None,
    )


def _lowest(shop: Shop, night: date, parties: Sequence[Party]) -> Decimal | None:
    prices = [price for party in parties if (price := shop.lowest_for_night(night, party))]
    if len(prices) < len(parties):
        return None
    if len(parties) > 1 and shop.rooms_left(Search(night, night + timedelta(1), ())).total() < len(parties):
        return None
    return sum(prices, Decimal(0))


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(31)).replace(day=1)
