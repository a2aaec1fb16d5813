from django.http import HttpResponse
from django.shortcuts import render

from resort.core.access import StaffRequest, needs
from resort.core.roles import Right, Role
from resort.desk.today import Today

# Each role's figures, then its panels, the most pressing first.
_ARRANGEMENT: dict[str, tuple[list[str], list[str]]] = {
    Role.MANAGER: (
        ["occupancy", "arrivals", "departures", "inquiries", "next_30"],
        ["forecast", "inquiries", "arrivals", "departures", "notes"],
    ),
    Role.FRONT_DESK: (
        ["arrivals", "departures", "occupancy", "dirty", "inquiries"],
        ["arrivals", "departures", "notes", "inquiries", "forecast"],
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
    context = {"today": Today(request.house), "figures": figures, "panels": panels}
    return render(request, "dashboard/dashboard.html", context)
