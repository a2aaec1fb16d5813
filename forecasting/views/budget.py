"""The page on which a year's budget is entered, beside the year before."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from billing.reports.occupancy_and_rates import figures_of
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import Column, ReportTable
from forecasting.budget import save_budget
from forecasting.forms import BudgetForm
from forecasting.models import Budget
from forecasting.views.base import choice, respond
from resort_core import audit
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.PLAN_FORECAST)
def budget_page(request: StaffRequest) -> HttpResponse:
    this_year = request.hotel.business_date.year
    years = {year: str(year) for year in range(this_year - 1, this_year + 3)}
    year = choice(request, "year", years, this_year)
    form = BudgetForm(request.POST or None, year=year)
    if form.is_valid():
        try:
            save_budget(year=year, months=form.months(), user=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, f"The budget for {year} is saved.")
            return redirect(request.get_full_path())
    before, _ = figures_of(ReportQuery(request.hotel, date(year - 1, 1, 1), date(year - 1, 12, 31), "month"))
    months = []
    for number in range(1, 13):
        year_before = before.get(date(year - 1, number, 1))
        months.append(
            (date(year, number, 1), form[f"rooms_{number}"], form[f"revenue_{number}"], year_before)
        )
    rows: list[list[Any]] = [[month, rooms.initial, revenue.initial] for month, rooms, revenue, _ in months]
    table = ReportTable(
        [Column("Month", "month"), Column("Rooms", "count"), Column("Room revenue", "money")], rows
    )
    context = {
        "form": form,
        "months": months,
        "year": year,
        "years": years,
        "version": audit.version(Budget(pk=year)),
    }
    return respond(request, "forecasting/budget.html", {"budget": table.with_sums()}, **context)
