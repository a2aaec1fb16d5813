"""The profile of a guest or a company, and a note."""

from typing import Any

from django import forms

from reservations.models import Company, Guest, Note
from resort_core.countries import country_names, language_names
from resort_core.forms.fields import field_for, optional
from resort_core.idempotency import KeyField

_SHARED = ["name", "email", "phone", "country", "language"]


class _ProfileForm(forms.ModelForm[Guest | Company]):
    email = forms.EmailField(label="E-mail", max_length=254, required=False)
    country = forms.ChoiceField(choices=lambda: optional(country_names()), required=False)
    language = forms.ChoiceField(choices=lambda: optional(language_names()), required=False)
    key = KeyField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.other_details:
            label = "Remove the other details that merged profiles had"
            self.fields["other_details"] = forms.BooleanField(label=label, required=False)

    def clean_other_details(self) -> None:
        if self.cleaned_data["other_details"]:
            self.instance.other_details = {}


class GuestForm(_ProfileForm):
    born_on = forms.DateField(
        label="Date of birth", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    consents = forms.NullBooleanField(
        label="Marketing consent",
        required=False,
        widget=forms.Select(choices=[("", "Not asked"), (True, "Given"), (False, "Refused")]),
    )

    class Meta:
        model = Guest
        fields = [*_SHARED, "born_on", "consents", "address", "notes"]
        formfield_callback = field_for


class CompanyForm(_ProfileForm):
    class Meta:
        model = Company
        fields = [
            *_SHARED,
            "kind",
            "tax_number",
            "payment_days",
            "commission",
            "commission_on_net",
            "address",
            "notes",
        ]
        formfield_callback = field_for


class NoteForm(forms.ModelForm[Note]):
    key = KeyField()

    class Meta:
        model = Note
        fields = ["text", "due_on", "reservation", "guest", "company"]
        labels = {"text": "Note", "due_on": "Follow up on"}
        help_texts = {"due_on": "Without a date it is a handover note, and shows on the dashboard at once."}
        widgets = dict.fromkeys(("reservation", "guest", "company"), forms.HiddenInput)
        formfield_callback = field_for
