from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render

from billing.reports.output import exported, shown
from billing.reports.registry import REPORTS
from billing.reports.table import Query, Table
from resort_core.access import StaffRequest, needs
from resort_core.forms.base import DayField
from resort_core.roles import Right
from resort_core.table_exports import FORMATS

MAX_YEARS = 10
_BARS_SHOWN = 15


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


def periods(today: date) -> dict[str, tuple[date, date]]:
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
    presets = periods(request.hotel.business_date)
    if not request.user.may(report.right):
        raise PermissionDenied
    asked = {
        name: request.GET.get(name) or str(day)
        for name, day in zip(("first", "last"), presets["This month"], strict=True)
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
        by_default = (
            "month"
            if "month" in report.groupings and (last - first).days > 62
            else next(iter(report.groupings), "")
        )
        by = request.GET["by"] if request.GET.get("by") in report.groupings else by_default
        table = report.make(Query(hotel, first, last, by))
        if (extension := request.GET.get("format", "")) in FORMATS:
            return exported(table, f"{slug}-{first}-to-{last}", extension, hotel.currency)
        context |= {"by": by, "charts": _charts(table, hotel.currency), "shown": shown(table, hotel.currency)}
    return render(request, "billing/reports/report.html", context)


def _charts(table: Table, currency: str) -> list[dict[str, Any]]:
    axis = table.columns[0].style
    rows = table.rows if axis != "text" else table.rows[:_BARS_SHOWN]
    return [
        {
            "title": chart.title,
            "axis": axis,
            "x": [str(row[0]) for row in rows],
            "isShare": table.columns[chart.columns[0]].style == "share",
            "series": [
                {
                    "name": table.columns[place].heading,
                    "isLastYear": table.columns[place].is_last_year,
                    "y": [None if row[place] in (None, "") else float(row[place]) for row in rows],
                    "text": [table.columns[place].shown(row[place], currency) for row in rows],
                }
                for place in chart.columns
            ],
        }
        for chart in (table.charts if rows else ())
    ]
