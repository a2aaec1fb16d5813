import uuid
from typing import Any

from django import forms

from reservations.forms.fields import hidden_number, override_field
from reservations.models import Block, BlockLine
from reservations.rooms import MAX_ROOMS
from resort.core.forms import field_for, optional
from resort.core.tables.options import DATE_ORDERS, ENCODINGS

MAX_LIST_BYTES = 5_000_000


class BlockForm(forms.ModelForm[Block]):
    key = forms.UUIDField(initial=uuid.uuid4, required=False, widget=forms.HiddenInput)
    seen = hidden_number()
    override = override_field()

    class Meta:
        model = Block
        fields = ["name", "company", "plan", "release_on", "notes"]
        formfield_callback = field_for


class LineForm(forms.ModelForm[BlockLine]):
    rooms = forms.IntegerField(min_value=0, max_value=MAX_ROOMS)

    class Meta:
        model = BlockLine
        fields = ["room_type", "arrival", "departure", "rooms", "nightly_price"]
        formfield_callback = field_for

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = self[name].label


LineFormSet = forms.formset_factory(LineForm, extra=2, max_num=40, absolute_max=40)


class RoomingListForm(forms.Form):
    file = forms.FileField(
        label="Rooming list",
        help_text="CSV, XLSX or XLS, one row for each room. Only a name is needed; dates, room type, adults, "
        "children's ages and board are read if they are there.",
        widget=forms.FileInput({"accept": ".csv,.txt,.xlsx,.xls", "data-max-bytes": MAX_LIST_BYTES}),
    )
    date_order = forms.ChoiceField(
        label="Dates", choices=optional(DATE_ORDERS, "Work it out"), required=False
    )
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    sheet = forms.CharField(label="Sheet, if there are several", max_length=100, required=False)
