"""What is asked about a group: its party and price, and for a request also its dates and rooms."""

import math
from typing import Any

from django import forms

from reservations.catalogue import catalogue_of
from reservations.forms.fields import IdField, set_choices
from resort_core.forms.fields import AmountField, DayField, optional
from resort_core.models import Property

MOST_NIGHTS = 60
MOST_ROOMS = 500
MOST_PERSONS = 2000


class GroupPriceForm(forms.Form):
    persons = forms.IntegerField(min_value=1, max_value=MOST_PERSONS)
    board = forms.ChoiceField(required=False)
    price = AmountField(label="Price offered, a night", min_value=0, required=False)
    per = forms.ChoiceField(
        label="That price is", choices={"person": "Per person", "room": "Per room"}, required=False
    )

    def __init__(self, *args: Any, hotel: Property, **options: Any) -> None:
        super().__init__(*args, **options)
        catalogue = catalogue_of(hotel)
        plan = catalogue.default_plan
        boards = {code: board.name for code, board in catalogue.boards.items()}
        included = plan.included_board.name if plan and plan.included_board else "No meals"
        field: Any = self.fields["board"]
        field.choices = optional(boards, f"As in your prices: {included.lower()}")


class GroupRequestForm(GroupPriceForm):
    arrival = DayField()
    departure = DayField()
    rooms = forms.IntegerField(
        min_value=1,
        max_value=MOST_ROOMS,
        required=False,
        widget=forms.NumberInput({"placeholder": "Two to a room"}),
    )
    room_type = IdField(required=False)
    field_order = ["arrival", "departure", "persons", "rooms", "room_type"]

    def __init__(self, *args: Any, hotel: Property, **options: Any) -> None:
        super().__init__(*args, hotel=hotel, **options)
        set_choices(self, "room_type", catalogue_of(hotel).sellable_types, ("", "Any type"))

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        if not 1 <= (given["departure"] - given["arrival"]).days <= MOST_NIGHTS:
            self.add_error("departure", f"The departure must be 1 to {MOST_NIGHTS} days after the arrival.")
        given["rooms"] = given["rooms"] or math.ceil(given["persons"] / 2)
        if given["rooms"] > given["persons"]:
            self.add_error("rooms", "There are more rooms than persons.")
        return given
