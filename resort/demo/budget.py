"""A simulated budget: last year, with a little more."""

from datetime import date
from decimal import Decimal

from billing.reports.performance import figures_of
from billing.reports.table import Query
from forecasting.models import Budget
from resort_core.models import Property


def add_budget(hotel: Property) -> None:
    today = hotel.business_date
    months, _ = figures_of(Query(hotel, date(today.year - 1, today.month, 1), today, "month"))
    Budget.objects.bulk_create(
        Budget(
            month=month.replace(year=month.year + 1),
            rooms=min(round(figures.sold * 102, -3) // 100, figures.supply),
            revenue=round(figures.revenue * Decimal("1.05"), -3),
        )
        for month, figures in months.items()
        if month < today.replace(day=1)
    )
