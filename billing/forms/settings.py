"""The seller's details, and how invoices are numbered."""

from typing import Any

from django import forms

from billing.invoices.numbers import LastNumber, next_number, why_not_carry_on
from billing.models import BillingSettings
from resort_core.forms.fields import CountField, field_for, show_refusal

MAX_NUMBER = 9_999_999
# Each field for a last number, and the field for its series.
_SERIES_OF = {"last_invoice": "invoice_series", "last_credit_note": "credit_series"}


class SettingsForm(forms.ModelForm[BillingSettings]):
    last_invoice = CountField(
        label="The old system's last invoice number", min_value=0, max_value=MAX_NUMBER, required=False
    )
    last_credit_note = CountField(
        label="The old system's last credit note number", min_value=0, max_value=MAX_NUMBER, required=False
    )

    class Meta:
        model = BillingSettings
        formfield_callback = field_for
        fields = [
            "legal_name",
            "tax_number",
            "address",
            "email",
            "phone",
            "bank_details",
            "footer",
            "invoice_series",
            "credit_series",
            "last_invoice",
            "last_credit_note",
            "language",
            "fees_are_taxed",
        ]

    def __init__(self, data: Any, *, year: int) -> None:
        super().__init__(data, instance=BillingSettings.current())
        self.year = year
        for name, series in _SERIES_OF.items():
            coming = next_number(getattr(self.instance, series), year)
            self.fields[name].help_text = f"In {year}. The next here is {coming}."

    def clean(self) -> None:
        super().clean()
        for refusal in why_not_carry_on(self.last_numbers(), self.year):
            show_refusal(self, refusal)

    def last_numbers(self) -> list[LastNumber]:
        """Those that were entered."""
        data = self.cleaned_data
        return [
            LastNumber(data[series], data[name], field=name)
            for name, series in _SERIES_OF.items()
            if data.get(name) is not None and series in data
        ]
