"""What a clerk does to a stay with one button: check in, cancel, and the like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reservations import stay_lists
from reservations.forms.reservation import ActionForm
from reservations.models import Stay
from reservations.room_assignment.assign import DirtyRoom
from reservations.room_assignment.room_moves import RoomMove, only_accepted_moves
from reservations.sales import cancellation, check_in_out
from reservations.sales.restrictions import RulesBroken
from resort.workflows import stays
from resort_core.access import StaffRequest, needs
from resort_core.dates import short
from resort_core.forms.base import show_refusal
from resort_core.models import Property
from resort_core.money import format_money
from resort_core.refusals import Refusal, Stale
from resort_core.request_values import tell_stale, way_back
from resort_core.roles import Right

_S = Stay.Status


def _fee(stay: Stay, hotel: Property, *, no_show: bool = False) -> str:
    def fee_of(rooms: list[Stay]) -> Decimal:
        return sum(cancellation.cancellation_fees(rooms, hotel, no_show=no_show).values(), Decimal(0))

    fee = fee_of([stay])
    others = fee_of([] if no_show else cancellation.other_expected(stay))
    terms = (
        f"By its terms, a fee of {format_money(fee, hotel.currency)} is charged."
        if fee
        else "There is no fee."
    )
    more = (
        f" Cancelling the other rooms too costs {format_money(others, hotel.currency)} more."
        if others
        else ""
    )
    return f"The room goes on sale again. {terms}{more}"


def _can_cost_a_fee(stay: Stay, hotel: Property, *, no_show: bool) -> bool:
    rooms = [stay] if no_show else [stay, *cancellation.other_expected(stay)]
    return any(cancellation.cancellation_fees(rooms, hotel, no_show=no_show).values())


@dataclass(frozen=True)
class Action:
    label: str
    done: str
    # Returns the fee that it charged, if any. None for an action with a page of its own.
    run: Callable[..., Decimal | None] | None
    applies: Callable[[Stay, date], bool]
    asks: tuple[str, ...] = ()
    # What the clerk must read first. With nothing to read, the button acts at once.
    warning: Callable[[Stay, Property], str] = lambda stay, hotel: ""
    is_main: bool = False


ACTIONS = {
    "check-in": Action(
        "Check in",
        "is checked in",
        stays.check_in,
        lambda stay, today: stay.status == _S.CONFIRMED and stay.arrival <= today,
        ("accept_dirty",),
        is_main=True,
    ),
    "check-out": Action(
        "Check out",
        "is checked out",
        None,
        lambda stay, today: stay.status == _S.IN_HOUSE,
        is_main=True,
    ),
    "confirm": Action(
        "Confirm",
        "is confirmed",
        cancellation.confirm_option,
        lambda stay, _: stay.status == _S.OPTION,
        is_main=True,
    ),
    "extend-option": Action(
        "Extend the option",
        "has more time",
        cancellation.extend_option,
        lambda stay, today: stay.status == _S.OPTION,
        ("option_until",),
        lambda stay, hotel: "The room stays held until then.",
    ),
    "no-show": Action(
        "Mark as no-show",
        "is marked as a no-show",
        stays.mark_no_show,
        lambda stay, today: stay.status == _S.CONFIRMED and stay.arrival <= today,
        ("waive",),
        warning=lambda stay, hotel: _fee(stay, hotel, no_show=True),
    ),
    "cancel": Action(
        "Cancel the stay",
        "is cancelled",
        stays.cancel,
        lambda stay, _: stay.status in Stay.EXPECTED,
        ("reason", "all_rooms", "waive"),
        _fee,
    ),
    "reinstate": Action(
        "Reinstate",
        "is reinstated",
        stays.reinstate,
        lambda stay, today: stay.status in Stay.RELEASED and stay.departure >= today,
        ("override",),
    ),
    "undo-check-in": Action(
        "Undo check-in",
        "is expected again",
        stays.undo_check_in,
        lambda stay, today: stay.status == _S.IN_HOUSE and stay.arrival >= today,
    ),
    "undo-check-out": Action(
        "Undo check-out",
        "is in the house again",
        check_in_out.undo_check_out,
        lambda stay, today: stay.status == _S.STAYED and stay.departure >= today,
        warning=lambda stay, hotel: (
            f"The departure stays {short(stay.departure)}. If they left early, extend the stay afterwards."
        ),
    ),
}


def offered_actions(stay: Stay, hotel: Property) -> dict[str, Action]:
    offered = {"cancel": ACTIONS["cancel"]} if stay.is_checkout else ACTIONS
    return {name: action for name, action in offered.items() if action.applies(stay, hotel.business_date)}


@needs(Right.CHANGE_RESERVATIONS)
def stay_action(request: StaffRequest, pk: int, name: str) -> HttpResponse:
    action = ACTIONS.get(name)
    if action is None or action.run is None:
        raise Http404
    stay = get_object_or_404(stay_lists.listed_stays(), pk=pk)
    back = way_back(request, reverse("reservation", args=[stay.reservation_id]))
    warning = action.warning(stay, request.hotel) if action.applies(stay, request.hotel.business_date) else ""
    is_sent = request.method == "POST" and ("confirmed" in request.POST or not warning)
    initial = {"seen": stay.reservation.version, "option_until": stay.option_until}
    form = ActionForm(request.POST if is_sent else None, asks=action.asks, initial=initial)
    way_out = ""
    moves: Sequence[RoomMove] = ()
    if form.is_valid():
        try:
            with only_accepted_moves(request.POST.get("accepted_moves", "")) as moves:
                fee = action.run(stay=stay, user=request.user, **form.cleaned_data)
        except Stale as stale:
            tell_stale(request, stale)
            return redirect(back)
        except Refusal as refusal:
            show_refusal(form, Refusal(str(refusal)) if isinstance(refusal, DirtyRoom) else refusal)
            stay = stay_lists.listed_stays().get(pk=pk)
            can_override = isinstance(refusal, RulesBroken) and request.user.may(Right.OVERRIDE_RULES)
            way_out = "accept_dirty" if isinstance(refusal, DirtyRoom) else "override" if can_override else ""
        else:
            room = f", room {stay.room}" if stay.room and action.is_main else ""
            charged = f" A fee of {format_money(fee, request.hotel.currency)} is on the bill." if fee else ""
            messages.success(request, f"{stay.title} {action.done}{room}.{charged}")
            return redirect(back)
    hidden = {"accept_dirty", "override"} - {way_out} | (
        set() if cancellation.other_expected(stay) else {"all_rooms"}
    )
    if "accept_dirty" in request.POST:
        hidden.discard("accept_dirty")
    if "waive" in action.asks and not _can_cost_a_fee(stay, request.hotel, no_show=name == "no-show"):
        hidden.add("waive")
    shown = [field for field in form.visible_fields() if field.name not in hidden]
    context = {
        "stay": stay,
        "action": action,
        "warning": warning,
        "form": form,
        "fields": shown,
        "moves": moves,
        "back": back,
    }
    return render(request, "desk/booking/action.html", context)
