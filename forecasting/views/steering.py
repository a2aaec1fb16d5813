"""The dates that need action, and acting on them."""

from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from billing.reports.table import Column, Table
from forecasting.alerts import KINDS, alerts_of
from forecasting.forms import SteerForm
from forecasting.outlook import current_outlook
from forecasting.views.showing import choice, respond
from reservations.catalogue import Catalogue, catalogue_of
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.steering import steer
from resort.core.access import StaffRequest, needs
from resort.core.days import nights_between, span
from resort.core.errors import Refusal
from resort.core.forms import show_refusal
from resort.core.money import format_money
from resort.core.once import once
from resort.core.paging import page_of
from resort.core.roles import Right


@needs(Right.SEE_FORECAST)
def actions_page(request: StaffRequest) -> HttpResponse:
    house, catalogue, outlook = request.house, catalogue_of(request.house), current_outlook(request.house)
    sent = SteerForm(request.POST or None, catalogue=catalogue)
    if request.method == "POST" and apply_steering(request, sent):
        return redirect(request.get_full_path())
    kinds = {"": "All"} | KINDS
    kind = choice(request, "kind", kinds, "")
    alerts = [alert for alert in (alerts_of(outlook) if outlook else ()) if kind in ("", alert.kind)]
    columns = [Column("First night", "day"), Column("Last night", "day"), Column("What"), Column("Why")]
    table = Table(columns, [[alert.first, alert.last, alert.title, alert.reason] for alert in alerts])
    page, rows = page_of(alerts, request), []
    if shown := list(page):
        calendar = RateCalendar(min(a.first for a in shown), max(a.last for a in shown), house.currency)
        for place, alert in enumerate(shown):
            nights = {"first": alert.first, "last": alert.last}
            form = SteerForm(catalogue=catalogue, initial=nights, auto_id=f"id_%s_{place}")
            rows.append((alert, selling_now(calendar, catalogue, house.currency, **nights), form))
    context = {"outlook": outlook, "rows": rows, "page": page, "sent": sent, "kind": kind, "kinds": kinds}
    return respond(request, "actions", {"action_dates": table}, **context)


def apply_steering(request: StaffRequest, form: SteerForm) -> bool:
    if not request.user.may(Right.CHANGE_RATES):
        raise PermissionDenied
    if not form.is_valid():
        return False
    data: dict[str, Any] = dict(form.cleaned_data)
    key, type_id, catalogue = data.pop("key"), data.pop("room_type"), catalogue_of(request.house)
    types = [catalogue.types[type_id]] if type_id else catalogue.sellable_types
    try:
        once(key, lambda: steer(types=types, user=request.user, **data))
    except Refusal as refusal:
        show_refusal(form, refusal)
        return False
    messages.success(
        request, f"{span(data['first'], data['last'])}: changed. Booked stays keep their prices."
    )
    return True


def selling_now(
    calendar: RateCalendar, catalogue: Catalogue, currency: str, *, first: date, last: date
) -> str:
    """The first plan's lowest rate over those nights, and the restrictions that hold for all plans."""
    plan = next(iter(catalogue.plans.values()), None)
    keys = [
        (kind.pk, day)
        for kind in catalogue.sellable_types
        for day in nights_between(first, last + timedelta(1))
    ]
    rates = [rate for key in keys if plan and (rate := calendar.rate(plan, *key)) is not None]
    cells = [calendar.binding(None, *key) for key in keys]
    words = [f"From {format_money(min(rates), currency)}" if rates else "No rates"]
    if longest := max((cell.min_stay for cell in cells), default=0):
        words.append(f"minimum stay {'' if all(c.min_stay == longest for c in cells) else 'up to '}{longest}")
    if any(cell.stop_sell for cell in cells):
        words.append("sales stopped" if all(cell.stop_sell for cell in cells) else "sales partly stopped")
    return ", ".join(words)
