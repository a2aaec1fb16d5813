"""A table on a page, and as a download."""

from typing import Any

from django.http import HttpResponse

from billing.reports.table import Column, Table
from resort_core.table_exports import download

_ROWS_SHOWN = 1000


def exported(table: Table, name: str, extension: str, currency: str) -> HttpResponse:
    rows = (
        [column.exported(value, currency) for column, value in zip(table.columns, row, strict=True)]
        for row in (*table.rows, *filter(None, [table.total]))
    )
    return download(name, extension, [column.export_heading for column in table.columns], rows)


def shown(table: Table, currency: str) -> dict[str, Any]:
    """What `reports/table.html` reads as `shown`."""

    def cells(row: list[Any]) -> list[tuple[str, str]]:
        pairs = zip(table.columns, row, strict=True)
        return [(_classes(column, value), column.shown(value, currency)) for column, value in pairs]

    return {
        "columns": table.columns,
        "rows": [(cells(row), table.links.get(place)) for place, row in enumerate(table.rows[:_ROWS_SHOWN])],
        "rows_left_out": max(len(table.rows) - _ROWS_SHOWN, 0),
        "total": table.total and cells(table.total),
        "notes": table.notes,
    }


def _classes(column: Column, value: Any) -> str:
    is_signed = column.style in ("signed", "change") and bool(value) and not isinstance(value, str)
    names = {
        "right": column.is_number,
        "muted": column.is_last_year,
        "prose": column.style == "prose",
        "up": is_signed and value > 0,
        "down": is_signed and value < 0,
    }
    return " ".join(name for name, applies in names.items() if applies)
