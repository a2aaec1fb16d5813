from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations import lists, search
from reservations.housing.misfits import misfits
from reservations.housing.shortfalls import shortages, shortfalls
from reservations.housing.work import rooms_today
from resort.core.access import StaffRequest, needs
from resort.core.paging import page_of, text_in
from resort.core.roles import Right


@needs(Right.SEE_RESERVATIONS)
def stay_list(request: StaffRequest) -> HttpResponse:
    today = request.house.business_date
    tabs = {
        "coming": ("Coming", lists.coming(today)),
        "options": ("Options", lists.options()),
        "overdue": ("Overdue", lists.overdue(today)),
        "latest": ("All, latest first", lists.listed_stays().filter(is_checkout=False).order_by("-id")),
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
def misfit_list(request: StaffRequest) -> HttpResponse:
    context = {
        "page": page_of(misfits(request.house), request),
        "shortages": shortages(request.house, shortfalls(request.house)),
    }
    return render(request, "reservations/misfits.html", context)


@needs(Right.SEE_TODAY)
def search_page(request: StaffRequest) -> HttpResponse:
    """Housekeeping finds rooms, and nothing about guests."""
    text = text_in(request, "q")
    rooms = search.find_rooms(request.house, text)
    found = search.find(request.house, text) if text and request.user.may(Right.SEE_RESERVATIONS) else None
    if found and not rooms:
        exact = {
            stay.reservation_id
            for stay in found.stays
            if stay.reservation.reference.casefold() == text.casefold()
        }
        if len(exact) == 1:
            return redirect("reservation", exact.pop())
    entries = [entry for entry in rooms_today(request.house) if entry.room in rooms] if rooms else []
    return render(request, "reservations/search.html", {"search": text, "found": found, "rooms": entries})
