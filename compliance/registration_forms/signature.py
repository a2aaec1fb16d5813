"""A signature, as the strokes of a finger or pen."""

from typing import Annotated

import msgspec

from resort_core.refusals import Refusal

WIDTH = 900
HEIGHT = 300
MAX_POINTS = 10_000
# A tap on the screen is no signature.
_LEAST_EXTENT = 40

_X = Annotated[int, msgspec.Meta(ge=0, le=WIDTH)]
_Y = Annotated[int, msgspec.Meta(ge=0, le=HEIGHT)]
# From the top left corner.
Strokes = list[Annotated[list[tuple[_X, _Y]], msgspec.Meta(min_length=1)]]


def read_signature(text: str) -> Strokes:
    try:
        strokes = msgspec.json.decode(text, type=Strokes)
    except msgspec.DecodeError:
        strokes = []
    across = [x for stroke in strokes for x, _y in stroke]
    if len(across) > MAX_POINTS:
        raise Refusal("signature_too_long", "That is more than a signature. Please sign again.")
    if not across or max(across) - min(across) < _LEAST_EXTENT:
        raise Refusal("signature_missing", "Please sign in the box.")
    return strokes
