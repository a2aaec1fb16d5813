"""What the forecast pages share: their choices, and tables that can be downloaded."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render

from billing.reports.page_and_export import exported, table_context
from billing.reports.table import ReportTable
from forecasting.override_marks import ForecastTable
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest

_Key = TypeVar("_Key")


def choice(request: StaffRequest, name: str, choices: Mapping[_Key, str], default: _Key) -> _Key:
    return next((key for key in choices if str(key) == request.GET.get(name)), default)


def sees_money(request: StaffRequest) -> bool:
    return request.user.may(Right.SEE_REPORTS)


def respond(
    request: StaffRequest, template: str, tables: Mapping[str, ReportTable], /, **context: Any
) -> HttpResponse:
    """The page, or the one of its tables that `?table=` and `?format=` ask for."""
    hotel = request.hotel
    extension = request.GET.get("format", "")
    if tables and extension in FORMATS:
        name = request.GET["table"] if request.GET.get("table") in tables else next(iter(tables))
        table = tables[name]
        if isinstance(table, ForecastTable):
            table = table.for_export()
        return exported(table, f"{name}-{hotel.business_date}", extension, hotel.currency)
    context["tables"] = {}
    for name, table in tables.items():
        marked = table.for_page(hotel.currency) if isinstance(table, ForecastTable) else table
        context["tables"][name] = table_context(marked, hotel.currency) | {"name": name}
    return render(request, template, context)
