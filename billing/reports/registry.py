"""Every report, by the name in its address."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from billing.reports import accounting, commission, occupancy_and_rates, tourist_statistics
from billing.reports.revenue_by_kind import revenue_by_kind
from billing.reports.table import ReportQuery, ReportTable
from resort_core.roles import Right


@dataclass(frozen=True)
class Report:
    title: str
    make: Callable[[ReportQuery], ReportTable]
    # The ways to group it; the first is the default.
    groupings: dict[str, str] = field(default_factory=dict)
    right: Right = Right.SEE_REPORTS
    is_for_one_day: bool = False

    def default_grouping(self, first: date, last: date) -> str:
        """By month for over two months."""
        if "month" in self.groupings and (last - first).days > 62:
            return "month"
        return next(iter(self.groupings), "")


REPORTS = {
    "performance": Report(
        "Occupancy and rates", occupancy_and_rates.performance, occupancy_and_rates.GROUPINGS
    ),
    "revenue": Report("Revenue", revenue_by_kind),
    "tax": Report("Tax", accounting.taxes, {"posted": "As posted", "invoiced": "As invoiced"}),
    "city-tax": Report("City tax", accounting.city_tax, {"day": "Day", "month": "Month"}),
    "payments": Report("Payments", accounting.payments),
    "deposits": Report(
        "Deposits held", accounting.deposits_held, right=Right.SEE_FOLIOS, is_for_one_day=True
    ),
    "commission": Report(
        "Commission", commission.commission, {"agent": "Agent", "reservation": "Reservation"}
    ),
    "visitors": Report("Tourist office", tourist_statistics.visitors),
    "journal": Report("Journal", accounting.journal, {"day": "Day", "account": "Whole period"}),
}
