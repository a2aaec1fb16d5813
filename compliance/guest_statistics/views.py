"""The statistics' page, and that of their settings."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from billing.reports.page_and_export import exported, table_context
from billing.reports.table import ReportTable
from compliance.guest_statistics.form_figures import FORM_NAMES, form_figures
from compliance.guest_statistics.forms import SettingsForm, StatisticsPeriodForm
from compliance.guest_statistics.report import GuestStatistics
from compliance.guest_statistics.tables import Tables
from compliance.models.guest_statistics import StatisticsSettings
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night
from resort_core.calendar_periods import Days, period_around, period_before, recent_months
from resort_core.duties import Duty
from resort_core.forms.periods import asked_period
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest, needs

_MONTHS_OFFERED = 6
_TABLES = {
    "residence": ("By residence", Tables.by_residence),
    "region": ("By Italian region", Tables.by_region),
    "day": ("By day", Tables.by_day),
    "day-and-residence": ("By day and residence", Tables.by_day_and_residence),
}


@needs(Right.FILE_RETURNS, Duty.GUEST_STATISTICS)
def statistics_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    form = StatisticsPeriodForm(asked_period(request, _default_period(hotel.business_date)))
    tables = {key: name for key, (name, _) in _TABLES.items() if key != "region" or hotel.country == "IT"}
    by = request.GET.get("by", "")
    if by not in tables:
        by = "residence"
    context: dict[str, Any] = {
        "form": form,
        "presets": recent_months(hotel.business_date, _MONTHS_OFFERED),
        "tables": tables,
        "by": by,
    }
    if form.is_valid():
        first, last = form.days
        statistics = GuestStatistics(hotel, first, last)
        table = _TABLES[by][1](statistics.tables)
        extension = request.GET.get("format", "")
        if extension in FORMATS:
            return exported(table, f"guests-by-{by}-{first}-to-{last}", extension, hotel.currency)
        if by == "day":
            _link_days(table)
        beds = StatisticsSettings.current().beds
        context |= {
            "statistics": statistics,
            "shown": table_context(table, hotel.currency),
            "form_name": FORM_NAMES[hotel.country],
            "figures": form_figures(statistics.days, hotel.country),
            "beds_are_assumed": any(str(pk) not in beds for pk in catalogue_of(hotel).sizes),
        }
    return render(request, "compliance/guest_statistics/statistics.html", context)


def _default_period(today: date) -> Days:
    """Last month is the one to report, unless the hotel's records begin later."""
    this_month = period_around(today)
    return period_before(today) if (first_night() or date.max) < this_month[0] else this_month


def _link_days(table: ReportTable) -> None:
    """Each leads to its own sheet, as form C/59 has one for every day."""
    for place, (day, *_) in enumerate(table.rows):
        table.links[place] = f"?first={day}&last={day}&by=day-and-residence"


@needs(Right.MANAGE_PROPERTY, Duty.GUEST_STATISTICS)
def settings_page(request: StaffRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, request.hotel)
    is_for_file = "for_file" in request.GET and request.hotel.has(Duty.ROSS1000)
    back = "ross1000" if is_for_file else "guest_statistics"
    if form.is_valid():
        form.save(request.user)
        messages.success(request, "The settings are saved.")
        return redirect(back)
    return render(request, "compliance/guest_statistics/settings.html", {"form": form, "back": back})
