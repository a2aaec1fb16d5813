"""The seller's details, and how invoices are numbered."""

import re
from typing import Any

from django import forms
from stdnum import bic, iban

from billing.invoices.numbers import LastNumber, next_number, why_not_carry_on
from billing.models import BillingSettings
from reservations.invoice_details import has_e_invoices
from reservations.invoice_details.form_fields import StoredPartyFields
from reservations.invoice_details.postal_address import PARTS
from reservations.invoice_details.tax_numbers import compact
from resort_core.duties import Duty
from resort_core.forms.fields import AmountField, CountField, LineField, field_for, show_refusal
from resort_core.models import Property

MAX_NUMBER = 9_999_999
# Each field for a last number, and the field for its series.
_SERIES_OF = {"last_invoice": "invoice_series", "last_credit_note": "credit_series"}
_LIKE_AN_IBAN = re.compile("[A-Z]{2}[0-9]{2}[A-Z]?[0-9]{10}")
_REGISTER = ["rea", "share_capital", "shareholders", "is_in_liquidation"]
# Each field that is shown only with one of these duties.
_DUTIES_OF: dict[str, tuple[Duty, ...]] = {
    **dict.fromkeys(["tax_regime", *_REGISTER], (Duty.FATTURAPA,)),
    **dict.fromkeys(["iban", "bic"], (Duty.BANK, Duty.FATTURAPA, Duty.FACTUR_X)),
    "advances_are_taxed": (Duty.ADVANCES,),
}


class SettingsForm(StoredPartyFields, forms.ModelForm[BillingSettings]):
    last_invoice = CountField(
        label="The old system's last invoice number", min_value=0, max_value=MAX_NUMBER, required=False
    )
    last_credit_note = CountField(
        label="The old system's last credit note number", min_value=0, max_value=MAX_NUMBER, required=False
    )
    # Longer than their columns, for the spaces.
    iban = LineField(label="IBAN", max_length=50, required=False)
    bic = LineField(label="BIC", max_length=20, required=False)
    share_capital = AmountField(
        is_large=True, min_value=0, required=False, help_text="Paid up. Only of an S.r.l. or an S.p.A."
    )

    groups = {
        "Seller": ["legal_name", "vat_number", "tax_code", "tax_regime", *PARTS, "email", "phone"],
        "Company register": _REGISTER,
        "Bank account": ["iban", "bic", "bank_details"],
        "Numbers": ["invoice_series", "credit_series", *_SERIES_OF],
        "Wording and tax": ["footer", "language", "fees_are_taxed", "advances_are_taxed"],
    }

    class Meta:
        model = BillingSettings
        formfield_callback = field_for
        fields = [
            "legal_name",
            "tax_number",
            "address",
            "email",
            "phone",
            "tax_regime",
            *_REGISTER,
            "iban",
            "bic",
            "bank_details",
            "footer",
            "invoice_series",
            "credit_series",
            "last_invoice",
            "last_credit_note",
            "language",
            "fees_are_taxed",
            "advances_are_taxed",
        ]

    def __init__(self, data: Any, *, hotel: Property) -> None:
        super().__init__(data, instance=BillingSettings.current())
        self.country = hotel.country
        self.year = hotel.business_date.year
        for name, duties in _DUTIES_OF.items():
            if not hotel.has(*duties):
                del self.fields[name]
        if self.instance._state.adding:
            self.initial["advances_are_taxed"] = hotel.country in ("AT", "DE")
        if has_e_invoices(hotel):
            self._ask_for_seller(hotel)
        for name, series in _SERIES_OF.items():
            coming = next_number(getattr(self.instance, series), self.year)
            self.fields[name].help_text = f"In {self.year}. The next here is {coming}."

    def _ask_for_seller(self, hotel: Property) -> None:
        self.ask_for_columns(["tax_code"], hotel, hotel.country)
        for name in ("street", "postcode", "town"):
            self.fields[name].required = True
        if hotel.country != "IT":
            del self.fields["province"]

    def clean_iban(self) -> str:
        number = compact(self.cleaned_data["iban"]).removeprefix("IBAN")
        if number and not iban.is_valid(number):
            raise forms.ValidationError("This is no valid IBAN. Look for a mistyped or missing digit.")
        return number

    def clean_bic(self) -> str:
        code = compact(self.cleaned_data["bic"])
        if code and not bic.is_valid(code):
            raise forms.ValidationError("This is no valid BIC. It has 8 or 11 letters and digits.")
        return code

    def clean_rea(self) -> str:
        entry = compact(self.cleaned_data["rea"]).removeprefix("REA")
        if entry and not re.fullmatch("[A-Z]{2}[0-9]{1,20}", entry):
            raise forms.ValidationError("Enter the province's two letters and the number, such as BZ-123456.")
        return entry and f"{entry[:2]}-{entry[2:]}"

    def _match_bank_details(self) -> None:
        """The printed text must not send money elsewhere than the e-invoice and the QR code do."""
        number = self.cleaned_data.get("iban")
        text = compact(self.cleaned_data.get("bank_details", ""))
        if number and number not in text and _LIKE_AN_IBAN.search(text):
            self.add_error("bank_details", "This has another IBAN than the one above. Correct one of them.")

    def clean(self) -> None:
        super().clean()
        if self.has_details:
            self.store_details(self.country)
        self._match_bank_details()
        if not self.cleaned_data.get("rea", True) and any(map(self.cleaned_data.get, _REGISTER)):
            self.add_error("rea", "An e-invoice gives the company register's details only with this number.")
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
