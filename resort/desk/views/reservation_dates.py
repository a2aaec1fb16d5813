"""Other dates for all the rooms of a reservation."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations.catalogue import catalogue_of
from reservations.forms.reservation import DatesForm, WaiverSaleForm
from reservations.models import Reservation, Stay
from reservations.room_assignment.move_confirmation import only_accepted_moves
from resort.desk.form_defaults import as_posted
from resort.desk.price_panel import panel_or_obstacle
from resort.desk.views.stay_change import tell_saved
from resort.workflows.reservation_dates import (
    NothingToMove,
    change_dates,
    first_arrival,
    movable_stays,
    preview_dates,
)
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form


@needs(Right.CHANGE_RESERVATIONS)
def dates_page(request: StaffRequest, pk: int) -> HttpResponse:
    reservation = get_object_or_404(Reservation, pk=pk)
    stays = movable_stays(reservation)
    if not stays:
        messages.error(request, str(NothingToMove()))
        return redirect("reservation", pk)
    data = request.POST or None
    form = _dates_form(data, stays)
    sale = WaiverSaleForm(data, initial={"seen": reservation.version})
    if not request.htmx and form.is_valid() & sale.is_valid():
        try:
            with only_accepted_moves(request.POST.get("accepted_moves", "")):
                change = change_dates(
                    reservation=reservation, user=request.user, **form.cleaned_data, **sale.cleaned_data
                )
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            costs = [] if sale.cleaned_data["waive"] else change.cost_warnings
            tell_saved(request, change.changes_anything, costs)
            return redirect("reservation", pk)
    filled = _dates_form(data or as_posted(form), stays)
    price = panel_or_obstacle([filled], lambda: _panel(request, reservation, filled))
    context = {"reservation": reservation, "stays": stays, "form": form, "sale": sale, "price": price}
    template = "desk/booking/dates_preview.html" if request.htmx else "desk/booking/dates.html"
    return render(request, template, context)


def _dates_form(data: Any, stays: list[Stay]) -> DatesForm:
    initial = {"arrival": first_arrival(stays).arrival, "departure": max(stay.departure for stay in stays)}
    form = DatesForm(data, initial=initial)
    form.fields["arrival"].disabled = all(stay.status == Stay.Status.IN_HOUSE for stay in stays)
    return form


def _panel(request: StaffRequest, reservation: Reservation, form: DatesForm) -> dict[str, Any]:
    waive = request.POST.get("waive", "").strip()
    change = preview_dates(reservation=reservation, user=request.user, waive=waive, **form.cleaned_data)
    types = catalogue_of(request.hotel).types
    return {
        "change": change,
        "rooms": [(types[room.proposal.stay_request.taken_type_id], room) for room in change.rooms],
        "costs": change.cost_warnings,
        "is_waived": bool(waive),
        "moves": change.moves,
        "broken": change.broken_rules,
    }
