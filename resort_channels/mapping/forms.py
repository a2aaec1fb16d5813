"""What the two forms for a mapping share: the channel's terms, and the choice of room types and rates."""

from typing import Any

from django import forms

from reservations.catalogue import Catalogue
from reservations.models import RoomType
from reservations.pricing.derived_plans import included_board
from resort_channels.mapping.listings import has_lists
from resort_channels.mapping.records import MappedRoom, Rate, Terms, mapping_of, terms_of
from resort_channels.models import Channel, RoomMapping
from resort_core.forms.fields import field_for

_HELP = {
    "markup": "On every price that this channel gets, for instance to cover commission.",
    "days_ahead": "How far ahead the portal may sell, from 30 to 730.",
    "rounds_each_guest": "The portal adds up prices by the guest. Ticked, its total may be a few cents off "
    "yours. Otherwise a night that would be off is closed there.",
}


class MappingForm(forms.Form):
    def __init__(self, data: Any, *, channel: Channel, catalogue: Catalogue) -> None:
        super().__init__(data, initial=terms_of(channel)._asdict(), use_required_attribute=False)
        self.channel = channel
        self.catalogue = catalogue
        self.stored = mapping_of(channel)
        self.term_names = [name for name in Terms._fields if self._asks_for(name)]
        for name in self.term_names:
            self.fields[name] = _field_of(Channel, name, help_text=_HELP[name])

    def _asks_for(self, term: str) -> bool:
        return term != "rounds_each_guest" or not has_lists(self.channel)

    def term_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.term_names]

    def terms(self) -> Terms:
        return terms_of(self.channel)._replace(**{name: self.cleaned_data[name] for name in self.term_names})

    def rooms(self) -> list[MappedRoom]:
        raise NotImplementedError

    def add(self, name: str, field: forms.Field, initial: object, label: str) -> forms.BoundField:
        """The label is for screen readers: the eye has the row and the column."""
        field.widget.attrs["aria-label"] = label
        self.fields[name] = field
        self.initial[name] = initial
        return self[name]

    def add_held_back(self, key: object, room: MappedRoom | None, of: str) -> forms.BoundField:
        field = _field_of(RoomMapping, "held_back", required=False)
        return self.add(f"held-{key}", field, room.held_back if room else 0, f"Rooms held back of {of}")

    def room_types(self) -> list[RoomType]:
        mapped = {room.room_type_id for room in self.stored}
        types = self.catalogue.types.values()
        return [kind for kind in types if self.catalogue.sizes[kind.pk] or kind.pk in mapped]

    def rate_labels(self) -> dict[Rate, str]:
        """Those on sale, and those that are mapped although they are not."""
        labels = {}
        for plan in self.catalogue.public_plans:
            own = included_board(plan, self.catalogue)
            is_unsaid = own and own.name.casefold() not in plan.name.casefold()
            labels[Rate(plan.pk)] = f"{plan} ({own})" if is_unsaid else plan.name
            for board in self.catalogue.boards.values():
                # A plan without a board is room only already.
                is_the_same = board == own if own else not (board.breakfast or board.lunch or board.dinner)
                if board.is_active and not is_the_same:
                    labels[Rate(plan.pk, board.pk)] = Rate(plan.pk, board.pk).name(self.catalogue)
        for room in self.stored:
            labels |= {rate: self._label_of(rate) for rate in room.rates.values() if rate not in labels}
        return labels

    def _label_of(self, rate: Rate) -> str:
        off_sale = {board.pk for board in self.catalogue.boards.values() if not board.is_active}
        is_public = self.catalogue.plans[rate.plan_id] in self.catalogue.public_plans
        name = rate.name(self.catalogue)
        return name if is_public and rate.board_id not in off_sale else f"{name} (not on sale)"


def key_of(rate: Rate) -> str:
    return f"{rate.plan_id}-{rate.board_id or ''}"


def _field_of(model: type[Channel | RoomMapping], name: str, **options: Any) -> forms.Field:
    """With the column's own limits."""
    column: Any = model._meta.get_field(name)
    field = field_for(column, **options)
    assert field is not None
    field.validators = list(column.validators)
    return field
