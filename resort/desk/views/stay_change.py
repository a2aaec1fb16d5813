"""Changing a stay, and adding a room: the difference shows before anything is saved."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations.forms.reservation import ChangeSaleForm, SaleForm
from reservations.forms.stay import ChangeForm, StayRequestForm
from reservations.models import Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.room_assignment.move_confirmation import RoomMove, only_accepted_moves
from reservations.room_assignment.moves_and_extensions import preview_rooms
from reservations.sales.new_reservation import propose
from resort.desk.form_defaults import as_posted, further_room
from resort.desk.price_panel import panel_for, panel_or_obstacle
from resort.workflows.planned_change import plan_change
from resort.workflows.stay_change import add_room, change_stay
from resort_core.forms.fields import show_refusal
from resort_core.phrases import Phrase, Sentences
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, tell_stale


@needs(Right.CHANGE_RESERVATIONS)
def change_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(Stay.objects.select_related("reservation"), pk=pk)
    data = request.POST or None
    form = ChangeForm(data, hotel=request.hotel, stay=stay)
    sale = ChangeSaleForm(data, initial={"seen": stay.reservation.version})
    if not request.htmx and form.is_valid() & sale.is_valid():
        try:
            with only_accepted_moves(request.POST.get("accepted_moves", "")):
                change = change_stay(
                    stay=stay, stay_request=form.stay_request(), user=request.user, **sale.cleaned_data
                )
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
            stay.refresh_from_db()
        else:
            costs = [] if sale.cleaned_data["waive"] else change.costs.warnings
            tell_saved(request, bool(change.differences), costs)
            return redirect("reservation", stay.reservation_id)
    filled = ChangeForm(data or as_posted(form), hotel=request.hotel, stay=stay)
    price = panel_or_obstacle([filled], lambda: _change_panel(request, stay, filled.stay_request()))
    return _page(
        request, stay.reservation, form, sale, price, title="Change the stay", button="Save the change"
    )


def tell_saved(request: StaffRequest, is_different: bool, costs: list[Phrase]) -> None:
    """The costs are said again, because a form can be sent before its preview has come."""
    if is_different:
        messages.success(request, str(Sentences(["The change is saved.", *costs])))
    else:
        messages.info(request, "Nothing was different.")


def _change_panel(request: StaffRequest, stay: Stay, stay_request: StayRequest) -> dict[str, Any]:
    waive = request.POST.get("waive", "").strip()
    change = plan_change(request.hotel, stay, stay_request, request.user, waive=waive)
    panel = panel_for([change.proposal], request.hotel)
    panel |= {"change": change, "costs": change.costs.warnings, "is_waived": bool(waive)}
    try:
        rooms = preview_rooms(stay, stay_request)
    except Refusal as refusal:
        return panel | {"room_obstacle": str(refusal)}
    return panel | {"moves": rooms.moves, "dirty_room": rooms.dirty_room}


@needs(Right.CHANGE_RESERVATIONS)
def add_room_page(request: StaffRequest, pk: int) -> HttpResponse:
    reservation = get_object_or_404(Reservation, pk=pk)
    data = request.POST or None
    form = StayRequestForm(data, hotel=request.hotel, initial=further_room(request, reservation))
    sale = SaleForm(data, initial={"seen": reservation.version})
    moves: Sequence[RoomMove] = ()
    if not request.htmx and form.is_valid() & sale.is_valid():
        try:
            with only_accepted_moves(request.POST.get("accepted_moves", "")) as moves:
                add_room(
                    reservation=reservation,
                    stay_request=form.stay_request(),
                    user=request.user,
                    **sale.cleaned_data,
                )
        except Stale as stale:
            tell_stale(request, stale)
            return redirect("reservation", pk)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The room is added.")
            return redirect("reservation", pk)
    filled = StayRequestForm(data or as_posted(form), hotel=request.hotel)

    def panel() -> dict[str, Any]:
        proposals = propose(request.hotel, reservation, [filled.stay_request()], request.user)
        return panel_for(proposals, request.hotel)

    price = panel_or_obstacle([filled], panel)
    price["moves"] = moves
    return _page(request, reservation, form, sale, price, title="Add a room", button="Add the room")


def _page(
    request: StaffRequest,
    reservation: Reservation,
    form: StayRequestForm,
    sale: SaleForm,
    price: dict[str, Any],
    **texts: str,
) -> HttpResponse:
    form.offer_rooms()
    context = {"reservation": reservation, "rooms": [form], "sale": sale, "price": price, **texts}
    template = "desk/booking/price_and_free_rooms.html" if request.htmx else "desk/booking/change.html"
    return render(request, template, context)
