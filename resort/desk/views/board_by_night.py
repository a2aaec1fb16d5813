"""A stay's board night by night: the guest who dines out on Tuesday."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations import stay_lists
from reservations.catalogue import Catalogue, catalogue_of
from reservations.sales.board_by_night import BoardByNight
from resort.workflows.board_by_night import change_board_by_night
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


class Choice(NamedTuple):
    code: str
    name: str
    credit: Decimal | None
    is_chosen: bool


@needs(Right.CHANGE_RESERVATIONS)
def board_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(stay_lists.listed_stays(), pk=pk)
    back = redirect("reservation", stay.reservation_id)
    try:
        by_night = BoardByNight(stay, request.hotel)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return back
    # With the nights that are past, since the night audit may have run while the page was open.
    nights = by_night.before.stay_request.nights
    sent = {night: request.POST[str(night)][:10] for night in nights if str(night) in request.POST}
    problem = ""
    if request.method == "POST":
        try:
            event = change_board_by_night(stay=stay, boards=sent, user=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            problem = str(refusal)
            stay = stay_lists.listed_stays().get(pk=pk)
        else:
            messages.success(request, str(event or "Nothing was different."))
            return back
    context = {
        "stay": stay,
        "rows": _rows(by_night, by_night.boards | sent, catalogue_of(request.hotel)),
        "has_final_price": by_night.has_final_price,
        "problem": problem,
    }
    return render(request, "desk/reservation/board_by_night.html", context)


def _rows(by_night: BoardByNight, chosen: dict[date, str], catalogue: Catalogue) -> dict[date, list[Choice]]:
    rows: dict[date, list[Choice]] = {night: [] for night in by_night.boards}
    for code in (by_night.before.stay.board, *by_night.offered):
        _, lesser = by_night.priced(dict.fromkeys(rows, code))
        for night, choices in rows.items():
            credit = lesser[night].credit if night in lesser else None
            choices.append(
                Choice(code, catalogue.board_name(code) or "No meals", credit, chosen[night] == code)
            )
    return rows
