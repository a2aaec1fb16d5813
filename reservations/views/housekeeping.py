from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from reservations.housing.outages import end_outage, take_out_of_order
from reservations.housing.states import set_state
from reservations.housing.work import order_of_work, rooms_today
from reservations.models import Outage, Room
from reservations.rooms import rooms_in_service
from resort.core.access import StaffRequest, needs
from resort.core.errors import Refusal
from resort.core.forms import DayField, show_refusal
from resort.core.paging import id_in, way_back
from resort.core.roles import Right
from resort.core.text import plural


class OutageForm(forms.Form):
    room = forms.ModelChoiceField(rooms_in_service())
    reason = forms.CharField(max_length=200)
    first_night = DayField()
    last_night = DayField()


@needs(Right.SET_ROOM_STATE)
def housekeeping(request: StaffRequest) -> HttpResponse:
    outages = Outage.objects.filter(last_night__gte=request.house.business_date).select_related("room")
    context = {"groups": order_of_work(request.house), "outages": outages.order_by("first_night")}
    return render(request, "housekeeping/rooms.html", context)


@needs(Right.SET_ROOM_STATE)
@require_POST
def room_state(request: StaffRequest, pk: int) -> HttpResponse:
    room, state = get_object_or_404(rooms_in_service(), pk=pk), request.POST.get("state", "")
    if state not in Room.State.values:
        return HttpResponseBadRequest(f"The state is one of: {', '.join(Room.State)}.")
    set_state(room=room, state=Room.State(state), user=request.user)
    if not request.htmx:
        return redirect(way_back(request, reverse("housekeeping")))
    # The card stays where it is, so that the list does not jump under a thumb.
    entry = next(entry for entry in rooms_today(request.house) if entry.room == room)
    return render(request, "housekeeping/room.html", {"entry": entry})


@needs(Right.SET_ROOM_STATE)
def new_outage(request: StaffRequest) -> HttpResponse:
    today = request.house.business_date
    form = OutageForm(
        request.POST or None,
        initial={"room": id_in(request, "room"), "first_night": today, "last_night": today},
    )
    if form.is_valid():
        try:
            moved, unhoused = take_out_of_order(**form.cleaned_data, user=request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            rehoused = f" {plural(len(moved), 'stay has', 'stays have')} another room." if moved else ""
            messages.success(request, f"Room {form.cleaned_data['room']} is out of order.{rehoused}")
            if unhoused:
                messages.warning(
                    request,
                    f"{plural(len(unhoused), 'stay needs', 'stays need')} a room. The front desk's "
                    f"dashboard lists them.",
                )
            return redirect("housekeeping")
    return render(
        request, "form_page.html", {"title": "Take a room out of order", "form": form, "two_columns": True}
    )


@needs(Right.SET_ROOM_STATE)
@require_POST
def close_outage(request: StaffRequest, pk: int) -> HttpResponse:
    outage = get_object_or_404(Outage, pk=pk)
    end_outage(outage=outage, user=request.user)
    messages.success(request, f"Room {outage.room} is back in order.")
    return redirect("housekeeping")
