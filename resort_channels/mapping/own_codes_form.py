"""The mapping of an AlpineBits portal: the hotel ticks what is sold, and chooses the codes."""

from typing import Any, NamedTuple

from django import forms

from reservations.catalogue import Catalogue
from resort_channels.alpinebits.codes import LONGEST
from resort_channels.mapping.checks import rate_code_twice, repeated
from resort_channels.mapping.forms import MappingForm, key_of
from resort_channels.mapping.records import MappedRoom, Rate
from resort_channels.mapping.suggestions import proposed_code
from resort_channels.models import Channel


class CodeRow(NamedTuple):
    name: str
    is_sold: forms.BoundField
    code: forms.BoundField
    held_back: forms.BoundField | None = None


class OwnCodesForm(MappingForm):
    """Every ticked rate is sold with every ticked room type."""

    def __init__(self, data: Any, *, channel: Channel, catalogue: Catalogue) -> None:
        super().__init__(data, channel=channel, catalogue=catalogue)
        self.room_rows = self._room_rows()
        self.rate_rows = self._rate_rows()

    def _room_rows(self) -> dict[int, CodeRow]:
        stored = {room.room_type_id: room for room in self.stored}
        taken = {room.code for room in self.stored}
        rows = {}
        for kind in self.room_types():
            room = stored.get(kind.pk)
            code = room.code if room else proposed_code(kind.code, LONGEST["room"], taken)
            taken.add(code)
            is_sold = bool(room) or not stored
            row = self._row(f"room-{kind.pk}", kind.name, code, LONGEST["room"], is_sold=is_sold)
            rows[kind.pk] = row._replace(held_back=self.add_held_back(kind.pk, room, kind.name))
        return rows

    def _rate_rows(self) -> dict[Rate, CodeRow]:
        stored = {rate: code for room in self.stored for code, rate in room.rates.items()}
        taken = set(stored.values())
        boards = {board.pk: board.code for board in self.catalogue.boards.values()}
        rows = {}
        for rate, label in self.rate_labels().items():
            name = f"{self.catalogue.plans[rate.plan_id]} {boards.get(rate.board_id or 0, '')}"
            code = stored.get(rate) or proposed_code(name, LONGEST["plan"], taken)
            taken.add(code)
            is_sold = rate in stored if self.stored else rate.board_id is None
            rows[rate] = self._row(f"rate-{key_of(rate)}", label, code, LONGEST["plan"], is_sold=is_sold)
        return rows

    def _row(self, key: str, name: str, code: str, longest: int, *, is_sold: bool) -> CodeRow:
        return CodeRow(
            name,
            self.add(f"sell-{key}", forms.BooleanField(required=False), is_sold, f"Sell {name}"),
            self.add(key, forms.CharField(max_length=longest, required=False), code, f"Code of {name}"),
        )

    def clean(self) -> None:
        for row in (*self.room_rows.values(), *self.rate_rows.values()):
            if self._is_sold(row) and self.cleaned_data.get(row.code.name) == "":
                self.add_error(row.code.name, "Enter a code.")

    def rooms(self) -> list[MappedRoom]:
        codes = {rate: self._code(row) for rate, row in self.rate_rows.items() if self._is_sold(row)}
        for code in repeated(codes.values()):
            raise rate_code_twice(code)
        rates = {code: rate for rate, code in codes.items()}
        return [
            MappedRoom(type_id, self._code(row), rates, self.cleaned_data[f"held-{type_id}"] or 0)
            for type_id, row in self.room_rows.items()
            if self._is_sold(row)
        ]

    def _is_sold(self, row: CodeRow) -> bool:
        return bool(self.cleaned_data[row.is_sold.name])

    def _code(self, row: CodeRow) -> str:
        return str(self.cleaned_data[row.code.name])
