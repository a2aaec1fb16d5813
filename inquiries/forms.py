import uuid
from typing import Any

from django import forms

from inquiries.layout import MAX_MESSAGE
from reservations.ages import parse_ages
from resort.core.countries import country_names, language_names
from resort.core.forms import DayField, optional
from resort.core.models import Property

_SOURCES = ("phone", "e-mail", "website", "portal", "in person")


class InquiryForm(forms.Form):
    form_key = forms.UUIDField(initial=uuid.uuid4, required=False, widget=forms.HiddenInput)
    guest = forms.CharField(label="Name", max_length=200, widget=forms.TextInput({"autofocus": True}))
    source = forms.ChoiceField(
        label="Came by", choices=[(source, source.capitalize()) for source in _SOURCES]
    )
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    phone = forms.CharField(max_length=50, required=False)
    arrival = DayField(required=False)
    departure = DayField(required=False)
    adults = forms.IntegerField(min_value=1, max_value=999, initial=2, required=False)
    children_ages = forms.CharField(
        label="Children's ages",
        max_length=150,
        required=False,
        widget=forms.TextInput({"placeholder": "4, 11"}),
    )
    country = forms.ChoiceField(choices=lambda: optional(country_names()), required=False)
    language = forms.ChoiceField(choices=lambda: optional(language_names()), required=False)
    message = forms.CharField(max_length=MAX_MESSAGE, required=False, widget=forms.Textarea({"rows": 3}))

    def clean_children_ages(self) -> list[int]:
        try:
            return parse_ages(self.cleaned_data["children_ages"])
        except ValueError as error:
            raise forms.ValidationError(f"This {error}.") from None

    def clean(self) -> dict[str, Any]:
        arrival, departure = self.cleaned_data.get("arrival"), self.cleaned_data.get("departure")
        if arrival and arrival < Property.current().business_date:
            self.add_error("arrival", "The arrival is in the past.")
        if arrival and departure and departure < arrival:
            self.add_error("departure", "The departure is before the arrival.")
        return self.cleaned_data
