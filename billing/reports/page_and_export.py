"""A table on a page, as charts, and as a download."""

from typing import Any

from django.http import HttpResponse

from billing.reports.table import Column, ReportTable
from resort_core.table_exports import download

_ROWS_SHOWN = 1000
_BARS_SHOWN = 15


def exported(table: ReportTable, name: str, extension: str, currency: str) -> HttpResponse:
    def cells(row: list[Any]) -> list[Any]:
        return [column.exported(value, currency) for column, value in zip(table.columns, row, strict=True)]

    rows = map(cells, [*table.rows, table.total] if table.total else table.rows)
    return download(name, extension, [column.export_heading for column in table.columns], rows)


def table_context(table: ReportTable, currency: str) -> dict[str, Any]:
    """What `reports/table.html` reads as `table_context`."""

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


def charts(table: ReportTable, currency: str) -> list[dict[str, Any]]:
    """What the report page's script draws."""
    if not table.rows:
        return []
    axis = table.columns[0].style
    rows = table.rows[:_BARS_SHOWN] if axis == "text" else table.rows

    def series(place: int) -> dict[str, Any]:
        column = table.columns[place]
        values = [row[place] for row in rows]
        return {
            "name": column.heading,
            "isLastYear": column.is_last_year,
            "y": [None if value in (None, "") else float(value) for value in values],
            "text": [column.shown(value, currency) for value in values],
        }

    labels = [str(row[0]) for row in rows]
    return [
        {
            "title": chart.title,
            "axis": axis,
            "x": labels,
            "isShare": table.columns[chart.columns[0]].style == "share",
            "series": list(map(series, chart.columns)),
        }
        for chart in table.charts
    ]
