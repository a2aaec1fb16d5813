"""What visitors looked for on the booking site, and how often they found nothing."""

from django.http import HttpResponse
from django.shortcuts import render

from online.models import SiteSettings
from online.searches.report import REASONS, Demand, demand_by_arrival, total_of
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of

_PERIODS = {"7": "7 days", "30": "30 days", "90": "90 days", "365": "A year"}
_ARRIVALS = {"coming": "Coming", "past": "Past"}


@needs(Right.PLAN_FORECAST)
def searches_page(request: StaffRequest) -> HttpResponse:
    days = request.GET["days"] if request.GET.get("days") in _PERIODS else "30"
    arrivals = "past" if request.GET.get("arrivals") == "past" else "coming"
    demands = demand_by_arrival(request.hotel, days=int(days), past=arrivals == "past")
    if request.GET.get("format") in FORMATS:
        headings = ["Arrival", "Searches", "Found nothing", *(reason.label for reason in REASONS)]
        return download("searches", request.GET["format"], headings, map(_cells, demands))
    context = {
        "periods": _PERIODS,
        "days": days,
        "arrival_choices": _ARRIVALS,
        "arrivals": arrivals,
        "page": page_of(demands, request),
        "total": total_of(demands),
        "is_site_open": SiteSettings.current().is_open,
    }
    return render(request, "forecasting/searches.html", context)


def _cells(demand: Demand) -> list[object]:
    by_reason = [demand.outcomes[reason] for reason in REASONS]
    return [demand.arrival, demand.searches, demand.found_nothing, *by_reason]
