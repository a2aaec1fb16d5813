from dataclasses import replace
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from billing import fees
from reservations.catalogue import catalogue_of
from reservations.editing import refuse_if_stale
from reservations.forms.fields import IdField, hidden_number, offer
from reservations.housing.giving import assign_rooms
from reservations.models import Stay
from reservations.pricing.wish import Wish
from reservations.selling.changing import in_type, preview_change
from reservations.selling.rules import RulesBroken, enforce
from reservations.tape import tape_chart
from resort.core.access import StaffRequest, needs
from resort.core.errors import Refusal
from resort.core.forms import DayField
from resort.core.money import format_money
from resort.core.paging import day_in, id_in, way_back
from resort.core.roles import Right
from resort.core.text import plural
from resort.workflows.stays import change_stay

_SPANS = (14, 30, 60)


class MoveForm(forms.Form):
    seen = hidden_number()
    arrival = DayField()
    departure = DayField()
    room_type = IdField()
    room = hidden_number()
    # An extension leaves the room alone, wherever the bar that was pulled is drawn.
    keep_room = forms.BooleanField(required=False)
    keep_price = forms.BooleanField(required=False)
    expected_total = forms.DecimalField(required=False)


def _days(request: StaffRequest) -> int:
    return id_in(request, "days") if id_in(request, "days") in _SPANS else _SPANS[1]


@needs(Right.SEE_RESERVATIONS)
def tape_page(request: StaffRequest) -> HttpResponse:
    first, days = day_in(request, "from") - timedelta("from" not in request.GET), _days(request)
    context = {
        "chart": tape_chart(request.house, first, days),
        "first": first,
        "days": days,
        "spans": _SPANS,
        "earlier": first - timedelta(7),
        "later": first + timedelta(7),
    }
    return render(request, "tape/chart.html", context)


@needs(Right.SEE_RESERVATIONS)
def tape_data(request: StaffRequest) -> HttpResponse:
    """Polled by open charts. While nothing has changed, the answer costs no query of its own."""
    first = day_in(request, "from")
    current = f"{request.house.desk_stamp}/{(request.house.business_date - first).days}"
    if request.GET.get("have") == current:
        return HttpResponse(status=204)
    return JsonResponse(tape_chart(request.house, first, _days(request)))


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def tape_move(request: StaffRequest, pk: int) -> HttpResponse:
    """Answers with `done`, with `refused`, or with `choices` where the price would change."""
    stay, form = get_object_or_404(Stay.objects.select_related("reservation"), pk=pk), MoveForm(request.POST)
    offer(form, "room_type", catalogue_of(request.house).types.values())
    if not form.is_valid():
        return JsonResponse({"refused": "This move was not understood. Reload the page."}, status=400)
    data, had = form.cleaned_data, Wish.of(stay)
    wish = replace(had, arrival=data["arrival"], departure=data["departure"])
    if not data["keep_room"]:
        wish = replace(wish, room_id=data["room"], is_locked=had.is_locked and data["room"] is not None)
    try:
        refuse_if_stale(stay.reservation, data["seen"])
        if had.is_locked and wish.room_id != had.room_id:
            raise Refusal("This stay is locked to its room. Open it to change that.")
        if data["expected_total"] is None and (choices := _choices(request, stay, wish, data["room_type"])):
            return JsonResponse(choices)
        wish = in_type(wish, data["room_type"], keep_price=data["keep_price"])
        change_stay(
            stay=stay, wish=wish, user=request.user, seen=data["seen"], expected_total=data["expected_total"]
        )
    except Refusal as refusal:
        can_override = isinstance(refusal, RulesBroken) and request.user.may(Right.OVERRIDE_RULES)
        return JsonResponse({"refused": f"{refusal}{' To override it, open the stay.' * can_override}"})
    return JsonResponse(
        {"done": f"{stay.title}: {stay}, {f'room {stay.room}' if stay.room else 'no room yet'}."}
    )


def _choices(request: StaffRequest, stay: Stay, wish: Wish, type_id: int) -> dict[str, object] | None:
    """None if there is nothing to ask."""
    currency, is_new_type = request.house.currency, type_id != wish.taken_type_id
    choices, refusals = [], []
    for keep_price in (True, False) if is_new_type else (False,):
        try:
            change = preview_change(
                request.house, stay, in_type(wish, type_id, keep_price=keep_price), request.user
            )
            enforce(change.proposal.broken_rules, override="", user=request.user)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        total, more = change.proposal.quote.total, change.price_difference
        if not more and not is_new_type:
            return None
        label = "Keep the booked price" if keep_price else "Charge the new type" if is_new_type else "Save"
        price = format_money(total, currency) + (
            f" ({'+' * (more > 0)}{format_money(more, currency)})" if more else ""
        )
        if fee := fees.amount_of(fees.shortening_fee(change.before, wish, request.house)):
            price += f", plus a fee of {format_money(fee, currency)}"
        choices.append({"label": f"{label}: {price}", "keep_price": keep_price, "expected_total": total})
        differences, was = change.differences, format_money(change.before.quote.total, currency)
    if not choices:
        raise refusals[0]
    return {"choices": choices, "title": stay.title, "lines": [*differences, f"The total so far is {was}."]}


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def tape_assign(request: StaffRequest) -> HttpResponse:
    first = day_in(request, "from")
    given, left = assign_rooms(first=first, last=first + timedelta(_days(request) - 1), user=request.user)
    messages.success(
        request,
        f"{plural(given, 'stay')} got a room." if given or left else "Every coming stay here has a room.",
    )
    if left:
        messages.warning(
            request,
            f"No one room of their type is free for {plural(left, 'stay')}. Unlock a stay, or upgrade one.",
        )
    return redirect(way_back(request, reverse("tape")))
