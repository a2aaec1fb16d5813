"""The ways to finish a booking that waits."""

from typing import Any

from django import forms

from reservations.catalogue import catalogue_of
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.sold_rooms import ChannelMapping, choice_key
from resort_channels.mapping.listings import Listings
from resort_channels.models import PortalBooking
from resort_core.forms.fields import LineField
from resort_core.models import Property


class LinkForm(forms.Form):
    reference = LineField(label="Reference of an existing reservation", max_length=100)


class RoomTypesForm(forms.Form):
    """A field for each room that has no type."""

    def __init__(self, data: Any, *, booking: PortalBooking, revision: Revision, hotel: Property) -> None:
        super().__init__(data)
        mapping = ChannelMapping(booking, hotel)
        listings = Listings(booking.channel)
        choices = [("", ""), *((kind.pk, kind.name) for kind in catalogue_of(hotel).sellable_types)]
        self._keys: dict[str, str] = {}
        for place, room in enumerate(revision.rooms):
            key = choice_key(room, place)
            if mapping.type_id(room, place) is None and key not in self._keys.values():
                name = f"type_{place}"
                theirs = listings.name(room.room_code)
                label = f"Room type for “{theirs}”" if theirs else f"Type of room {place + 1}"
                self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)
                self._keys[name] = key

    def types(self) -> dict[str, int]:
        return {key: self.cleaned_data[name] for name, key in self._keys.items()}
