"""One night: its booking curve, what its forecast is made of, and the manager's say."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from billing.reports.table import Column, ReportTable
from forecasting import overrides
from forecasting.action_dates import action_dates_of
from forecasting.between_runs import OutlookNight
from forecasting.booking_curve import booking_curve
from forecasting.forms import OverrideForm, RateChangeForm
from forecasting.models import Override
from forecasting.outlook import Outlook, current_outlook
from forecasting.rooms_sold import people_by_night
from forecasting.types_and_segments import SPLITS, name_of, parts_of
from forecasting.views.action_dates import apply_rate_change, selling_now
from forecasting.views.base import respond
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.repeated_rate_changes import applied_to, recent_changes
from resort_core.consequence_warnings import Question
from resort_core.dates import YEAR
from resort_core.forms.fields import show_refusal
from resort_core.money import apportion
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs

_CURVE_DAYS = 180


@needs(Right.SEE_FORECAST)
def night_page(request: StaffRequest, day: date) -> HttpResponse:
    hotel = request.hotel
    catalogue = catalogue_of(request.hotel)
    action = request.POST.get("action")
    rate_change = RateChangeForm(
        request.POST if action == "rate_change" else None,
        catalogue=catalogue,
        initial={"first": day, "last": day},
    )
    override = OverrideForm(request.POST if action == "override" else None)
    question = None
    try:
        if action == "rate_change" and (response := apply_rate_change(request, rate_change)):
            return response
        if action and action != "rate_change" and _override(request, day, override):
            return redirect(request.path)
    except Question as asked:
        question = asked
    outlook = current_outlook(hotel)
    tables = {"booking_curve": _curves(day, hotel.business_date)}
    context: dict[str, Any] = {
        "day": day,
        "question": question,
        "earlier": day - timedelta(1),
        "later": day + timedelta(1),
        "last_year": day - YEAR,
        "overrides": Override.objects.filter(date=day).select_related("user").order_by("-id"),
        "curve": {"rows": tables["booking_curve"].rows},
    }
    if outlook and (night := outlook.night(day)):
        tables |= {f"by_{split}": _parts(outlook, night, split) for split in SPLITS}
        people = people_by_night(day, day)[day]
        calendar = RateCalendar(day, day, hotel.currency)
        context["curve"] |= {
            "forecast": [round(rooms, 1) for rooms in (night.low, night.forecast, night.high)]
        }
        context |= {
            "night": night,
            "steps": _steps(night),
            "guests": night.guests(people.guests),
            "adr": night.adr,
            "alerts": [alert for alert in action_dates_of(outlook) if alert.first <= day <= alert.last],
            "selling": selling_now(calendar, catalogue, hotel.currency, first=day, last=day),
            "applied": applied_to(recent_changes(), hotel, day, day),
        }
    return respond(
        request, "forecasting/night.html", tables, rate_change=rate_change, override=override, **context
    )


def _override(request: StaffRequest, day: date, form: OverrideForm) -> bool:
    if not request.user.may(Right.PLAN_FORECAST):
        raise PermissionDenied
    try:
        if not form.is_bound:
            overrides.withdraw_override(night=day)
        elif form.is_valid():
            accepted = request.POST.get("accepted", "")
            overrides.override_forecast(night=day, user=request.user, accepted=accepted, **form.cleaned_data)
    except Question:
        raise
    except Refusal as refusal:
        if form.is_bound:
            show_refusal(form, refusal)
        else:
            messages.error(request, str(refusal))
    return not form.errors


def _steps(night: OutlookNight) -> list[tuple[str, int]]:
    """From the books to the computed forecast, in whole rooms that add up."""
    kept = round(night.kept)
    computed = round(night.computed)
    within_capacity = min(kept, night.capacity)
    staying = min(within_capacity, computed)
    from_blocks = min(round(night.from_blocks), computed - staying)
    steps = [("Expected cancellations", kept - night.books + staying - within_capacity)]
    if within_capacity < kept:
        steps.append(("Beyond the rooms there are", within_capacity - kept))
    if from_blocks:
        steps.append(("Expected from group blocks", from_blocks))
    steps.append(("Expected pickup", computed - staying - from_blocks))
    return steps


def _curves(day: date, today: date) -> ReportTable:
    days = min(max(_CURVE_DAYS, (day - today).days + 30), 400)
    is_on_record = day - YEAR >= (first_night() or date.max)
    last_year = booking_curve(day - YEAR, today, days) if is_on_record else [None] * (days + 1)
    rows = zip(range(days, -1, -1), booking_curve(day, today, days), last_year, strict=True)
    columns = [Column(name, "count") for name in ("Days before", "On the books", "Last year")]
    return ReportTable(columns, [list(row) for row in rows])


def _parts(outlook: Outlook, night: OutlookNight, split: str) -> ReportTable:
    parts = sorted(parts_of(outlook, [night], split)[night.date].items(), key=lambda item: -item[1].rooms)
    rooms = apportion(round(night.forecast), [Decimal(part.rooms) for _, part in parts])
    rows: list[list[Any]] = [
        [name_of(outlook, split, key), part.books, count]
        for (key, part), count in zip(parts, rooms, strict=True)
        if part.books or count
    ]
    columns = [Column(SPLITS[split]), Column("On the books", "count"), Column("Forecast", "count")]
    return ReportTable(columns, rows).with_sums()
