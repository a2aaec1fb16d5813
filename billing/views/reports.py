"""The one page that shows and exports every report."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render

from billing.reports.page_and_export import charts, exported, table_context
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.report_list import REPORTS
from resort_core.calendar_periods import this_and_last
from resort_core.forms.periods import PeriodForm, asked_period
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.SEE_REPORTS)
def report_page(request: StaffRequest, slug: str = "performance") -> HttpResponse:
    if slug not in REPORTS:
        raise Http404
    report = REPORTS[slug]
    hotel = request.hotel
    yesterday = hotel.business_date - timedelta(1)
    presets = {"Yesterday": (yesterday, yesterday), **this_and_last(hotel.business_date, "month", "year")}
    if not request.user.may(report.right):
        raise PermissionDenied
    asked = asked_period(request, presets["This month"])
    form = PeriodForm(asked | {"first": asked["last"]} if report.is_for_one_day else asked)
    context: dict[str, Any] = {
        "reports": {key: other for key, other in REPORTS.items() if request.user.may(other.right)},
        "slug": slug,
        "report": report,
        "form": form,
        "presets": presets,
    }
    if form.is_valid():
        first, last = form.days
        by = request.GET.get("by", "")
        if by not in report.groupings:
            by = report.default_grouping(first, last)
        table = report.make(ReportQuery(hotel, first, last, by))
        extension = request.GET.get("format", "")
        if extension in FORMATS:
            return exported(table, f"{slug}-{first}-to-{last}", extension, hotel.currency)
        context |= {
            "by": by,
            "charts": charts(table, hotel.currency),
            "shown": table_context(table, hotel.currency),
        }
    return render(request, "billing/reports/report.html", context)
