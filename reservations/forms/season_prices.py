"""The grid's prices as a form. It sends back what it showed, so that only what the user changed is saved."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from itertools import product

from django.core.exceptions import ValidationError
from django.http import QueryDict

from reservations.models import RoomType
from reservations.seasons.grid import GridCell
from reservations.seasons.price_edits import PriceEdit
from reservations.seasons.years import NamedSeason
from resort_core.forms.fields import AmountField, shown_amount

_AMOUNT = AmountField(min_value=0, required=False)


@dataclass
class PriceInput:
    season: str
    room_type: RoomType
    is_weekend: bool
    text: str
    # What was stored when the user opened the grid.
    seen: str
    error: str = ""

    @property
    def name(self) -> str:
        season = sha256(self.season.encode()).hexdigest()[:10]
        return f"price-{season}-{self.room_type.pk}-{self.is_weekend:d}"

    @property
    def label(self) -> str:
        return f"{self.season}, {self.room_type}" + (", weekend" if self.is_weekend else "")


class PricesForm:
    """`stored` and `proposed` are by the season's name and the room type's id."""

    def __init__(
        self,
        seasons: list[NamedSeason],
        types: list[RoomType],
        stored: Mapping[tuple[str, int], GridCell],
        proposed: Mapping[tuple[str, int], GridCell],
    ) -> None:
        self.errors: list[str] = []
        self.inputs = []
        for is_weekend, season, kind in product((False, True), seasons, types):
            cell = stored.get((season.name, kind.pk), GridCell())
            offered = proposed.get((season.name, kind.pk), cell)
            text = _text(offered[is_weekend])
            self.inputs.append(PriceInput(season.name, kind, is_weekend, text, _text(cell[is_weekend])))

    @property
    def seen(self) -> str:
        return json.dumps({each.name: each.seen for each in self.inputs})

    def row(self, season: str, *, is_weekend: bool) -> list[PriceInput]:
        return [each for each in self.inputs if (each.season, each.is_weekend) == (season, is_weekend)]

    def read(self, data: QueryDict) -> list[PriceEdit]:
        """Lays what the user typed over the grid as it is now, and notes what is wrong with it."""
        seen = _seen_in(data)
        typed = {name: str(data[name]) for name in seen if data.get(name, seen[name]) != seen[name]}
        edits = []
        for each in self.inputs:
            if each.name not in typed:
                each.text = each.seen
                continue
            each.text = typed.pop(each.name)
            each.seen = seen[each.name]
            try:
                price = _AMOUNT.clean(each.text)
            except ValidationError as error:
                each.error = error.messages[0]
                self.errors.append(f"{each.label}: {each.error}")
            else:
                was = shown_amount(each.seen) if each.seen else None
                edits.append(PriceEdit(each.season, each.room_type, each.is_weekend, price, was))
        if lost := [text[:20] for text in typed.values() if text]:
            self.errors.append(
                "Nothing is saved yet. A season or room type was renamed or removed in the meantime, "
                f"so these prices have no place now: {', '.join(lost)}. Enter them again, and save."
            )
        return edits


def _text(price: Decimal | None) -> str:
    return "" if price is None else str(_AMOUNT.prepare_value(price))


def _seen_in(data: QueryDict) -> dict[str, str]:
    try:
        seen = json.loads(data.get("seen", ""))
    except (ValueError, RecursionError):
        return {}
    return {name: str(text) for name, text in seen.items()} if isinstance(seen, dict) else {}
