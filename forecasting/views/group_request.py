"""The page that weighs a group request, or a block, against the guests whom it would displace."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.reports.table import Column, ReportTable
from forecasting.displacement import GroupNight, group_nights, lowest_price
from forecasting.group_forms import GroupPriceForm, GroupRequestForm
from forecasting.group_rooms import GroupRooms, rooms_of_block, rooms_of_request
from forecasting.views.base import respond
from reservations.catalogue import catalogue_of
from reservations.models import Block
from reservations.sales.date_and_party_limits import check_dates
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs

_ESTIMATES = (
    "These are estimates from the demand that is expected. A guest who finds no room on one night is lost "
    "for the whole stay, so the money displaced can be more than those rooms cost on that night."
)
_TEMPLATE = "forecasting/group_request.html"
_COLUMNS = [
    Column("Night", "day"),
    Column("Room type"),
    Column("The group's rooms", "count"),
    Column("Free without the group", "count"),
    Column("Rooms displaced", "decimal"),
    Column("Money displaced", "money"),
]


@needs(Right.PLAN_FORECAST)
def request_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    form = GroupRequestForm(request.GET or None, hotel=hotel)
    if form.is_valid():
        given = form.cleaned_data
        dates = (given["arrival"], given["departure"])
        try:
            check_dates(*dates, hotel.business_date)
            group = rooms_of_request(
                hotel, *dates, rooms=given["rooms"], persons=given["persons"], type_id=given["room_type"]
            )
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return _answer(request, form, group)
    return respond(request, _TEMPLATE, {}, form=form)


@needs(Right.PLAN_FORECAST)
def block_page(request: StaffRequest, pk: int) -> HttpResponse:
    block = get_object_or_404(Block.objects.select_related("plan__included_board"), pk=pk)
    group = rooms_of_block(request.hotel, block)
    if not group.wanted:
        return respond(request, _TEMPLATE, {}, group=block)
    given = request.GET if "persons" in request.GET else _terms_of(block, group)
    form = GroupPriceForm(given, hotel=request.hotel)
    if not form.is_valid():
        return respond(request, _TEMPLATE, {}, form=form, group=block)
    return _answer(request, form, group, block)


def _terms_of(block: Block, group: GroupRooms) -> dict[str, Any]:
    prices = set(block.lines.values_list("nightly_price", flat=True))
    board = block.plan.included_board
    return {
        "persons": group.usual_persons,
        "board": board.code if board else "",
        "price": prices.pop() if len(prices) == 1 else None,
        "per": "person" if block.per_person else "room",
    }


def _answer(
    request: StaffRequest, form: GroupPriceForm, group: GroupRooms, block: Block | None = None
) -> HttpResponse:
    given = form.cleaned_data
    nights = group_nights(request.hotel, group)
    lowest = lowest_price(request.hotel, nights, persons=given["persons"], board=given["board"])
    table = _table(request, nights)
    context: dict[str, Any] = {
        "lowest": lowest,
        "too_full": sorted({night.night for night in nights if night.rooms > night.free}),
        "unknown": sorted({night.night for night in nights if night.displaced is None}),
    }
    if lowest:
        context["displaced_rooms"] = sum(night.displaced_rooms or 0 for night in nights)
        context["estimated_on"] = nights[0].estimated_on
        table.total = ["Total", "", lowest.room_nights, "", context["displaced_rooms"], lowest.displaced]
        if given["price"] is not None:
            context["gain"] = lowest.gain_at(given["price"], is_per_person=given["per"] != "room")
    return respond(request, _TEMPLATE, {"displacement": table}, form=form, group=block, **context)


def _table(request: StaffRequest, nights: list[GroupNight]) -> ReportTable:
    types = catalogue_of(request.hotel).types
    table = ReportTable(_COLUMNS, [], notes=[_ESTIMATES])
    for place, night in enumerate(nights):
        displaced: list[Any] = [night.displaced_rooms, night.displaced]
        if night.rooms > night.free:
            displaced = [f"{night.rooms - night.free} short", None]
        table.rows.append([night.night, types[night.type_id].name, night.rooms, night.free, *displaced])
        table.links[place] = reverse("night", args=[night.night])
    return table
