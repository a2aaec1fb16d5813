from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations.books import first_night
from reservations.forms.rooms import RoomsFormSet, listed_rooms
from reservations.models import RoomType
from reservations.monthly import months_of, whole_year
from reservations.rooms import current_rooms, format_numbers, set_rooms
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.errors import Refusal, Stale
from resort.core.paging import seen_in, start_again
from resort.core.roles import Right


@needs(Right.MANAGE_PROPERTY)
def rooms_page(request: StaffRequest) -> HttpResponse:
    types, error = current_rooms(), ""
    initial = [vars(entry) | {"numbers": format_numbers(entry.numbers)} for entry in types]
    formset = RoomsFormSet(request.POST or None, initial=initial, prefix="rooms")
    if formset.is_valid():
        try:
            set_rooms(listed_rooms(formset), user=request.user, seen=seen_in(request))
        except Stale as stale:
            return start_again(request, stale)
        except Refusal as refusal:
            error = str(refusal)
        else:
            messages.success(request, "The rooms are saved.")
            return redirect("rooms")
    context = {
        "formset": formset,
        "error": error,
        "version": audit.version(request.house, *RoomType.objects.all()),
        "total": sum(len(entry.numbers) for entry in types),
    }
    return render(request, "settings/rooms.html", context)


@needs(Right.SEE_REPORTS)
def monthly_page(request: StaffRequest) -> HttpResponse:
    today = request.house.business_date
    years = range(min(first_night() or today, today).year, today.year + 2)
    year = next((year for year in years if str(year) == request.GET.get("year")), today.year)
    months, before = months_of(year, request.house), months_of(year - 1, request.house)
    context = {
        "years": years,
        "year": year,
        "rows": zip(months, before, strict=True),
        "total": whole_year(months),
        "total_before": whole_year(before),
    }
    return render(request, "reservations/monthly.html", context)
