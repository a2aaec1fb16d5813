"""The guest's part of a new reservation."""

from django import forms

from reservations.forms.reservation import DetailsForm
from reservations.guest_contact import DETAILS, ContactChoice
from resort_core.countries import country_names, language_names
from resort_core.forms.fields import MomentField, optional
from resort_core.idempotency import KeyField


class BookingForm(DetailsForm):
    key = KeyField()
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    phone = forms.CharField(max_length=50, required=False)
    country = forms.ChoiceField(choices=lambda: optional(country_names()), required=False)
    language = forms.ChoiceField(choices=lambda: optional(language_names()), required=False)
    contact_choice = forms.ChoiceField(
        label="Which are right?", choices=ContactChoice.choices, required=False, widget=forms.RadioSelect
    )
    option_until = MomentField(label="Only an option, until", required=False)
    accept_dirty = forms.BooleanField(label="Check in although the room is not clean", required=False)

    def contact(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in DETAILS}
