"""The tape chart's page and data. Dragging a stay can cost money, so that is in `resort.desk`."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from reservations.room_assignment.automatic_assignment import assign_rooms
from reservations.room_assignment.move_confirmation import OthersMove, only_accepted_moves
from reservations.tape_chart import tape_chart
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import day_in, id_in, return_address

_SPANS = (14, 30, 60)
_USUAL_SPAN = 30


@needs(Right.SEE_RESERVATIONS)
def tape_page(request: StaffRequest) -> HttpResponse:
    first = day_in(request, "from")
    if "from" not in request.GET:
        # With last night, today's departures show too.
        first -= timedelta(1)
    days = _days_shown(request)
    context = {
        "chart": tape_chart(request.hotel, first, days),
        "first": first,
        "days": days,
        "spans": _SPANS,
        "earlier": first - timedelta(7),
        "later": first + timedelta(7),
    }
    return render(request, "reservations/tape_chart/chart.html", context)


@needs(Right.SEE_RESERVATIONS)
def tape_data(request: StaffRequest) -> HttpResponse:
    """Polled by open charts. While nothing has changed, the answer costs no query of its own."""
    first = day_in(request, "from")
    current = f"{request.hotel.desk_stamp}/{(request.hotel.business_date - first).days}"
    if request.GET.get("have") == current:
        return HttpResponse(status=204)
    return JsonResponse(tape_chart(request.hotel, first, _days_shown(request)))


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def tape_assign(request: StaffRequest) -> HttpResponse:
    first = day_in(request, "from")
    last = first + timedelta(_days_shown(request) - 1)
    back = return_address(request, reverse("tape"))
    try:
        with only_accepted_moves(request.POST.get("accepted_moves", "")):
            given, left = assign_rooms(first=first, last=last, user=request.user)
    except OthersMove as asked:
        return render(request, "reservations/tape_chart/assign.html", {"moves": asked.moves, "back": back})
    if given or left:
        messages.success(request, f"{plural(given, 'stay')} got a room.")
    else:
        messages.success(request, "Every coming stay here has a room.")
    if left:
        messages.warning(
            request,
            f"No one room of their type is free for {plural(left, 'stay')}. Unlock a stay, or upgrade one.",
        )
    return redirect(back)


def _days_shown(request: StaffRequest) -> int:
    days = id_in(request, "days")
    return days if days in _SPANS else _USUAL_SPAN
