"""The recipient of an e-invoice: a business or a private person, at home or abroad."""

from typing import Any

from django import forms

from billing.invoices.party import InvoiceParty
from billing.invoices.recipient import MAX_NAME, Buyer
from reservations.invoice_details.form_fields import PartyFields
from reservations.invoice_details.postal_address import PARTS, split_address
from resort_core.countries import country_names
from resort_core.duties import Duty
from resort_core.forms.fields import LineField, optional
from resort_core.models import Property

_KINDS = [("private", "A private person"), ("business", "A business or a public body")]
_CODES = ["tax_code", "recipient_code", "pec", "reference"]


class RecipientFields(PartyFields):
    """Mixed into a form, which calls `ask_about`, and `buyer` once it is valid."""

    groups = {
        "": ["kind", "name", "given_names", "surname", *PARTS, "country", "vat_number", *_CODES, "email"]
    }
    only_of_business = ["name", "vat_number", "recipient_code", "reference", "email"]

    def ask_about(self, buyer: Buyer, hotel: Property) -> None:
        address = split_address(buyer.address, buyer.country)
        self._shown = buyer._replace(country=address.country).with_sorted_numbers()
        self.initial |= self._shown._asdict() | address.parts
        self.initial["kind"] = "private" if buyer.surname else "business"
        self.initial["vat_number"] = self._shown.vat_number or self._shown.tax_number
        for name in ("address", "tax_number"):
            self.fields.pop(name, None)
        self.fields |= {
            "kind": forms.ChoiceField(label="The recipient is", choices=_KINDS, widget=forms.RadioSelect),
            "name": LineField(max_length=MAX_NAME, required=False),
            "given_names": LineField(max_length=MAX_NAME, required=False),
            "surname": LineField(max_length=MAX_NAME, required=False),
            "country": forms.ChoiceField(choices=lambda: optional(country_names()), required=False),
        }
        self.ask_for([*PARTS, "vat_number", *_CODES], hotel)
        if hotel.has(Duty.FACTUR_X):
            self.fields["email"] = forms.EmailField(
                label="E-mail", max_length=254, required=False, help_text="XRechnung needs it."
            )
            self.show_only("business", "tax_code")
        self.show_only("private", "given_names", "surname")
        self.show_only("business", *self.only_of_business)

    def clean(self) -> None:
        super().clean()
        if not self.has_details or self.errors.keys() & {"kind", "country"}:
            return
        data = self.cleaned_data
        self._drop_what_is_hidden(data["kind"], data["country"])
        self.check_numbers(data["country"])
        data["address"] = self.address_text(self._shown.address, data["country"])
        name = "surname" if data["kind"] == "private" else "name"
        if name in data and not data[name]:
            self.add_error(name, "An invoice needs it.")
        elif len(f"{data.get('given_names', '')} {data.get(name, '')}".strip()) > MAX_NAME:
            self.add_error(name, f"The whole name has at most {MAX_NAME} characters.")

    def _drop_what_is_hidden(self, kind: str, country: str) -> None:
        """Until a country is chosen, the fields of any are shown."""
        met = {kind, country} if country else {kind, *country_names()}
        for name in self.fields:
            if not self.conditions(name) <= met:
                self.errors.pop(name, None)
                self.cleaned_data[name] = ""

    def buyer(self) -> Buyer:
        data = self.cleaned_data
        asked = {
            name: data[name] for name in ("name", "address", "country", "email", *_CODES) if name in data
        }
        buyer = Buyer(**asked, language=self._shown.language)
        if data["kind"] == "private":
            return buyer.named(data["given_names"], data["surname"])
        # A stored number that passes no check is printed as it always was.
        if data["vat_number"] == self._shown.tax_number:
            return buyer._replace(tax_number=data["vat_number"]).with_sorted_numbers()
        return buyer._replace(vat_number=data["vat_number"])


class PartyForm(RecipientFields, forms.Form):
    """For a recipient's details on their own. A page draws it as `{{ form }}` within `.fields.two`."""

    # XRechnung needs a reference and an e-mail address of a private person too.
    only_of_business = ["name", "vat_number", "recipient_code"]

    def __init__(self, data: Any, *, party: InvoiceParty, hotel: Property, **options: Any) -> None:
        super().__init__(data, **options)
        self.ask_about(Buyer.of_party(party), hotel)

    def party(self) -> InvoiceParty:
        return self.buyer().party()
