"""A simulated budget: last year, with a little more."""

from calendar import monthrange
from collections import defaultdict
from datetime import timedelta
from decimal import Decimal

from billing.reports.occupancy_and_rates import figures_of
from billing.reports.period_and_last_year import ReportQuery
from forecasting.budget import save_budget
from reservations.catalogue import catalogue_of
from resort_core.models import Property, User


def add_budget(hotel: Property, user: User) -> None:
    """For this month and the eleven that follow."""
    this_month = hotel.business_date.replace(day=1)
    a_year_ago = this_month.replace(year=this_month.year - 1)
    months, _ = figures_of(ReportQuery(hotel, a_year_ago, this_month - timedelta(1), "month"))
    by_year: dict[int, dict[int, tuple[int, Decimal]]] = defaultdict(dict)
    for month, figures in months.items():
        # 2% more rooms, in tens, and 5% more revenue, in thousands.
        rooms = round(figures.sold * 102, -3) // 100
        revenue = round(figures.revenue * Decimal("1.05"), -3)
        # Last year's February may have had one day more.
        _, days = monthrange(month.year + 1, month.month)
        supply = min(figures.supply, len(catalogue_of(hotel).rooms) * days)
        by_year[month.year + 1][month.month] = (min(rooms, supply), revenue)
    for year, budget in by_year.items():
        save_budget(year=year, months=budget, user=user)
