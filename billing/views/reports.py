"""The one page that shows and exports every report."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render

from billing.reports.page_and_export import charts, exported, table_context
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.report_list import REPORTS
from resort_core.forms.fields import DayField
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest, needs

MAX_YEARS = 10


class PeriodForm(forms.Form):
    first = DayField(label="From")
    last = DayField(label="To")

    def clean(self) -> None:
        first = self.cleaned_data.get("first")
        last = self.cleaned_data.get("last")
        if first and last and last < first:
            raise forms.ValidationError("The period ends before it begins.")
        if first and last and (last - first).days > MAX_YEARS * 366:
            raise forms.ValidationError(f"A report covers at most {MAX_YEARS} years.")


def _preset_periods(today: date) -> dict[str, tuple[date, date]]:
    month = today.replace(day=1)
    yesterday = today - timedelta(1)
    before = month - timedelta(1)
    after = (month + timedelta(31)).replace(day=1)
    return {
        "Yesterday": (yesterday, yesterday),
        "This month": (month, after - timedelta(1)),
        "Last month": (before.replace(day=1), before),
        "This year": (date(today.year, 1, 1), date(today.year, 12, 31)),
        "Last year": (date(today.year - 1, 1, 1), date(today.year - 1, 12, 31)),
    }


@needs(Right.SEE_REPORTS)
def report_page(request: StaffRequest, slug: str = "performance") -> HttpResponse:
    if slug not in REPORTS:
        raise Http404
    report = REPORTS[slug]
    hotel = request.hotel
    presets = _preset_periods(hotel.business_date)
    if not request.user.may(report.right):
        raise PermissionDenied
    month_start, month_end = presets["This month"]
    asked = {
        "first": request.GET.get("first") or str(month_start),
        "last": request.GET.get("last") or str(month_end),
    }
    form = PeriodForm(asked | {"first": asked["last"]} if report.is_for_one_day else asked)
    context: dict[str, Any] = {
        "reports": {key: other for key, other in REPORTS.items() if request.user.may(other.right)},
        "slug": slug,
        "report": report,
        "form": form,
        "asked": asked,
        "presets": [(name, str(first), str(last)) for name, (first, last) in presets.items()],
    }
    if form.is_valid():
        first = form.cleaned_data["first"]
        last = form.cleaned_data["last"]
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
