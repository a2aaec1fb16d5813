"""A day's arrivals, departures, guests in house and meals: on a page, on paper, and as a file."""

from datetime import date, timedelta

from django.http import HttpResponse
from django.shortcuts import render

from reservations import stay_lists
from reservations.catalogue import Catalogue, catalogue_of
from reservations.meals import meal_counts
from reservations.models import Stay
from reservations.occupants.party import Party, with_occupants
from reservations.occupants.required_details import registers_guests
from reservations.pricing.lesser_boards import board_on
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import day_in

_TABS = {"arrivals": "Arrivals", "departures": "Departures", "in_house": "In house", "meals": "Meals"}
_HEADINGS = (
    "Room",
    "Guest",
    "Reference",
    "Status",
    "Arrival",
    "Departure",
    "Nights",
    "Room type",
    "Adults",
    "Children",
    "Babies",
    "Board",
    "Country",
    "Notes",
)
_MEAL_HEADINGS = ("Day", "Meal", "Adults", "Children", "Babies", "Total")
_MEAL_DAYS = 7


@needs(Right.SEE_RESERVATIONS)
def day_list(request: StaffRequest) -> HttpResponse:
    day = day_in(request, "day")
    extension = request.GET.get("format", "")
    tab = request.GET.get("show", "")
    if tab not in _TABS:
        tab = "arrivals"
    catalogue = catalogue_of(request.hotel)
    context = {
        "tabs": _TABS,
        "tab": tab,
        "title": _TABS[tab],
        "day": day,
        "earlier": day - timedelta(1),
        "later": day + timedelta(1),
    }
    if tab == "meals":
        meals = [
            (served_on, meal.capitalize(), *counts, sum(counts))
            for served_on, meal, counts in meal_counts(request.hotel, day, _MEAL_DAYS)
        ]
        if extension in FORMATS:
            return download(f"meals-{day}", extension, _MEAL_HEADINGS, meals)
        return render(request, "reservations/day_list.html", context | {"meals": meals})
    by_tab = {
        "arrivals": stay_lists.arrivals(day),
        "departures": stay_lists.departures(day),
        "in_house": stay_lists.in_house(day, request.hotel.business_date),
    }
    stays = list(with_occupants(by_tab[tab]))
    if extension in FORMATS:
        return download(f"{tab}-{day}", extension, _HEADINGS, (_row(stay, day, catalogue) for stay in stays))
    guests = sum(stay.guests for stay in stays)
    shows_occupants = registers_guests(request.hotel) and request.user.may(Right.SEE_DOCUMENTS)
    context |= {
        "rows": [(stay, Party(stay, request.hotel), board_on(stay, day)) for stay in stays],
        "guests": guests,
        "shows_occupants": shows_occupants,
    }
    return render(request, "reservations/day_list.html", context)


def _row(stay: Stay, day: date, catalogue: Catalogue) -> tuple[object, ...]:
    reservation = stay.reservation
    return (
        str(stay.room or ""),
        stay.title,
        reservation.reference,
        stay.get_status_display(),
        stay.arrival,
        stay.departure,
        stay.length,
        str(catalogue.types[stay.taken_type_id]),
        stay.adults,
        stay.children,
        stay.babies,
        catalogue.board_name(board_on(stay, day)),
        reservation.country,
        reservation.notes,
    )
