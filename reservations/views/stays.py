"""The lists of stays, and the search box."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations import search, stay_lists
from reservations.housekeeping.work_list import rooms_today
from reservations.inventory.shortfalls import shortfall_runs, shortfalls
from reservations.overdue_stays import overdue_stays
from reservations.room_assignment.stays_without_room import stays_without_room
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of, text_in


@needs(Right.SEE_RESERVATIONS)
def stay_list(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    tabs = {
        "coming": ("Coming", stay_lists.coming(today)),
        "options": ("Options", stay_lists.options()),
        "overdue": ("Overdue", overdue_stays(today)),
        "latest": (
            "All, latest first",
            stay_lists.listed_stays().filter(is_online_hold=False).order_by("-id"),
        ),
    }
    tab = request.GET.get("show", "")
    tab = tab if tab in tabs else "coming"
    context = {
        "tabs": {key: label for key, (label, _) in tabs.items()},
        "tab": tab,
        "page": page_of(tabs[tab][1], request),
    }
    return render(request, "reservations/list.html", context)


@needs(Right.SEE_RESERVATIONS)
def without_room_list(request: StaffRequest) -> HttpResponse:
    context = {
        "page": page_of(stays_without_room(request.hotel), request),
        "shortages": shortfall_runs(request.hotel, shortfalls(request.hotel)),
    }
    return render(request, "reservations/stays_without_room.html", context)


@needs(Right.SEE_TODAY)
def search_page(request: StaffRequest) -> HttpResponse:
    """Housekeeping finds rooms, and nothing about guests."""
    text = text_in(request, "q")
    rooms = search.find_rooms(request.hotel, text)
    found = None
    if text and request.user.may(Right.SEE_RESERVATIONS):
        found = search.find(request.hotel, text)
    reservation_id = found.only_reservation_with(text) if found else None
    if reservation_id and not rooms:
        return redirect("reservation", reservation_id)
    entries = [entry for entry in rooms_today(request.hotel) if entry.room in rooms] if rooms else []
    return render(request, "reservations/search.html", {"search": text, "found": found, "rooms": entries})
