"""Tables as CSV and XLSX downloads."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO

import xlsxwriter
from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMATS = ("csv", "xlsx")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def download(
    name: str, extension: str, headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """Text stays text: a spreadsheet runs none of it as a formula."""
    if extension == "xlsx":
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        response = HttpResponse(_workbook(headings, rows), content_type=kind)
    else:
        # The mark makes Excel read it as UTF-8.
        response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
        csv.writer(response).writerows([_as_text(cell) for cell in row] for row in (headings, *rows))
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{extension}") or ""
    return response


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _workbook(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    with xlsxwriter.Workbook(
        file := BytesIO(), {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
        for number, row in enumerate(rows, start=1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
