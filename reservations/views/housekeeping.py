"""Housekeeping's list, a room's state, and rooms that are out of order."""

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from reservations.forms.outages import OutageForm
from reservations.housekeeping.room_status import set_state
from reservations.housekeeping.work_list import order_of_work, rooms_today
from reservations.inventory.outages import end_outage, take_out_of_order
from reservations.inventory.rooms import rooms_in_service
from reservations.models import Outage, Room
from resort_core.consequence_warnings import Question
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, return_address


@needs(Right.SET_ROOM_STATE)
def housekeeping(request: StaffRequest) -> HttpResponse:
    outages = Outage.objects.filter(last_night__gte=request.hotel.business_date).select_related("room")
    context = {"groups": order_of_work(request.hotel), "outages": outages.order_by("first_night")}
    return render(request, "reservations/housekeeping/rooms.html", context)


@needs(Right.SET_ROOM_STATE)
@require_POST
def room_state(request: StaffRequest, pk: int) -> HttpResponse:
    room = get_object_or_404(rooms_in_service(), pk=pk)
    state = request.POST.get("state", "")
    if state not in Room.State.values:
        return HttpResponseBadRequest(f"The state is one of: {', '.join(Room.State)}.")
    set_state(room=room, state=Room.State(state), user=request.user)
    if not request.htmx:
        return redirect(return_address(request, reverse("housekeeping")))
    # The card stays where it is, so that the list does not jump under a thumb.
    entry = next(entry for entry in rooms_today(request.hotel) if entry.room == room)
    return render(request, "reservations/housekeeping/room.html", {"entry": entry})


@needs(Right.SET_ROOM_STATE)
def new_outage(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    form = OutageForm(
        request.POST or None,
        initial={"room": id_in(request, "room"), "first_night": today, "last_night": today},
    )
    question = None
    if form.is_valid():
        try:
            done = once(form, lambda: _take_out_of_order(request, form))
        except Question as asked:
            question = asked
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            tell_outcome(request, done)
            return redirect("housekeeping")
    context = {"title": "Take a room out of order", "form": form, "two_columns": True, "question": question}
    return render(request, "form_page.html", context)


def _take_out_of_order(request: StaffRequest, form: OutageForm) -> str:
    outage = {name: value for name, value in form.cleaned_data.items() if name != "key"}
    accepted = request.POST.get("accepted", "")
    moved, without_room = take_out_of_order(**outage, accepted=accepted, user=request.user)
    sentences = [f"Room {outage['room']} is out of order."]
    if moved:
        sentences.append(f"{plural(len(moved), 'stay has', 'stays have')} another room.")
    if without_room:
        waiting = plural(len(without_room), "stay needs", "stays need")
        sentences.append(f"{waiting} a room. The front desk's dashboard lists them.")
    return " ".join(sentences)


@needs(Right.SET_ROOM_STATE)
@require_POST
def close_outage(request: StaffRequest, pk: int) -> HttpResponse:
    outage = Outage.objects.filter(pk=pk).first()
    if outage and end_outage(outage=outage, user=request.user):
        when = "is back in order" if outage.first_night <= request.hotel.business_date else "stays in order"
        tell_outcome(request, f"Room {outage.room} {when}.")
    else:
        tell_outcome(request, None)
    return redirect("housekeeping")
