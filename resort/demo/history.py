"""A real history as it stood on one day, moved so that this day is about today."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from inquiries.import_columns import InquiryRow
from reservations.imports.stay_row import StayRow
from reservations.inventory.rooms import TypeAndRooms
from reservations.models import Stay
from resort.demo.guests import invent_person
from resort.demo.rooms import fullest_night, give_rooms, numbered_rooms, share_rooms
from resort.demo.scene import Scene
from resort.demo.seasons import PriceList
from resort.demo.time_shift import inquiries_as_of, stays_as_of
from resort_core.models import Property
from resort_core.refusals import Refusal

ARRIVALS_LEFT = timedelta(days=120)


def default_day(first: date, last: date, today: date) -> date:
    """The latest day in today's season, and on today's weekday, that leaves 120 days of arrivals."""
    for year in range(last.year, first.year - 1, -1):
        anniversary = date(year, 1, 1) + timedelta(today.timetuple().tm_yday - 1)
        day = today - _whole_weeks(today - anniversary)
        if first <= day <= last - ARRIVALS_LEFT:
            return day
    # A history of under 16 months may not have that season.
    return max(last - ARRIVALS_LEFT, first + (last - first) // 2)


def replay(hotel: Property, rows: list[StayRow], *, as_of: date | None, rooms: int | None) -> Scene:
    first = min(row.arrival for row in rows)
    last = max(row.arrival for row in rows)
    day = as_of or default_day(first, last, hotel.business_date)
    if not first <= day <= last:
        raise Refusal(
            "demo_day_outside_history",
            "--as-of must lie between the file's first and last arrival, "
            "{first:%Y-%m-%d} and {last:%Y-%m-%d}.",
            first=first,
            last=last,
        )
    shift = _whole_weeks(hotel.business_date - day)
    days_off_calendar = (day + shift - hotel.business_date).days
    hotel.business_date = day + shift
    countries = Counter(row.country for row in rows if row.country)
    hotel.country = max(countries, key=countries.__getitem__, default=hotel.country)
    for row in rows:
        row.room_type = row.room_type or row.room_type_given or "Room"
    types = _room_types(rows, rooms)
    stays = list(stays_as_of(rows, day, shift))
    give_rooms(stays, types, hotel.business_date)
    random = Random(0)
    for row in stays:
        if row.status in Stay.LIVE and not row.guest_name:
            row.guest_name = invent_person(random, row.country).name
    label = (
        f"Demo. A real history as it stood on {day:%-d %B %Y}, moved by {shift.days // 7:,} weeks. "
        "Room numbers, rate plans, taxes and missing guest names are simulated."
    )
    return Scene(hotel, label, types, stays, [], _average_prices(stays), days_off_calendar=days_off_calendar)


def replay_inquiries(rows: list[InquiryRow], hotel: Property) -> list[InquiryRow]:
    """Today becomes the day by which three quarters of the file had come in."""
    now = timezone.now()
    mark = sorted(row.received_at for row in rows)[(3 * len(rows) - 1) // 4]
    shift = now.astimezone(hotel.zone).date() - mark.astimezone(hotel.zone).date()
    return list(inquiries_as_of(rows, now, shift))


def _average_prices(stays: Sequence[StayRow]) -> PriceList:
    """By type and month, as far as the history knows them."""
    rates: dict[tuple[str, int], list[Decimal]] = defaultdict(list)
    for row in stays:
        if not row.length:
            continue
        rate = row.total_price / row.length if row.total_price else row.nightly_rate
        if rate:
            # Also for all types in that month, and for the whole year.
            for key in ((row.room_type, row.arrival.month), ("", row.arrival.month), ("", 0)):
                rates[key].append(rate)
    means = {key: max(round(sum(values) / len(values)), 1) for key, values in rates.items()}

    def price(code: str, night: date) -> int:
        return means.get((code, night.month)) or means.get(("", night.month)) or means.get(("", 0), 100)

    return price


def _whole_weeks(span: timedelta) -> timedelta:
    return timedelta(weeks=round(span.days / 7))


def _room_types(rows: Sequence[StayRow], rooms: int | None) -> list[TypeAndRooms]:
    """Cheapest first, with the rooms shared out by the nights that each type was given."""
    sold = [
        row for row in rows if row.status not in (Stay.Status.CANCELLED, Stay.Status.NO_SHOW) and row.length
    ]
    if not sold:
        raise Refusal("demo_history_empty", "The history has no night that was sold.")
    codes = {row.room_type for row in rows} | {row.room_type_given for row in rows}
    nights = dict.fromkeys(sorted(filter(None, codes)), 0)
    value = dict.fromkeys(nights, 0.0)
    for row in sold:
        code = row.room_type_given or row.room_type
        nights[code] += row.length
        value[code] += float(row.total_price or (row.nightly_rate or 0) * row.length)
    shares = share_rooms(rooms or fullest_night(sold), nights)
    by_price = sorted(nights, key=lambda code: value[code] / max(nights[code], 1))
    return numbered_rooms(
        [(code, f"Type {code}" if len(code) < 3 else code, shares[code]) for code in by_price]
    )
