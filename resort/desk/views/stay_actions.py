"""What a clerk does to a stay with one button: check in, cancel, and the like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reservations import stay_lists
from reservations.forms.reservation import ActionForm
from reservations.models import Stay
from reservations.room_assignment.move_confirmation import RoomMove, only_accepted_moves
from reservations.room_assignment.moves_and_extensions import DirtyRoom
from reservations.sales.cancellation import (
    cancellation_fees,
    other_expected,
    why_not_cancel,
    why_not_mark_no_show,
)
from reservations.sales.check_in_out import (
    why_not_check_in,
    why_not_check_out,
    why_not_undo_check_in,
    why_not_undo_check_out,
)
from reservations.sales.manager_overrides import RulesBroken
from reservations.sales.options import confirm_option, extend_option, why_not_confirm_or_extend
from reservations.sales.reinstatement import why_not_reinstate
from resort.desk.occupants.reminder import remind_of_occupants, report_that_stands
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import undo_check_out
from resort_channels.bookings.desk_notice import portal_notices
from resort_core.dates import short
from resort_core.forms.fields import show_refusal
from resort_core.models import Property
from resort_core.money import format_money
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import return_address
from resort_core.web.stale_forms import tell_stale


def _total_fee(stays: list[Stay], hotel: Property, *, no_show: bool = False) -> Decimal:
    return sum(cancellation_fees(stays, hotel, no_show=no_show).values(), Decimal(0))


def _release_warning(stay: Stay, hotel: Property, *, no_show: bool = False) -> str:
    sentences = ["The room goes on sale again."]
    if fee := _total_fee([stay], hotel, no_show=no_show):
        sentences.append(f"By its terms, a fee of {format_money(fee, hotel.currency)} is charged.")
    else:
        sentences.append("There is no fee.")
    others = [] if no_show else other_expected(stay)
    if more := _total_fee(others, hotel):
        sentences.append(f"Cancelling the other rooms too costs {format_money(more, hotel.currency)} more.")
    return " ".join([*sentences, *map(str, portal_notices(stay.reservation))])


@dataclass(frozen=True)
class Action:
    label: str
    done: str
    # Returns the fee that it charged, if any. None for an action with a page of its own.
    run: Callable[..., Decimal | None] | None
    # The action's own condition, which hides its button. The action asks again under the lock.
    why_not: Callable[[Stay, date], Refusal | None]
    asks: tuple[str, ...] = ()
    # What the clerk must read first. With nothing to read, the button acts at once.
    warning: Callable[[Stay, Property], str] = lambda stay, hotel: ""
    is_main: bool = False

    def applies(self, stay: Stay, today: date) -> bool:
        return self.why_not(stay, today) is None


ACTIONS = {
    "check-in": Action(
        label="Check in",
        done="is checked in",
        run=check_in,
        why_not=why_not_check_in,
        asks=("accept_dirty",),
        is_main=True,
    ),
    "check-out": Action(
        label="Check out",
        done="is checked out",
        run=None,
        why_not=lambda stay, today: why_not_check_out(stay),
        is_main=True,
    ),
    "confirm": Action(
        label="Confirm",
        done="is confirmed",
        run=confirm_option,
        why_not=lambda stay, today: why_not_confirm_or_extend(stay, by_staff=True),
        is_main=True,
    ),
    "extend-option": Action(
        label="Extend the option",
        done="has more time",
        run=extend_option,
        why_not=lambda stay, today: why_not_confirm_or_extend(stay, by_staff=True),
        asks=("option_until",),
        warning=lambda stay, hotel: "The room stays held until then.",
    ),
    "no-show": Action(
        label="Mark as no-show",
        done="is marked as a no-show",
        run=mark_no_show,
        why_not=why_not_mark_no_show,
        asks=("waive",),
        warning=partial(_release_warning, no_show=True),
    ),
    "cancel": Action(
        label="Cancel the stay",
        done="is cancelled",
        run=cancel,
        why_not=lambda stay, today: why_not_cancel(stay),
        asks=("reason", "all_rooms", "waive"),
        warning=_release_warning,
    ),
    "reinstate": Action(
        label="Reinstate",
        done="is reinstated",
        run=reinstate,
        why_not=partial(why_not_reinstate, by_staff=True),
        asks=("override",),
    ),
    "undo-check-in": Action(
        label="Undo check-in",
        done="is expected again",
        run=undo_check_in,
        why_not=why_not_undo_check_in,
        warning=report_that_stands,
    ),
    "undo-check-out": Action(
        label="Undo check-out",
        done="is in the house again",
        run=undo_check_out,
        why_not=why_not_undo_check_out,
        warning=lambda stay, hotel: (
            f"The departure stays {short(stay.departure)}. If they left early, extend the stay afterwards."
        ),
    ),
}


def offered_actions(stay: Stay, hotel: Property) -> dict[str, Action]:
    return {name: action for name, action in ACTIONS.items() if action.applies(stay, hotel.business_date)}


@needs(Right.CHANGE_RESERVATIONS)
def stay_action(request: StaffRequest, pk: int, name: str) -> HttpResponse:
    action = ACTIONS.get(name)
    if action is None or action.run is None:
        raise Http404
    stay = get_object_or_404(stay_lists.listed_stays(), pk=pk)
    back = return_address(request, reverse("reservation", args=[stay.reservation_id]))
    warning = action.warning(stay, request.hotel) if action.applies(stay, request.hotel.business_date) else ""
    is_sent = request.method == "POST" and ("confirmed" in request.POST or not warning)
    initial = {"seen": stay.reservation.version, "option_until": stay.option_until}
    form = ActionForm(request.POST if is_sent else None, asks=action.asks, initial=initial)
    refused = None
    moves: Sequence[RoomMove] = ()
    if form.is_valid():
        try:
            with only_accepted_moves(request.POST.get("accepted_moves", "")) as moves:
                fee = action.run(stay=stay, user=request.user, **form.cleaned_data)
        except Stale as stale:
            tell_stale(request, stale)
            return redirect(back)
        except Refusal as refusal:
            if isinstance(refusal, DirtyRoom):
                # Above the form, and not at the box that accepts the room.
                form.add_error(None, str(refusal))
            else:
                show_refusal(form, refusal)
            stay = stay_lists.listed_stays().get(pk=pk)
            refused = refusal
        else:
            messages.success(request, _what_was_done(stay, action, fee, request.hotel))
            if name == "check-in":
                remind_of_occupants(request, stay, back)
            return redirect(back)
    hidden = _needless_fields(request, stay, name, refused)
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
    return render(request, "desk/reservation/stay_action.html", context)


def _what_was_done(stay: Stay, action: Action, fee: Decimal | None, hotel: Property) -> str:
    room = f", room {stay.room}" if stay.room and action.is_main else ""
    charged = f" A fee of {format_money(fee, hotel.currency)} is on the bill." if fee else ""
    return f"{stay.title} {action.done}{room}.{charged}"


def _needless_fields(request: StaffRequest, stay: Stay, name: str, refused: Refusal | None) -> set[str]:
    """The form asks only what can matter. A way past a refusal shows once that refusal has come."""
    others = other_expected(stay)
    no_show = name == "no-show"
    released = [stay] if no_show else [stay, *others]
    is_needed = {
        "accept_dirty": isinstance(refused, DirtyRoom) or "accept_dirty" in request.POST,
        "override": isinstance(refused, RulesBroken) and request.user.may(Right.OVERRIDE_RULES),
        "all_rooms": bool(others),
        "waive": "waive" in ACTIONS[name].asks and _total_fee(released, request.hotel, no_show=no_show) > 0,
    }
    return {field for field, needed in is_needed.items() if not needed}
