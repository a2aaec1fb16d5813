"""Which codes a hotel may choose for itself, its room types and its rate plans."""

from typing import Literal

from resort_core.refusals import Refusal
from resort_core.text import xml_text

CodeOf = Literal["hotel", "room", "plan"]
LONGEST: dict[CodeOf, int] = {"hotel": 16, "room": 8, "plan": 64}


def why_not_allowed(code: str, of: CodeOf) -> Refusal | None:
    if not 0 < len(code) <= LONGEST[of]:
        return Refusal(
            "alpinebits_code_length",
            "The code “{code}” does not fit AlpineBits, which takes 1 to {most} characters here.",
            code=code,
            most=LONGEST[of],
        )
    if code != xml_text(code):
        return Refusal(
            "alpinebits_code_characters",
            "The code “{code}” has a stray space or an invisible character. Type it again.",
            code=xml_text(code),
        )
    return None
