"""A portal's calendar, and what staff say about one of its blocks."""

import re
from typing import Any

from django import forms

from reservations.catalogue import Catalogue
from reservations.models import Feed
from reservations.models.rooms import MAX_PARTY
from resort_core.forms.fields import AmountField, DayField, LineField
from resort_core.idempotency import KeyField
from resort_core.refusals import Refusal
from resort_core.web.url_fetch import parse_web_address


class FeedForm(forms.Form):
    key = KeyField()
    portal = LineField(
        max_length=60,
        widget=forms.TextInput({"list": "portals"}),
        help_text="It becomes the channel of the reservations.",
    )
    place = forms.ChoiceField(
        label="What is listed", help_text="A listing is one room: a certain one, or any of a type."
    )
    url = forms.CharField(
        label="The portal's calendar address",
        max_length=1000,
        required=False,
        help_text="From the portal's page for exporting its calendar. Empty, nothing is read.",
    )
    listing = LineField(
        label="The listing's name in the portal's export",
        max_length=60,
        required=False,
        help_text="For importing that file. Empty, it is worked out from the blocks where it can be.",
    )
    only_reserved = forms.BooleanField(
        label="Days that you have closed on Airbnb stay on sale here", required=False
    )

    def __init__(self, data: Any, *, feed: Feed, catalogue: Catalogue) -> None:
        place = f"{feed.room_type_id}-{feed.room_id or ''}" if feed.pk else ""
        super().__init__(data, initial=vars(feed) | {"place": place})
        rooms = [(f"{room.room_type_id}-{pk}", f"Room {room}") for pk, room in catalogue.rooms.items()]
        types = [(f"{kind.pk}-", str(kind)) for kind in catalogue.sellable_types]
        field: Any = self.fields["place"]
        field.choices = [("Any room of a type", types), ("One room", rooms)]

    def clean_url(self) -> str:
        url = re.sub("^webcal://", "https://", self.cleaned_data["url"], flags=re.IGNORECASE)
        try:
            return url and parse_web_address(url).url
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def fill(self, feed: Feed) -> Feed:
        values = dict(self.cleaned_data)
        del values["key"]
        type_id, _, room_id = values.pop("place").partition("-")
        vars(feed).update(values)
        feed.room_type_id = int(type_id)
        feed.room_id = int(room_id) if room_id else None
        return feed


class BlockForm(forms.Form):
    arrival = DayField()
    departure = DayField()


class BookBlockForm(BlockForm):
    name = LineField(label="Guest", max_length=200)
    adults = forms.IntegerField(min_value=1, max_value=MAX_PARTY)
    nightly_price = AmountField(label="Price a night", min_value=0, required=False)


class AssignBlockForm(BlockForm):
    reference = forms.CharField(label="Or reservation", max_length=100)
