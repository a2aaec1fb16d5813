from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from reservations import housing, lists
from reservations.models import Reservation, Stay
from reservations.rooms import rooms_in_service
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.errors import Refusal
from resort.core.paging import page_of
from resort.core.roles import Right
from resort.core.text import one_line


@needs(Right.SEE_RESERVATIONS)
def stay_list(request: StaffRequest) -> HttpResponse:
    today = request.house.business_date
    tabs = {
        "coming": ("Coming", lists.coming(today)),
        "arrivals": ("Arriving today", lists.arrivals(today)),
        "in_house": ("In house", lists.in_house()),
        "departures": ("Leaving today", lists.departures(today)),
        "all": ("All", lists.listed_stays().order_by("-arrival", "-id")),
    }
    search, tab = one_line(request.GET.get("q", ""))[:100], request.GET.get("show", "")
    tab = "all" if search else tab if tab in tabs else "coming"
    context = {
        "tabs": {key: label for key, (label, _) in tabs.items()},
        "tab": tab,
        "search": search,
        "page": page_of(lists.matching(search) if search else tabs[tab][1], request),
    }
    return render(request, "reservations/list.html", context)


@needs(Right.SEE_RESERVATIONS)
def misfit_list(request: StaffRequest) -> HttpResponse:
    page = page_of(housing.misfits(request.house.business_date), request)
    return render(request, "reservations/misfits.html", {"page": page})


@needs(Right.SEE_RESERVATIONS)
def reservation_page(request: StaffRequest, pk: int) -> HttpResponse:
    reservation, today = get_object_or_404(Reservation, pk=pk), request.house.business_date
    stays = [
        {
            "stay": stay,
            "nights": list(stay.nights.select_related("room_type").order_by("date", "id")),
            "rooms": housing.free_rooms(stay, today) if housing.needs_room(stay, today) else None,
        }
        for stay in lists.listed_stays().filter(reservation=reservation).order_by("id")
    ]
    context = {"reservation": reservation, "stays": stays, "trail": audit.trail(reservation)}
    return render(request, "reservations/reservation.html", context)


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def give_room(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(Stay, pk=pk)
    room = get_object_or_404(rooms_in_service(), number=one_line(request.POST.get("room", "")))
    try:
        housing.give_room(stay=stay, room=room, user=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{stay.reservation.title} has room {room}.")
    return redirect("reservation", stay.reservation_id)
