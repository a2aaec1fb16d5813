"""Lays a `Document` out on A4, with the address where a window envelope shows it."""

from functools import cache
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import pgettext
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from billing.bank.printed_code import CodeDrawing
from billing.invoices.document import Document, PrintedCode
from resort_core.pdf_fonts import BOLD, REGULAR, load_fonts, spelt

_INK = HexColor("#17252a")
_MUTED = HexColor("#586a70")
_ACCENT = HexColor("#0f766e")
_LINE = HexColor("#dce3e4")
_TINT = HexColor("#f1f6f5")
_MARGIN = 20 * mm
_WIDTH = A4[0] - 2 * _MARGIN

_TEXT = ParagraphStyle("text", fontName=REGULAR, fontSize=9.5, leading=12.5, textColor=_INK)
_STRONG = ParagraphStyle("strong", _TEXT, fontName=BOLD)
_QUIET = ParagraphStyle("quiet", _TEXT, fontSize=8.5, leading=11.5, textColor=_MUTED)
_HOTEL = ParagraphStyle("hotel", _STRONG, fontSize=19, leading=23, textColor=_ACCENT)
_TITLE = ParagraphStyle("title", _STRONG, fontSize=16, leading=20, spaceAfter=3 * mm)
_ADDRESS = ParagraphStyle("address", _TEXT, fontSize=10.5, leading=14)
_SUM = ParagraphStyle("sum", _STRONG, fontSize=11, leading=14)
_FLUSH = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (-1, -1), 0),
    ("RIGHTPADDING", (0, 0), (-1, -1), 0),
]


def file_name(document: Document) -> str:
    return f"{document.number or slugify(document.title)}.pdf"


def render_pdf(document: Document) -> bytes:
    load_fonts()
    pdf, pages = _render(document, pages=1)
    # Each page says how many there are, which is known only afterwards.
    return pdf if pages == 1 else _render(document, pages)[0]


def _render(document: Document, pages: int) -> tuple[bytes, int]:
    footer = _text(document.footer, _QUIET)
    footer_height = footer.wrap(_WIDTH - 60 * mm, A4[1])[1]
    bottom = 18 * mm + max(footer_height, _QUIET.leading)
    with translation.override(document.language):
        page_of_pages = pgettext("invoice", "Page {page} of {pages}")

    def frame_page(canvas: Canvas, template: BaseDocTemplate) -> None:
        canvas.setFillColor(_ACCENT)
        canvas.rect(0, A4[1] - 3 * mm, A4[0], 3 * mm, stroke=0, fill=1)
        canvas.setStrokeColor(_LINE)
        canvas.line(_MARGIN, bottom - 4 * mm, _MARGIN + _WIDTH, bottom - 4 * mm)
        footer.drawOn(canvas, _MARGIN, 12 * mm)
        place = page_of_pages.format(page=template.page, pages=pages)
        page = f"{document.number} · {place}" if document.number else place
        canvas.setFillColor(_MUTED)
        canvas.setFont(REGULAR, _QUIET.fontSize)
        canvas.drawRightString(_MARGIN + _WIDTH, bottom - 6 * mm - _QUIET.fontSize, page)

    frame = Frame(_MARGIN, bottom, _WIDTH, A4[1] - bottom - 16 * mm, 0, 0, 0, 0)
    file = BytesIO()
    pdf = BaseDocTemplate(
        file,
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame], onPage=frame_page)],
        title=document.name,
        author=document.hotel,
        lang=document.language,
        # So that the same invoice is the same file each time.
        invariant=True,
        initialFontName=REGULAR,
    )
    pdf.build(
        [*_head(document), _charges(document), Spacer(0, 6 * mm), KeepTogether(_sums_and_notes(document))]
    )
    return file.getvalue(), pdf.page


def _text(text: str, style: ParagraphStyle = _TEXT) -> Paragraph:
    return Paragraph(escape(spelt(text)).replace("\n", "<br/>"), style)


@cache
def _right(style: ParagraphStyle) -> ParagraphStyle:
    return ParagraphStyle(f"{style.name} right", style, alignment=TA_RIGHT)


def _at_most_lines(lines: list[str], most: int) -> str:
    """However many lines were typed, an address fits its place."""
    return "\n".join([*lines[: most - 1], ", ".join(lines[most - 1 :])])


def _head(document: Document) -> list[Flowable]:
    seller = _text(_at_most_lines(document.seller, 8), _right(_QUIET))
    facts = [[_text(label, _QUIET), _text(value, _right(_TEXT))] for label, value in document.facts]
    snug = [
        *_FLUSH,
        ("TOPPADDING", (0, 0), (-1, -1), 1),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1),
        ("FONT", (0, 0), (-1, -1), REGULAR),
    ]
    head = Table(
        [
            [_text(document.hotel, _HOTEL), seller],
            [
                _text(_at_most_lines(document.buyer, 8), _ADDRESS),
                Table(facts, [26 * mm, 39 * mm], style=snug),
            ],
        ],
        [_WIDTH - 65 * mm, 65 * mm],
        minRowHeights=[42 * mm, 38 * mm],
        style=[*snug, ("RIGHTPADDING", (0, 0), (0, -1), 20 * mm)],
    )
    return [head, _text(document.title, _TITLE)]


def _charges(document: Document) -> Table:
    def cells(texts: list[str], style: ParagraphStyle) -> list[Any]:
        return [_text(text, _right(style) if place > 1 else style) for place, text in enumerate(texts)]

    rows = [cells(document.headings, _QUIET)]
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("FONT", (0, 0), (-1, -1), REGULAR),
        ("TOPPADDING", (0, 0), (-1, -1), 4),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 5),
        ("LINEBELOW", (0, 1), (-1, -1), 0.4, _LINE),
        ("LINEBELOW", (0, 0), (-1, 0), 0.8, _ACCENT),
    ]
    for heading, charges in document.sections:
        first = len(rows)
        if heading or len(document.sections) > 1:
            style += [("SPAN", (0, first), (-1, first)), ("BACKGROUND", (0, first), (-1, first), _TINT)]
            rows.append([_text(heading, _STRONG), *[""] * 5])
        # A subtotal has no date.
        rows += [cells(charge, _TEXT if charge[0] else _STRONG) for charge in charges]
        # A short section stays on one page. A long one only keeps its heading with its first row.
        last_kept = len(rows) - 1 if len(charges) <= 10 else first + 1
        style.append(("NOSPLIT", (0, first), (-1, last_kept)))
    return Table(
        rows, [36 * mm, _WIDTH - 113 * mm, 14 * mm, 22 * mm, 16 * mm, 25 * mm], repeatRows=1, style=style
    )


def _sums_and_notes(document: Document) -> list[Flowable]:
    font = ("FONT", (0, 0), (-1, -1), REGULAR)
    sums_style: list[Any] = [font]
    sum_rows = []
    for row, (label, amount, stands_out) in enumerate(document.sums):
        style = _SUM if stands_out else _TEXT
        sum_rows.append(["", _text(label, style), _text(amount, _right(style))])
        if stands_out:
            sums_style.append(("BACKGROUND", (1, row), (-1, row), _TINT))
    sums = Table(sum_rows, [_WIDTH - 92 * mm, 52 * mm, 40 * mm], style=sums_style)

    tax_rows = []
    for label, *amounts in document.taxes:
        cells = [_text(amount, _right(_QUIET)) for amount in amounts]
        tax_rows.append(["", _text(label, _QUIET), *cells])
    taxes = Table(
        tax_rows,
        [_WIDTH - 92 * mm, 31 * mm, 21 * mm, 19 * mm, 21 * mm],
        style=[
            font,
            ("LINEBELOW", (1, 0), (-1, 0), 0.4, _LINE),
            ("TOPPADDING", (0, 0), (-1, -1), 1),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
            ("LEFTPADDING", (2, 0), (-1, -1), 0),
        ],
    )

    flowables: list[Flowable] = [sums, Spacer(0, 6 * mm), taxes]
    for note in document.notes:
        flowables += [Spacer(0, 5 * mm), _text(note)]
    if document.payment_code:
        flowables += [Spacer(0, 4 * mm), _payment_code(document.payment_code)]
    return flowables


def _payment_code(code: PrintedCode) -> Table:
    drawing = CodeDrawing(code.payload)
    style: list[Any] = [*_FLUSH, ("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("FONT", (0, 0), (-1, -1), REGULAR)]
    left = drawing.width + 5 * mm
    return Table([[drawing, _text("\n".join(code.caption))]], [left, _WIDTH - left], style=style)
