"""The list of room types with their room numbers."""

from typing import Any

from django import forms
from django.forms.formsets import BaseFormSet

from reservations.inventory.rooms import TypeAndRooms, parse_numbers
from reservations.models import RoomType
from reservations.models.rooms import MAX_PARTY
from resort_core.refusals import Refusal

_EXAMPLES = {"name": "Double", "code": "DBL", "sleeps": "2", "numbers": "101-120, 201-220, 305"}


class TypeAndRoomsForm(forms.Form):
    id = forms.ModelChoiceField(RoomType.objects.all(), required=False, widget=forms.HiddenInput)
    name = forms.CharField(label="Room type", max_length=60)
    code = forms.CharField(max_length=60, required=False)
    sleeps = forms.IntegerField(min_value=1, max_value=MAX_PARTY, error_messages={"required": "How many?"})
    numbers = forms.CharField(label="Room numbers", max_length=50_000, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        is_first = str(self.prefix).endswith("-0")
        for name, example in _EXAMPLES.items():
            field = self.fields[name]
            field.widget.attrs |= {"aria-label": self[name].label, "placeholder": example if is_first else ""}

    def clean_numbers(self) -> list[str]:
        try:
            return parse_numbers(self.cleaned_data["numbers"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


RoomsFormSet = forms.formset_factory(TypeAndRoomsForm, extra=3, max_num=220, absolute_max=220)


def listed_rooms(formset: BaseFormSet[TypeAndRoomsForm]) -> list[TypeAndRooms]:
    rows = [form.cleaned_data for form in formset if form.cleaned_data]
    return [
        TypeAndRooms(
            code=row["code"] or row["name"],
            name=row["name"],
            numbers=row["numbers"],
            id=row["id"].pk if row["id"] else None,
            sleeps=row["sleeps"],
        )
        for row in rows
    ]
