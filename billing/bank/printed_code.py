"""A payment code in a PDF."""

import re
from functools import lru_cache

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from billing.bank.payment_code import symbol

_SIDE = 28 * mm
_DARK_RUN = re.compile(b"\x01+")


class CodeDrawing(Flowable):
    """One filled path in RGB, with no image, font or transparency that PDF/A could object to.

    The white page around it is its quiet zone.
    """

    def __init__(self, payload: str) -> None:
        super().__init__()
        self.payload = payload
        self.width = _SIDE
        self.height = _SIDE

    def draw(self) -> None:
        size, path = _path_of(self.payload)
        # In whole units, so that no rounding leaves seams between the modules.
        self.canv.scale(_SIDE / size, _SIDE / size)
        self.canv.setFillColor(black)
        self.canv.addLiteral(path)


# A document of several pages is drawn twice.
@lru_cache(maxsize=1)
def _path_of(payload: str) -> tuple[int, str]:
    """The modules on a side, and the PDF's operators. ReportLab takes long to format so many numbers."""
    rows = symbol(payload).matrix
    rectangles = [
        f"{run.start()} {bottom} {len(run[0])} 1 re"
        for bottom, row in enumerate(reversed(rows))
        for run in _DARK_RUN.finditer(bytes(row))
    ]
    return len(rows), " ".join([*rectangles, "f"])
