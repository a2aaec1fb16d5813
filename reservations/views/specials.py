"""The list of specials. Each is edited on the set-up's form."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from reservations.catalogue import catalogue_of
from reservations.models import Special
from reservations.pricing.price_list_terms import special_in_words
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class Row(NamedTuple):
    special: Special
    terms: str
    plans: str
    room_types: str
    is_over: bool


@needs(Right.CHANGE_RATES)
def specials_page(request: StaffRequest) -> HttpResponse:
    catalogue = catalogue_of(request.hotel)
    today = request.hotel.business_date
    rows = [
        Row(
            special,
            special_in_words(special),
            _names(special.plans, catalogue.plans),
            _names(special.room_types, catalogue.types),
            is_over=min(special.last_night or date.max, special.book_by or date.max) < today,
        )
        for special in catalogue.specials
    ]
    rows.sort(key=lambda row: (row.is_over, row.special.first_night or date.min))
    return render(request, "reservations/rates/specials.html", {"rows": rows})


def _names(ids: list[int], items: Mapping[int, object]) -> str:
    if not ids:
        return "All"
    return ", ".join(str(item) for pk, item in items.items() if pk in ids) or "None"
