"""The forecast, its breakdown, pickup, staffing and track record: pages that change nothing."""

from django.http import HttpResponse

from forecasting import pickup_and_pace, track_record
from forecasting.action_dates import action_dates_of
from forecasting.budget import NightBudget
from forecasting.methods.series.periods import Frequency
from forecasting.models import ForecastRun
from forecasting.outlook import current_outlook
from forecasting.outlook_table import PERIODS, OutlookTable
from forecasting.recommendations.waiting import waiting
from forecasting.staffing import staffing_table
from forecasting.types_and_segments import SPLITS, parts_table
from forecasting.views.base import choice, respond, sees_money
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs

_ALERTS_SHOWN = 5
_PACE_NIGHTS = {30: "30 nights", 90: "90", 364: "A year"}
_STAFFING_DAYS = {14: "2 weeks", 28: "4 weeks", 91: "13 weeks", 365: "A year"}


@needs(Right.SEE_FORECAST)
def forecast_page(request: StaffRequest) -> HttpResponse:
    if not (outlook := current_outlook(request.hotel)):
        return respond(request, "forecasting/outlook.html", {})
    results = OutlookTable(outlook)
    by = choice(request, "by", PERIODS, Frequency.MONTH)
    alerts = action_dates_of(outlook)
    since_yesterday, since_last_week = pickup_and_pace.pickup_in_all(request.hotel.business_date)
    next_90 = outlook.period(outlook.nights[0].date, outlook.nights[:90])
    ahead = None if next_90.books_last_year is None else next_90.books - next_90.books_last_year
    this_month = outlook.months[0]
    month_result = results.result_of(this_month)
    budgets = (results.budget.get(night.date, NightBudget()).rooms for night in outlook.nights)
    budget_line = [None if rooms is None else round(rooms, 1) for rooms in budgets]
    return respond(
        request,
        "forecasting/outlook.html",
        {"outlook": results.table(by, with_money=sees_money(request))},
        outlook=outlook,
        chart=outlook.chart | {"budget": budget_line},
        by=by,
        periods=PERIODS,
        alerts=alerts[:_ALERTS_SHOWN],
        alert_count=len(alerts),
        waiting=waiting(request.hotel.business_date) if request.user.may(Right.CHANGE_RATES) else None,
        pickups={"yesterday": since_yesterday, "last week": since_last_week},
        next_90=next_90,
        ahead=ahead,
        month={
            "period": this_month,
            "revenue": month_result.revenue,
            "against_budget": month_result.revenue_against_budget,
        },
    )


@needs(Right.SEE_FORECAST)
def parts_page(request: StaffRequest) -> HttpResponse:
    measures = {"rooms": "Rooms"}
    if sees_money(request):
        measures["revenue"] = "Room revenue"
    split = choice(request, "split", SPLITS, "type")
    measure = choice(request, "measure", measures, "rooms")
    outlook = current_outlook(request.hotel)
    by = choice(request, "by", PERIODS, Frequency.MONTH)
    tables = {}
    if outlook:
        tables["forecast_parts"] = parts_table(outlook, split=split, by=by, in_money=measure == "revenue")
    chosen = {"split": split, "measure": measure, "by": by}
    return respond(
        request,
        "forecasting/types_and_segments.html",
        tables,
        splits=SPLITS,
        measures=measures,
        periods=PERIODS,
        **chosen,
    )


@needs(Right.SEE_FORECAST)
def pickup_page(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    with_money = sees_money(request)
    by = choice(request, "by", PERIODS, Frequency.MONTH)
    nights = choice(request, "nights", _PACE_NIGHTS, 90)
    tables = {"pickup": pickup_and_pace.pickup_table(today, by, with_money=with_money)}
    for name in pickup_and_pace.PACE_BY:
        tables[f"pace_by_{name}"] = pickup_and_pace.pace_table(today, name, nights, with_money=with_money)
    return respond(
        request, "forecasting/pickup.html", tables, by=by, periods=PERIODS, nights=nights, spans=_PACE_NIGHTS
    )


@needs(Right.SEE_FORECAST)
def staffing_page(request: StaffRequest) -> HttpResponse:
    outlook = current_outlook(request.hotel)
    days = choice(request, "days", _STAFFING_DAYS, 28)
    tables = {"staffing": staffing_table(outlook, days)} if outlook else {}
    return respond(request, "forecasting/staffing.html", tables, days=days, spans=_STAFFING_DAYS)


@needs(Right.SEE_FORECAST)
def record_page(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    run = ForecastRun.objects.defer("mix").order_by("id").last()
    tables = {
        "track_record": track_record.track_record(today),
        "overrides": track_record.override_record(today),
        "methods": track_record.member_record(run),
    }
    return respond(request, "forecasting/track_record.html", tables, run=run)
