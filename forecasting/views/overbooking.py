"""The page that suggests an overbooking limit for each room type. It changes nothing."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from forecasting.methods import overbooking_risk
from forecasting.methods.overbooking_risk import OverbookingRisk
from forecasting.models import ForecastRun
from reservations.catalogue import catalogue_of
from reservations.models import RoomType
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@dataclass(frozen=True)
class _Row:
    kind: RoomType
    # None without a cancellation model.
    risk: OverbookingRisk | None

    @property
    def suggested(self) -> int | None:
        return self.risk.suggested_limit if self.risk else None

    @property
    def limits(self) -> list[tuple[int, int]]:
        """Those worth comparing, each with its risk in nights out of 100. No risk is rounded to none."""
        if not self.risk or self.suggested is None:
            return []
        one_more = min(self.suggested + 1, overbooking_risk.HIGHEST_LIMIT)
        limits = {self.suggested, one_more, self.kind.overbooking_limit} - {0}
        return [(limit, max(round(100 * self.risk.risk_of(limit)), 1)) for limit in sorted(limits)]


@needs(Right.PLAN_FORECAST)
def overbooking_page(request: StaffRequest) -> HttpResponse:
    stored = ForecastRun.objects.order_by("-made_at", "-pk").values_list("overbooking", flat=True).first()
    risks = {fields["type_id"]: OverbookingRisk(**fields) for fields in stored or ()}
    context = {
        "is_worked_out": stored is not None,
        "rows": [_Row(kind, risks.get(kind.pk)) for kind in catalogue_of(request.hotel).sellable_types],
        "rules": overbooking_risk,
    }
    return render(request, "forecasting/overbooking.html", context)
