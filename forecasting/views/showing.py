"""What the forecast pages share: their choices, and tables that can be downloaded."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render

from billing.reports.showing import exported, shown
from billing.reports.table import Table
from forecasting.tables import ForecastTable
from resort.core.access import StaffRequest
from resort.core.exports import FORMATS
from resort.core.roles import Right

_Key = TypeVar("_Key")


def choice(request: StaffRequest, name: str, choices: Mapping[_Key, str], default: _Key) -> _Key:
    return next((key for key in choices if str(key) == request.GET.get(name)), default)


def sees_money(request: StaffRequest) -> bool:
    return request.user.may(Right.SEE_REPORTS)


def respond(request: StaffRequest, page: str, tables: Mapping[str, Table], /, **context: Any) -> HttpResponse:
    """The page, or the one of its tables that `?table=` and `?format=` ask for."""
    house, extension = request.house, request.GET.get("format", "")
    if tables and extension in FORMATS:
        name = request.GET["table"] if request.GET.get("table") in tables else next(iter(tables))
        table = tables[name]
        table = table.for_export() if isinstance(table, ForecastTable) else table
        return exported(table, f"{name}-{house.business_date}", extension, house.currency)
    context["tables"] = {}
    for name, table in tables.items():
        marked = table.for_page(house.currency) if isinstance(table, ForecastTable) else table
        context["tables"][name] = shown(marked, house.currency) | {"name": name}
    return render(request, f"forecasting/{page}.html", context | {"here": page})
