"""Tables as CSV and XLSX downloads."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO

import xlsxwriter
from django.http import HttpResponse

from resort_core.web.downloads import saved_as

FORMATS = ("csv", "xlsx")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def download(
    name: str, extension: str, headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """Text stays text: a spreadsheet runs none of it as a formula."""
    headers = saved_as(f"{name}.{extension}")
    if extension == "xlsx":
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        response = HttpResponse(_workbook(headings, rows), content_type=kind, headers=headers)
    else:
        # The mark makes Excel read it as UTF-8.
        response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
        writer = csv.writer(response)
        for row in (headings, *rows):
            writer.writerow(map(_as_text, row))
    return response


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _workbook(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        # Left to itself, it would make a formula of "=1" and a link of an address.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
        for number, row in enumerate(rows, start=1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
