"""The page on which the hotel's rooms are listed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations.forms.rooms import RoomsFormSet, listed_rooms
from reservations.inventory.rooms import current_rooms, format_numbers, set_rooms
from reservations.models import RoomType
from resort_core import audit
from resort_core.consequence_warnings import Question
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.MANAGE_PROPERTY)
def rooms_page(request: StaffRequest) -> HttpResponse:
    types = current_rooms()
    error = ""
    question = None
    initial = [vars(entry) | {"numbers": format_numbers(entry.numbers)} for entry in types]
    formset = RoomsFormSet(request.POST or None, initial=initial, prefix="rooms")
    if formset.is_valid():
        try:
            set_rooms(
                listed_rooms(formset),
                user=request.user,
                seen=seen_in(request),
                accepted=request.POST.get("accepted", ""),
            )
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Question as asked:
            question = asked
        except Refusal as refusal:
            error = str(refusal)
        else:
            messages.success(request, "The rooms are saved.")
            return redirect("rooms")
    context = {
        "formset": formset,
        "error": error,
        "question": question,
        "version": audit.version(request.hotel, *RoomType.objects.all()),
        "total": sum(len(entry.numbers) for entry in types),
    }
    return render(request, "reservations/setup/rooms.html", context)
