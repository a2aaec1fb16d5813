"""Shorthand for the season grid. The tests' business date is Tuesday, 10 June 2025."""

from datetime import date
from decimal import Decimal

from reservations.models import RateDay, Season
from reservations.seasons.date_edits import NamedPeriod, PeriodEdit, save_dates
from reservations.seasons.price_edits import PriceEdit, save_prices
from resort_core.dates import Span
from tests.support.desk import room_type, standard_plan


def period(name, first, last):
    return NamedPeriod(name, Span(date.fromisoformat(first), date.fromisoformat(last)))


def add_periods(*periods, year=2025, **options):
    return save_dates(year=year, edits=[PeriodEdit(period(*each)) for each in periods], user=None, **options)


def edit_of(first, *wanted):
    """Of the stored period that begins then. Without what is wanted, it is removed."""
    stored = Season.objects.get(first_night=first)
    return PeriodEdit(period(*wanted) if wanted else None, stored.pk, str(NamedPeriod.of(stored)))


def set_prices(season, price, weekend=None, *, kind="DBL", year=2025, plan=None, **options):
    edits = [PriceEdit(season, room_type(kind), False, price and Decimal(price))]
    if weekend:
        edits.append(PriceEdit(season, room_type(kind), True, Decimal(weekend)))
    return save_prices(year=year, plan=plan or standard_plan(), edits=edits, user=None, **options)


def summer():
    """The seasons change on Saturdays."""
    add_periods(
        ("Low", "2025-05-31", "2025-07-04"),
        ("High", "2025-07-05", "2025-08-29"),
        ("Low", "2025-08-30", "2025-10-03"),
    )
    set_prices("Low", 80)
    set_prices("High", 103, 120)


def cell_on(night, kind="DBL", plan=standard_plan):
    plan = plan() if callable(plan) else plan
    return RateDay.objects.filter(plan=plan, room_type__code=kind, date=night).first() or RateDay()


def prices_on(*nights, **where):
    return [cell_on(night, **where).price for night in nights]


def periods_in(year):
    stored = Season.objects.filter(year=year)
    return [(each.name, str(each.first_night), str(each.last_night)) for each in stored]
