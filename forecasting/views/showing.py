"""What the forecast pages share: their choices, and tables that can be downloaded."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render

from billing.reports.showing import exported, shown
from billing.reports.table import Table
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
        return exported(tables[name], f"{name}-{house.business_date}", extension, house.currency)
    context["tables"] = {
        name: shown(table, house.currency) | {"name": name} for name, table in tables.items()
    }
    return render(request, f"forecasting/{page}.html", context | {"here": page})
