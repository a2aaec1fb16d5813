"""The record of what was recommended, what was accepted and what then sold."""

from datetime import timedelta

from django.http import HttpResponse

from forecasting.models import Recommendation
from forecasting.recommendations.record import RecommendationRecord
from forecasting.views.base import respond
from resort_core.calendar_periods import this_and_last
from resort_core.forms.periods import PeriodForm, asked_period
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


class _NightsForm(PeriodForm):
    longest = timedelta(366)
    too_long = "The record shows at most a year at a time."


@needs(Right.CHANGE_RATES)
def record_page(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    past = (today - timedelta(30), today - timedelta(1))
    to_come = (today, today + timedelta(364))
    presets = {"Last 30 nights": past, "Nights to come": to_come, **this_and_last(today, "year")}
    has_past = Recommendation.objects.filter(night__range=past).exists()
    form = _NightsForm(asked_period(request, past if has_past else to_come))
    tables = {}
    page = None
    if form.is_valid():
        record = RecommendationRecord(request.hotel, *form.days)
        page = page_of(record.entries, request)
        shown = record.entries if request.GET.get("format") in FORMATS else page
        tables = {"recommendations": record.by_night(shown), "outcomes": record.by_outcome()}
    template = "forecasting/recommendations/record.html"
    return respond(request, template, tables, form=form, presets=presets, page=page)
