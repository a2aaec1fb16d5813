"""Lays forms out on A4, each from a new page, in German with English beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from io import BytesIO

from django.utils import translation
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from compliance.registration_forms import signature
from compliance.registration_forms.sheet import LAWS, TITLES, Sheet, SheetField, declaration, sheet_fields
from resort_core import guest_formats
from resort_core.pdf_fonts import BOLD, REGULAR, load_fonts, spelt

_MARGIN = 18 * mm
_WIDTH = A4[0] - 2 * _MARGIN
_PADDING = 2.5 * mm
_LINE_HEIGHT = 5 * mm
_SIGNATURE_HEIGHT = 30 * mm


@dataclass(frozen=True, kw_only=True)
class Copy:
    """One form, with what was noted on it afterwards."""

    number: int
    sheet: Sheet
    # Helps the desk to sort the paper.
    reference: str
    # In the property's time.
    signed_at: datetime | None = None
    strokes: signature.Strokes | None = None
    left_on: date | None = None


def render_forms(copies: Iterable[Copy]) -> bytes:
    load_fonts()
    file = BytesIO()
    canvas = Canvas(file, pagesize=A4, invariant=True, lang="de")
    canvas.setTitle("Registration forms")
    for copy in copies:
        _Page(canvas, copy).draw()
    canvas.save()
    return file.getvalue()


def _in_both_languages(wording: Callable[[], list[SheetField]]) -> list[SheetField]:
    with translation.override("de"):
        german = wording()
    with translation.override("en"):
        english = wording()
    pairs = zip(german, english, strict=True)
    return [SheetField(f"{first.label} · {second.label}", first.value) for first, second in pairs]


def _boxes(copy: Copy) -> list[SheetField]:
    if copy.sheet.country == "AT":
        left_on = guest_formats.invoice_day(copy.left_on) if copy.left_on else ""
        by_the_hotel = SheetField(_("Actual departure"), left_on)
    else:
        by_the_hotel = SheetField(_("Document differs or is missing"), "")
    return [*sheet_fields(copy.sheet), by_the_hotel]


def _closing(copy: Copy) -> list[SheetField]:
    """The declaration, and then the labels of the date and the signature."""
    when = ""
    if copy.signed_at:
        when = f"{guest_formats.invoice_day(copy.signed_at.date())}, {copy.signed_at:%H:%M}"
    if copy.signed_at and not copy.strokes:
        signed = [
            SheetField(_("Noted on"), when),
            SheetField(_("The signature is on the paper original"), ""),
        ]
    else:
        signed = [SheetField(_("Date"), when), SheetField(_("Signature"), "")]
    return [SheetField(declaration(), ""), *signed]


class _Page:
    def __init__(self, canvas: Canvas, copy: Copy) -> None:
        self._canvas = canvas
        self._copy = copy
        # How far down the page it has got, as a height above the lower edge.
        self._top = 0.0

    def draw(self) -> None:
        self._head()
        boxes = _in_both_languages(partial(_boxes, self._copy))
        for first in range(0, len(boxes), 2):
            self._row(boxes[first : first + 2], least_height=13 * mm)
        declared, *signed = _in_both_languages(partial(_closing, self._copy))
        self._make_room(_SIGNATURE_HEIGHT + 20 * mm)
        self._top -= 4 * mm
        for sentence in declared.label.split(" · "):
            self._line(sentence, REGULAR, 10)
        self._top -= 4 * mm
        self._row(signed, least_height=_SIGNATURE_HEIGHT + 4 * mm)
        self._strokes()
        self._canvas.showPage()

    def _head(self) -> None:
        sheet = self._copy.sheet
        self._top = A4[1] - _MARGIN
        self._canvas.setFont(BOLD, 18)
        self._canvas.drawString(_MARGIN, self._top, TITLES[sheet.country])
        self._canvas.drawRightString(_MARGIN + _WIDTH, self._top, f"Nr. {self._copy.number}")
        self._line(f"{LAWS[sheet.country]} · {self._copy.reference}", REGULAR, 9)
        self._top -= 2 * mm
        self._line(sheet.hotel[0], BOLD, 11)
        self._line(" · ".join(sheet.hotel[1:]), REGULAR, 9)
        self._top -= 5 * mm

    def _line(self, text: str, font: str, size: int) -> None:
        self._canvas.setFont(font, size)
        for line in simpleSplit(spelt(text), font, size, _WIDTH):
            self._top -= _LINE_HEIGHT
            self._canvas.drawString(_MARGIN, self._top, line)

    def _row(self, entries: list[SheetField], *, least_height: float) -> None:
        width = _WIDTH / len(entries)
        values = [simpleSplit(spelt(entry.value), BOLD, 11, width - 2 * _PADDING) for entry in entries]
        height = max(least_height, 7 * mm + _LINE_HEIGHT * max(map(len, values)))
        self._make_room(height)
        self._canvas.setLineWidth(0.4)
        for place, (entry, lines) in enumerate(zip(entries, values, strict=True)):
            left = _MARGIN + place * width
            self._canvas.rect(left, self._top - height, width, height)
            self._canvas.setFont(REGULAR, 6.5)
            self._canvas.drawString(left + _PADDING, self._top - 3.5 * mm, entry.label)
            self._canvas.setFont(BOLD, 11)
            for row, line in enumerate(lines, start=1):
                self._canvas.drawString(left + _PADDING, self._top - 4.5 * mm - row * _LINE_HEIGHT, line)
        self._top -= height

    def _make_room(self, height: float) -> None:
        if self._top - height < _MARGIN:
            self._canvas.showPage()
            self._head()

    def _strokes(self) -> None:
        """Into the right box of the last row."""
        scale = (_WIDTH / 2 - 2 * _PADDING) / signature.WIDTH
        canvas = self._canvas
        canvas.translate(_MARGIN + _WIDTH / 2 + _PADDING, self._top + signature.HEIGHT * scale + 1 * mm)
        canvas.scale(scale, -scale)
        canvas.setLineWidth(4)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for stroke in self._copy.strokes or ():
            path = canvas.beginPath()
            path.moveTo(*stroke[0])
            for point in stroke:
                path.lineTo(*point)
            canvas.drawPath(path)
