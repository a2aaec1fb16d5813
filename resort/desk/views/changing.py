"""Changing a stay, and adding a room: the difference shows before anything is saved."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from billing import fees
from reservations.forms.reservation import ChangeSaleForm, SaleForm
from reservations.forms.stay import ChangeForm, WishForm
from reservations.models import Reservation, Stay
from reservations.selling.booking import propose
from reservations.selling.changing import preview_change
from resort.core.access import StaffRequest, needs
from resort.core.errors import Refusal, Stale
from resort.core.forms import show_refusal
from resort.core.paging import start_again
from resort.core.roles import Right
from resort.desk.prefill import as_posted, first_room
from resort.desk.price_panel import panel_for, panel_or_obstacle
from resort.workflows.stays import add_room, change_stay


@needs(Right.CHANGE_RESERVATIONS)
def change_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay, data = get_object_or_404(Stay.objects.select_related("reservation"), pk=pk), request.POST or None
    form, sale = (
        ChangeForm(data, house=request.house, stay=stay),
        ChangeSaleForm(data, initial={"seen": stay.reservation.version}),
    )
    if not request.htmx and form.is_valid() & sale.is_valid():
        try:
            change = change_stay(stay=stay, wish=form.wish(), user=request.user, **sale.cleaned_data)
        except Stale as stale:
            return start_again(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
            stay.refresh_from_db()
        else:
            messages.success(
                request, "The change is saved." if change.differences else "Nothing was different."
            )
            return redirect("reservation", stay.reservation_id)
    filled = ChangeForm(data or as_posted(form), house=request.house, stay=stay)

    def preview() -> dict[str, Any]:
        change = preview_change(request.house, stay, filled.wish(), request.user)
        fee = fees.amount_of(fees.shortening_fee(change.before, change.proposal.wish, request.house))
        return panel_for([change.proposal], request.house) | {"change": change, "early_fee": fee}

    price = panel_or_obstacle([filled], preview)
    return _page(
        request, stay.reservation, form, sale, price, title="Change the stay", button="Save the change"
    )


@needs(Right.CHANGE_RESERVATIONS)
def add_room_page(request: StaffRequest, pk: int) -> HttpResponse:
    reservation, data = get_object_or_404(Reservation, pk=pk), request.POST or None
    initial = first_room(request, reservation.block, walk_in=False)
    if last := reservation.stays.filter(status__in=Stay.HOLDING).order_by("id").last():
        initial |= {"arrival": max(last.arrival, request.house.business_date), "departure": last.departure}
        initial |= {"plan": last.plan_id, "board": last.board} if last.plan_id else {}
    form, sale = (
        WishForm(data, house=request.house, initial=initial),
        SaleForm(data, initial={"seen": reservation.version}),
    )
    if not request.htmx and form.is_valid() & sale.is_valid():
        try:
            add_room(reservation=reservation, wish=form.wish(), user=request.user, **sale.cleaned_data)
        except Stale as stale:
            messages.error(request, str(stale))
            return redirect("reservation", pk)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The room is added.")
            return redirect("reservation", pk)
    filled = WishForm(data or as_posted(form), house=request.house)
    house, user = request.house, request.user
    price = panel_or_obstacle(
        [filled], lambda: panel_for(propose(house, reservation, [filled.wish()], user), house)
    )
    return _page(request, reservation, form, sale, price, title="Add a room", button="Add the room")


def _page(
    request: StaffRequest,
    reservation: Reservation,
    form: WishForm,
    sale: SaleForm,
    price: dict[str, Any],
    **texts: str,
) -> HttpResponse:
    form.offer_rooms()
    context = {"reservation": reservation, "rooms": [form], "sale": sale, "price": price, **texts}
    return render(request, "booking/refresh.html" if request.htmx else "booking/change.html", context)
