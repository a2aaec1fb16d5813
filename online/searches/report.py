"""The booking site's searches, added up by arrival date."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count

from online.models import SiteSearch
from resort_core.models import Property

REASONS = [outcome for outcome in SiteSearch.Outcome if outcome not in SiteSearch.FOUND]


@dataclass
class Demand:
    """For one arrival date, or for all together."""

    arrival: date | None = None
    outcomes: Counter[str] = field(default_factory=Counter)

    @property
    def searches(self) -> int:
        return self.outcomes.total()

    @property
    def found_nothing(self) -> int:
        return sum(self.outcomes[reason] for reason in REASONS)

    @property
    def reasons(self) -> list[tuple[SiteSearch.Outcome, int]]:
        """The most frequent first."""
        counted = [(reason, self.outcomes[reason]) for reason in REASONS if self.outcomes[reason]]
        return sorted(counted, key=lambda pair: -pair[1])


def demand_by_arrival(hotel: Property, *, days: int, past: bool = False) -> list[Demand]:
    """Of the searches of the last `days` business dates, without repeats. The nearest arrival first."""
    today = hotel.business_date
    searches = SiteSearch.objects.filter(business_date__gt=today - timedelta(days), is_repeat=False)
    if past:
        searches = searches.filter(arrival__lt=today).order_by("-arrival")
    else:
        searches = searches.filter(arrival__gte=today).order_by("arrival")
    by_arrival: dict[date, Demand] = {}
    for arrival, outcome, count in searches.values_list("arrival", "outcome").annotate(Count("pk")):
        demand = by_arrival.setdefault(arrival, Demand(arrival))
        demand.outcomes[outcome] = count
    return list(by_arrival.values())


def total_of(demands: list[Demand]) -> Demand:
    total = Demand()
    for demand in demands:
        total.outcomes.update(demand.outcomes)
    return total
