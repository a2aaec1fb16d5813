"""Form fields that several of this app's forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model

from reservations.child_ages import parse_ages


class AgesField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.TextInput({"placeholder": "e.g. 4, 11", "autocomplete": "off"})
        super().__init__(label="Children's ages", max_length=150, required=False, widget=widget)

    def clean(self, value: Any) -> tuple[int, ...]:
        try:
            return tuple(parse_ages(super().clean(value), allow_unknown=True))
        except ValueError as error:
            raise forms.ValidationError(f"This {error}.") from None


class IdField(forms.TypedChoiceField):
    """Chooses among objects that are in memory already, and cleans to an id or None."""

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **options)


def set_choices(form: forms.BaseForm, name: str, items: Iterable[Model], *first: tuple[Any, str]) -> None:
    """Makes the items the field's choices, after those given as `first`."""
    field: Any = form.fields[name]
    field.choices = [*first, *((item.pk, str(item)) for item in items)]


def hidden_number() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput)


def override_field() -> forms.CharField:
    return forms.CharField(label="To override, give a reason", max_length=300, required=False)
