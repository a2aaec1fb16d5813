"""The fonts of every PDF, and text as they can print it."""

from functools import cache

import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from resort_core.text import printable, spelt_within

REGULAR = "SourceSansPro"
BOLD = "SourceSansProSemibold"


@cache
def load_fonts() -> frozenset[int]:
    """Registers the fonts, and says which characters they have."""
    fonts = [TTFont(name, font_source_sans_pro.font_files_ttf[name]) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(fonts[0].face.charToGlyph) | {ord("\n")}


def spelt(text: str) -> str:
    """A script that the font lacks is spelt in Latin letters, and not printed as empty boxes."""
    known = load_fonts()
    return spelt_within(printable(text), lambda letter: ord(letter) in known)
