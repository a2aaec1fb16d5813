"""The bundle's cover sheet: tables on A4."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Table

from billing.reports.table import ReportTable
from resort_core.pdf_fonts import BOLD, REGULAR, load_fonts, spelt

_MARGIN = 18 * mm
_WIDTH = A4[0] - 2 * _MARGIN
_ACCENT = HexColor("#0f766e")
_TEXT = ParagraphStyle("text", fontName=REGULAR, fontSize=8.5, leading=11)
_NOTE = ParagraphStyle("note", _TEXT, spaceBefore=1.5 * mm)
_TITLE = ParagraphStyle("title", fontName=BOLD, fontSize=15, leading=20, textColor=_ACCENT)
_HEADING = ParagraphStyle(
    "heading", _TITLE, fontSize=10.5, leading=14, spaceBefore=5 * mm, spaceAfter=1 * mm, keepWithNext=True
)


def cover_sheet(title: str, notes: Sequence[str], tables: Mapping[str, ReportTable], currency: str) -> bytes:
    load_fonts()
    parts: list[Flowable] = [_paragraph(title, _TITLE), *(_paragraph(note, _NOTE) for note in notes)]
    for heading, table in tables.items():
        parts += [_paragraph(heading, _HEADING), *_table(table, currency)]
    file = BytesIO()
    margins: dict[str, Any] = dict.fromkeys(
        ("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN
    )
    SimpleDocTemplate(file, pagesize=A4, title=title, **margins).build(parts)
    return file.getvalue()


def _paragraph(text: str, style: ParagraphStyle = _TEXT) -> Paragraph:
    return Paragraph(escape(spelt(text)), style)


def _table(table: ReportTable, currency: str) -> Iterator[Flowable]:
    columns = table.columns
    rows: list[list[Any]] = [[column.heading for column in columns]]
    for row in [*table.rows, table.total] if table.total else table.rows:
        texts = [column.shown(value, currency) for column, value in zip(columns, row, strict=True)]
        pairs = zip(columns, texts, strict=True)
        rows.append([spelt(text) if each.is_number else _paragraph(text) for each, text in pairs])
    # The last column of text takes what the others leave.
    wide = max(place for place, column in enumerate(columns) if not column.is_number)
    widths = [28 * mm] * len(columns)
    widths[wide] += _WIDTH - 12 - sum(widths)
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), REGULAR, 8.5),
        ("FONT", (0, 0), (-1, 0), BOLD, 8.5),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("ALIGN", (wide + 1, 0), (-1, -1), "RIGHT"),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
        ("TOPPADDING", (0, 0), (-1, -1), 1.5),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1.5),
        ("LINEBELOW", (0, 1), (-1, -1), 0.3, HexColor("#dce3e4")),
        ("LINEBELOW", (0, 0), (-1, 0), 0.8, _ACCENT),
    ]
    if table.total:
        style.append(("LINEABOVE", (0, -1), (-1, -1), 0.8, _ACCENT))
    yield Table(rows, widths, style=style, repeatRows=1)
    yield from (_paragraph(note, _NOTE) for note in table.notes)
