"""A payment code in a PDF."""

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from billing.bank.payment_code import symbol

_SIDE = 28 * mm


class CodeDrawing(Flowable):
    """One filled path in RGB, with no image, font or transparency that PDF/A could object to.

    The white page around it is its quiet zone.
    """

    def __init__(self, payload: str) -> None:
        super().__init__()
        self.rows = symbol(payload).matrix
        self.width = _SIDE
        self.height = _SIDE

    def draw(self) -> None:
        size = len(self.rows)
        # In whole units, so that no rounding leaves seams between the modules.
        self.canv.scale(_SIDE / size, _SIDE / size)
        path = self.canv.beginPath()
        for top, row in enumerate(self.rows):
            for left, is_dark in enumerate(row):
                if is_dark:
                    path.rect(left, size - top - 1, 1, 1)
        self.canv.setFillColor(black)
        self.canv.drawPath(path, stroke=0, fill=1)
