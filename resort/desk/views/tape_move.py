"""Dragging a stay on the tape chart, and what the clerk is asked first."""

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from reservations.catalogue import catalogue_of
from reservations.forms.fields import IdField, hidden_number, set_choices
from reservations.models import Stay
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import refuse_if_stale
from reservations.room_assignment.locked_stays import dragged_to
from reservations.room_assignment.move_confirmation import OthersMove, only_accepted_moves
from reservations.room_assignment.moves_and_extensions import preview_rooms
from reservations.sales.manager_overrides import RulesBroken, enforce
from reservations.sales.stay_change import in_type
from resort.workflows.planned_change import ChangeWithCosts, plan_change
from resort.workflows.stay_change import change_stay
from resort_channels.bookings.desk_notice import portal_notices
from resort_core.forms.fields import DayField
from resort_core.money import format_money
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class MoveForm(forms.Form):
    seen = hidden_number()
    arrival = DayField()
    departure = DayField()
    room_type = IdField()
    room = hidden_number()
    # An extension leaves the room alone, wherever the bar that was pulled is drawn.
    keep_room = forms.BooleanField(required=False)
    keep_price = forms.BooleanField(required=False)
    # These come back from the choice that the clerk was shown.
    expected_total = forms.DecimalField(required=False, widget=forms.HiddenInput)
    accept_dirty = forms.BooleanField(required=False)
    accepted_moves = forms.CharField(required=False)


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def tape_move(request: StaffRequest, pk: int) -> HttpResponse:
    """Answers with `done`, with `refused`, or with `choices` where there is something to ask."""
    stay = get_object_or_404(Stay.objects.select_related("reservation"), pk=pk)
    form = MoveForm(request.POST)
    set_choices(form, "room_type", catalogue_of(request.hotel).types.values())
    if not form.is_valid():
        return JsonResponse({"refused": "This move was not understood. Reload the page."}, status=400)
    data = form.cleaned_data
    try:
        refuse_if_stale(stay.reservation, data["seen"])
        room_id = stay.room_id if data["keep_room"] else data["room"]
        stay_request = dragged_to(stay, data["arrival"], data["departure"], room_id)
        is_answered = data["expected_total"] is not None
        question = None if is_answered else _question(request, stay, stay_request, data["room_type"])
        if question:
            return JsonResponse(question)
        stay_request = in_type(stay_request, data["room_type"], keep_price=data["keep_price"])
        shown = {name: data[name] for name in ("seen", "expected_total", "accept_dirty")}
        with only_accepted_moves(data["accepted_moves"]):
            change_stay(stay=stay, stay_request=stay_request, user=request.user, **shown)
    except OthersMove as asked:
        moves = " ".join(map(str, asked.moves))
        return JsonResponse({"refused": f"Nothing was saved, because other guests would move: {moves}"})
    except Refusal as refusal:
        can_override = isinstance(refusal, RulesBroken) and request.user.may(Right.OVERRIDE_RULES)
        hint = " To override it, open the stay." if can_override else ""
        return JsonResponse({"refused": f"{refusal}{hint}"})
    room = f"room {stay.room}" if stay.room else "no room yet"
    return JsonResponse({"done": f"{stay.title}: {stay}, {room}."})


def _question(
    request: StaffRequest, stay: Stay, stay_request: StayRequest, type_id: int
) -> dict[str, object] | None:
    """None if there is nothing to ask. A move into another type has two answers, by `keep_price`."""
    is_new_type = type_id != stay_request.taken_type_id
    labels = {True: "Keep the booked price", False: "Charge the new type"} if is_new_type else {False: "Save"}
    stay_requests = {keep: in_type(stay_request, type_id, keep_price=keep) for keep in labels}
    changes = _allowed_changes(request, stay, stay_requests)
    # They differ in price alone, so any of them tells the rest.
    change = list(changes.values())[-1]
    rooms = preview_rooms(stay, change.proposal.stay_request)
    warnings = [str(warning) for warning in (*rooms.warnings, *change.costs.warnings)]
    if (stay_request.arrival, stay_request.departure) != (stay.arrival, stay.departure):
        warnings += map(str, portal_notices(stay.reservation))
    if not (is_new_type or change.price_difference or warnings):
        return None
    if change.costs.warnings:
        warnings.append("To waive this, open the stay.")
    currency = request.hotel.currency
    choices = [
        {
            "label": f"{labels[keep_price]}: {_price_in_words(choice, currency)}",
            "keep_price": keep_price,
            "expected_total": choice.proposal.quote.total,
            "accept_dirty": rooms.dirty_room is not None,
            "accepted_moves": " ".join(move.key for move in rooms.moves),
        }
        for keep_price, choice in changes.items()
    ]
    total = f"The total so far is {format_money(change.before.quote.total, currency)}."
    return {
        "choices": choices,
        "title": stay.title,
        "lines": [*map(str, change.differences), total],
        "warnings": warnings,
    }


def _allowed_changes(
    request: StaffRequest, stay: Stay, stay_requests: dict[bool, StayRequest]
) -> dict[bool, ChangeWithCosts]:
    """If none is allowed, the first one's refusal is raised."""
    changes = {}
    refusals = []
    for keep_price, stay_request in stay_requests.items():
        try:
            change = plan_change(request.hotel, stay, stay_request, request.user)
            enforce(change.proposal.broken_rules, override="", user=request.user)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            changes[keep_price] = change
    if not changes:
        raise refusals[0]
    return changes


def _price_in_words(change: ChangeWithCosts, currency: str) -> str:
    price = format_money(change.proposal.quote.total, currency)
    if more := change.price_difference:
        sign = "+" if more > 0 else ""
        price += f" ({sign}{format_money(more, currency)})"
    if change.costs.fee:
        price += f", plus a fee of {format_money(change.costs.fee, currency)}"
    return price
