"""The dates that need action, and acting on them."""

from datetime import date, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from billing.reports.table import Column, ReportTable
from forecasting.action_dates import KINDS, ActionDates, action_dates_of
from forecasting.forms import RateChangeForm
from forecasting.outlook import current_outlook
from forecasting.views.base import choice, respond
from reservations.catalogue import Catalogue, catalogue_of
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.rate_change_outcomes import change_all_plans
from reservations.pricing.repeated_rate_changes import applied_to, recent_changes
from reservations.views.rates import report_change
from resort_core.consequence_warnings import Question
from resort_core.dates import nights_between
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once
from resort_core.money import format_money
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.SEE_FORECAST)
def actions_page(request: StaffRequest) -> HttpResponse:
    sent = RateChangeForm(request.POST or None, catalogue=catalogue_of(request.hotel))
    question = None
    try:
        if request.method == "POST" and (response := apply_rate_change(request, sent)):
            return response
    except Question as asked:
        question = asked
    outlook = current_outlook(request.hotel)
    kinds = {"": "All"} | KINDS
    kind = choice(request, "kind", kinds, "")
    alerts = action_dates_of(outlook) if outlook else []
    if kind:
        alerts = [alert for alert in alerts if alert.kind == kind]
    columns = [Column("First night", "day"), Column("Last night", "day"), Column("What"), Column("Why")]
    table = ReportTable(columns, [[alert.first, alert.last, alert.title, alert.reason] for alert in alerts])
    page = page_of(alerts, request)
    rows = _rows(request, list(page), sent)
    context = {
        "outlook": outlook,
        "rows": rows,
        "page": page,
        "kind": kind,
        "kinds": kinds,
        "question": question,
        # Its nights may have left the list meanwhile.
        "stray": sent if sent.is_bound and all(row["form"] is not sent for row in rows) else None,
    }
    return respond(request, "forecasting/action_dates.html", {"action_dates": table}, **context)


def _rows(request: StaffRequest, alerts: list[ActionDates], sent: RateChangeForm) -> list[dict[str, Any]]:
    if not alerts:
        return []
    hotel = request.hotel
    catalogue = catalogue_of(hotel)
    first = min(alert.first for alert in alerts)
    last = max(alert.last for alert in alerts)
    calendar = RateCalendar(first, last, hotel.currency)
    changes = recent_changes()
    rows = []
    for place, alert in enumerate(alerts):
        nights = {"first": alert.first, "last": alert.last}
        fresh = RateChangeForm(catalogue=catalogue, initial=nights, auto_id=f"id_%s_{place}")
        row = {
            "alert": alert,
            "selling": selling_now(calendar, catalogue, hotel.currency, **nights),
            "applied": applied_to(changes, hotel, **nights),
            "form": sent if request.POST.get("alert") == alert.anchor else fresh,
        }
        rows.append(row)
    return rows


def apply_rate_change(request: StaffRequest, form: RateChangeForm) -> HttpResponse | None:
    """None if the form shows why not. Raises `Question` before a percentage compounds."""
    if not request.user.may(Right.CHANGE_RATES):
        raise PermissionDenied
    if not form.is_valid():
        return None
    catalogue = catalogue_of(request.hotel)
    data = {name: value for name, value in form.cleaned_data.items() if name not in ("key", "room_type")}
    type_id = form.cleaned_data["room_type"]
    types = [catalogue.types[type_id]] if type_id else catalogue.sellable_types
    accepted = request.POST.get("accepted", "")
    try:
        outcome = once(
            form, lambda: change_all_plans(types=types, user=request.user, accepted=accepted, **data)
        )
    except Question:
        raise
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None
    report_change(request, outcome)
    # The browser returns to the form's own place, unless there is more to read at the top.
    has_news = outcome and (outcome.standing or not outcome.changed)
    return redirect(request.get_full_path() + ("#top" if has_news else ""))


def selling_now(
    calendar: RateCalendar, catalogue: Catalogue, currency: str, *, first: date, last: date
) -> str:
    """The default plan's lowest rate over those nights, and what restricts sales."""
    plan = catalogue.default_plan
    nights = nights_between(first, last + timedelta(1))
    keys = [(kind.pk, night) for kind in catalogue.sellable_types for night in nights]
    listed = [calendar.rate(plan, *key) for key in keys] if plan else []
    rates = [rate for rate in listed if rate is not None]
    cells = [calendar.binding(None, *key) for key in keys]
    words = [f"From {format_money(min(rates), currency)}" if rates else "No rates"]
    minimum_stays = {cell.min_stay for cell in cells}
    if longest := max(minimum_stays, default=0):
        words.append(
            f"minimum stay {longest}" if len(minimum_stays) == 1 else f"minimum stay up to {longest}"
        )
    if any(cell.stop_sell for cell in cells):
        words.append("sales stopped" if all(cell.stop_sell for cell in cells) else "sales partly stopped")
    own_stops = [
        str(each)
        for each in catalogue.plans.values()
        if each.is_active and any(calendar.cell(each.pk, *key).stop_sell for key in keys)
    ]
    if own_stops:
        words.append(f"a stop on {', '.join(own_stops)}")
    closures = {catalogue.closure(*key) for key in keys}
    if closures - {None}:
        words.append("partly closed" if None in closures else "closed")
    return ", ".join(words)
