"""The mapping of a channel manager: for each thing in its lists, the hotel chooses what is sold as that."""

from typing import Any, NamedTuple

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from reservations.catalogue import Catalogue
from resort_channels.mapping.forms import MappingForm, key_of
from resort_channels.mapping.listings import Listings
from resort_channels.mapping.records import MappedRoom
from resort_channels.mapping.suggestions import matching_rate, matching_types
from resort_channels.models import Channel
from resort_channels.sending.adapter import Listing

_UNMAPPED = ("", "Not mapped")


class _QuickSelect(forms.Select):
    """Django draws each option by a template, which is slow for the thousand that this page can have."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or []
        choices: Any = self.choices
        options = ((key, " selected" if str(key) in chosen else "", label) for key, label in choices)
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )


class Choice(NamedTuple):
    listing: Listing
    field: forms.BoundField
    is_suggested: bool
    # It is mapped, and the portal does not list it any more.
    is_gone: bool


class RoomRow(NamedTuple):
    choice: Choice
    held_back: forms.BoundField
    rates: list[Choice]


class ListedForm(MappingForm):
    def __init__(self, data: Any, *, channel: Channel, catalogue: Catalogue, suggests: bool) -> None:
        super().__init__(data, channel=channel, catalogue=catalogue)
        self.listings = Listings(channel)
        # Never unasked once there is a mapping: what was left out on purpose must not slip in.
        self.suggests = data is None and (suggests or not self.stored)
        labels = self.rate_labels()
        self._rates = {key_of(rate): rate for rate in labels}
        self._rate_choices = [_UNMAPPED, *((key_of(rate), label) for rate, label in labels.items())]
        self._type_choices = [_UNMAPPED, *((kind.pk, kind.name) for kind in self.room_types())]
        stored = {room.code: room for room in self.stored}
        unmapped = [listing for listing in self.listings.under() if listing.code not in stored]
        self._matches = matching_types(unmapped, self._unmapped_types()) if self.suggests else {}
        self.rows = [self._row(each, stored.get(each.code)) for each in self._with_gone("", list(stored))]

    def _unmapped_types(self) -> dict[int, str]:
        mapped = {room.room_type_id for room in self.stored}
        return {kind.pk: kind.name for kind in self.room_types() if kind.pk not in mapped}

    def _with_gone(self, room: str, mapped: list[str]) -> list[Listing]:
        gone = [Listing(code, code, room) for code in mapped if not self.listings.has(code, room)]
        return [*self.listings.under(room), *gone]

    def _row(self, listing: Listing, room: MappedRoom | None) -> RoomRow:
        field = forms.TypedChoiceField(
            choices=self._type_choices, coerce=int, required=False, widget=_QuickSelect
        )
        suggested = self._matches.get(listing.code)
        initial = room.room_type_id if room else suggested
        bound = self.add(f"room-{listing.code}", field, initial, f"Room type for {listing.name}")
        rates = self._with_gone(listing.code, list(room.rates) if room else [])
        return RoomRow(
            Choice(listing, bound, bool(suggested), not self.listings.has(listing.code)),
            self.add_held_back(listing.code, room, listing.name),
            [self._rate_choice(rate, room) for rate in rates],
        )

    def _rate_choice(self, listing: Listing, room: MappedRoom | None) -> Choice:
        stored = room.rates.get(listing.code) if room else None
        match = matching_rate(listing, self.catalogue) if self.suggests and not stored else None
        suggested = match if match in self._rates.values() else None
        rate = stored or suggested
        field = forms.ChoiceField(choices=self._rate_choices, required=False, widget=_QuickSelect)
        # Under a room type that is saved, a rate may have been left out on purpose.
        if room is None or self.suggests:
            field.widget.attrs["data-listed-as"] = listing.name
        label = f"Rate for {listing.name} of {self.listings.name(listing.room)}"
        bound = self.add(f"rate-{listing.room}-{listing.code}", field, key_of(rate) if rate else "", label)
        return Choice(listing, bound, bool(suggested), not self.listings.has(listing.code, listing.room))

    def has_suggestions(self) -> bool:
        return any(choice.is_suggested for row in self.rows for choice in (row.choice, *row.rates))

    def types_left_out(self) -> list[str]:
        """By what is saved."""
        return list(self._unmapped_types().values()) if self.stored and not self.suggests else []

    def rooms(self) -> list[MappedRoom]:
        rooms = []
        for row in self.rows:
            if type_id := self.cleaned_data[row.choice.field.name]:
                chosen = {rate.listing.code: self.cleaned_data[rate.field.name] for rate in row.rates}
                rates = {code: self._rates[key] for code, key in chosen.items() if key}
                held_back = self.cleaned_data[row.held_back.name] or 0
                rooms.append(MappedRoom(type_id, row.choice.listing.code, rates, held_back))
        return rooms
