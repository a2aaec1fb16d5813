from datetime import timedelta
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from reservations.availability import Availability
from reservations.catalogue import catalogue_of
from reservations.forms.rates import CalendarForm, OffersForm
from reservations.models import RateDay
from reservations.pricing.calendar import RateCalendar, edit_calendar
from reservations.selling.offers import find_offers
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.days import nights_between
from resort.core.errors import Refusal
from resort.core.forms import show_refusal
from resort.core.paging import day_in, id_in
from resort.core.roles import Right
from resort.core.text import plural

_DAYS = 21


@needs(Right.SEE_RESERVATIONS)
def rate_calendar(request: StaffRequest) -> HttpResponse:
    catalogue, first = catalogue_of(request.house), day_in(request, "from")
    plan = catalogue.plans.get(id_in(request, "plan")) or next(iter(catalogue.plans.values()), None)
    days = nights_between(first, first + timedelta(_DAYS))
    initial = {"first": first, "last": days[-1], "plan": plan and plan.pk}
    form = CalendarForm(request.POST or None, catalogue=catalogue, initial=initial)
    if request.method == "POST" and not request.user.may(Right.CHANGE_RATES):
        raise PermissionDenied
    if form.is_valid():
        data = form.cleaned_data
        try:
            count = edit_calendar(
                plan=catalogue.plans.get(data["plan"]),
                types=[catalogue.types[pk] for pk in dict.fromkeys(data["types"])],
                values=form.values(),
                user=request.user,
                **{name: data[name] for name in ("first", "last", "weekdays", "change_percent")},
            )
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(
                request, f"{plural(count, 'cell is', 'cells are')} changed. Booked stays keep their prices."
            )
            shown = {
                "plan": data["plan"] or initial["plan"] or "",
                "from": first if data["first"] in days else data["first"],
            }
            return redirect(f"{reverse('rates')}?{urlencode(shown)}")
    calendar = RateCalendar(first, days[-1], request.house.currency)
    availability = Availability(request.house, first, first + timedelta(_DAYS))
    rows = {
        kind: [
            {
                "day": day,
                "price": calendar.rate(plan, kind.pk, day) if plan else None,
                "rules": calendar.binding(plan, kind.pk, day),
                "free": None if catalogue.closure(kind.pk, day) else availability.free(kind.pk, day),
            }
            for day in days
        ]
        for kind in catalogue.sellable_types
    }
    context = {
        "form": form,
        "plan": plan,
        "base": plan and catalogue.base_of(plan),
        "board": plan and catalogue.included_board(plan),
        "plans": catalogue.plans.values(),
        "days": days,
        "rows": rows,
        "earlier": first - timedelta(_DAYS),
        "later": first + timedelta(_DAYS),
        "seasons": [
            season for season in catalogue.seasons if season.last_night >= request.house.business_date
        ],
        "season_names": [next((s.name for s in catalogue.seasons if s.covers(day)), "") for day in days],
        "trail": audit.trail(RateDay(pk=0))[:8],
    }
    return render(request, "rates/calendar.html", context)


@needs(Right.SEE_RESERVATIONS)
def availability_page(request: StaffRequest) -> HttpResponse:
    today, catalogue = request.house.business_date, catalogue_of(request.house)
    asked = {"arrival": today, "departure": today + timedelta(1), "adults": 2} | request.GET.dict()
    form, rows, query = OffersForm(asked, catalogue=catalogue), [], ""
    if form.is_valid():
        try:
            rows = find_offers(request.house, **form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        if company := catalogue.companies.get(form.cleaned_data["company_id"]):
            asked[company.role] = company.pk
        query = urlencode({name: value for name, value in asked.items() if value})
    context = {"form": form, "rows": rows, "query": query, "booking_url": reverse("new_reservation")}
    return render(request, "rates/offers.html" if request.htmx else "rates/availability.html", context)
