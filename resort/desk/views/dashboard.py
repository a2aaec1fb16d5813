"""The first page after signing in, arranged for each role."""

from django.http import HttpResponse
from django.shortcuts import render

from resort.desk.dashboard_figures import Today
from resort_core.staff.roles import Right, Role
from resort_core.web.page_access import StaffRequest, needs

# Each role's figures, then its panels, the most pressing first.
_ARRANGEMENT: dict[str, tuple[list[str], list[str]]] = {
    Role.MANAGER: (
        ["occupancy", "arrivals", "departures", "inquiries", "next_30"],
        ["forecast", "to_register", "inquiries", "arrivals", "departures", "notes"],
    ),
    Role.FRONT_DESK: (
        ["arrivals", "departures", "occupancy", "dirty", "inquiries"],
        ["arrivals", "departures", "to_register", "notes", "inquiries", "forecast"],
    ),
    Role.REVENUE: (
        ["occupancy", "next_30", "month", "arrivals", "departures"],
        ["forecast", "months", "inquiries"],
    ),
    Role.BOOKKEEPER: (
        ["month", "deposits", "receivables", "occupancy", "departures"],
        ["departures", "arrivals"],
    ),
    Role.HOUSEKEEPING: (["dirty", "departures", "staying_on", "arrivals", "occupancy"], ["work"]),
}


@needs(Right.SEE_TODAY)
def dashboard(request: StaffRequest) -> HttpResponse:
    figures, panels = _ARRANGEMENT[request.user.role]
    context = {"today": Today(request.hotel), "figures": figures, "panels": panels}
    return render(request, "desk/dashboard/dashboard.html", context)
