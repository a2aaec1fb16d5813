"""The inputs for a party's details, which profiles, the invoice settings and the issue form share."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from django import forms

from reservations.invoice_details.postal_address import (
    MAX_LENGTH,
    PARTS,
    Address,
    checked_address,
    split_address,
)
from reservations.invoice_details.tax_numbers import CHECKS, sorted_numbers
from resort_core.duties import Duty
from resort_core.forms.fields import LineField, MessageField
from resort_core.models import Property
from resort_core.refusals import Refusal

_TAX_CODE_NAMES = {"IT": "codice fiscale", "AT": "Steuernummer", "DE": "Steuernummer"}


def _detail_fields(hotel: Property) -> dict[str, forms.Field]:
    """Those that the hotel's country uses."""

    def line(label: str, length: int, help_text: str = "") -> LineField:
        return LineField(label=label, max_length=length, required=False, help_text=help_text)

    is_italian = hotel.has(Duty.FATTURAPA)
    fields: dict[str, forms.Field] = {
        "street": MessageField(label="Street and number", rows=2, max_length=MAX_LENGTH, required=False),
        "postcode": line("Postcode", 12),
        "town": line("Town", 100),
        "province": line("Province", 2, "Two letters, such as BZ."),
        "vat_number": line("VAT number", 50),
        "tax_code": line(f"Tax code ({_TAX_CODE_NAMES[hotel.country]})", 50),
        "reference": line(
            "Buyer reference",
            50,
            "Such as their order number." if is_italian else "An order number or Leitweg-ID.",
        ),
    }
    if is_italian:
        fields["recipient_code"] = line("Recipient code (codice destinatario)", 15)
        fields["pec"] = forms.EmailField(label="Certified e-mail (PEC)", max_length=254, required=False)
    return fields


def _with_plain_lines(value: Any) -> Any:
    """A browser sends its own line ends, also for a text that nobody touched."""
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


class PartyFields(forms.BaseForm):
    """Mixed into a form. Until `ask_for` is called, the form is as it would be without it."""

    initial: dict[str, Any]
    has_details = False
    # Each heading with the names of its fields.
    groups: Mapping[str, Iterable[str]] = {}

    @property
    def template_name(self) -> str:
        return "reservations/party_fields.html" if self.has_details else super().template_name

    def ask_for(self, names: Iterable[str], hotel: Property) -> None:
        available = _detail_fields(hotel)
        self.fields |= {name: available[name] for name in names if name in available}
        self.has_details = True
        # Such a code is shown whatever the country, so that it can be removed.
        if not self.initial.get("tax_code"):
            self.show_only(hotel.country, "tax_code")
        self.show_only("IT", "province", "recipient_code", "pec")

    def show_only(self, condition: str, *names: str) -> None:
        """For a country or a kind of recipient. static/reservations/party-fields.css hides the others."""
        for name in self.fields.keys() & names:
            attributes = self.fields[name].widget.attrs
            attributes["data-only"] = f"{attributes.get('data-only', '')} {condition}".strip()

    def conditions(self, name: str) -> set[str]:
        return set(self.fields[name].widget.attrs.get("data-only", "").split())

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        """A field of no group comes last."""
        left = {field.name: field for field in self.visible_fields()}
        for heading, names in self.groups.items():
            if fields := [left.pop(name) for name in names if name in left]:
                yield heading, fields
        yield "", list(left.values())

    def is_edited(self, *names: str) -> bool:
        for name in self.fields.keys() & names:
            field = self[name]
            if field.field.has_changed(_with_plain_lines(field.initial), _with_plain_lines(field.data)):
                return True
        return False

    def check_numbers(self, country: str) -> None:
        """Only those that were edited: what was stored unchecked must not stand in the way."""
        for name, check in CHECKS.items():
            if self.cleaned_data.get(name) and self.is_edited(name):
                try:
                    self.cleaned_data[name] = check(self.cleaned_data[name], country)
                except Refusal as refusal:
                    self.add_error(name, str(refusal))

    def address_text(self, stored: str, country: str) -> str:
        """The `stored` one to the letter, unless a part of it was edited."""
        if not self.is_edited(*PARTS) or self.errors.keys() & PARTS:
            return stored
        parts = {name: self.cleaned_data.get(name, "") for name in PARTS}
        if country not in ("IT", ""):
            parts["province"] = ""
        try:
            return checked_address(Address(**parts, country=country)).text
        except Refusal as refusal:
            self.add_error(refusal.field, str(refusal))
            return stored


class StoredPartyFields(PartyFields):
    """Mixed into the form of a model that has an `address`, and perhaps a `tax_number`."""

    instance: Any
    _columns: tuple[str, ...] = ()
    _is_country_in_text = False

    def ask_for_columns(self, columns: list[str], hotel: Property, country: str) -> None:
        """The address and the tax number give way to their parts. `columns` are those to ask for besides."""
        stored = self.instance
        address = split_address(stored.address, country)
        names = [*PARTS, *columns]
        self.initial |= address.parts | {name: getattr(stored, name) for name in columns}
        self.initial["country"] = address.country
        self._is_country_in_text = address.country != country
        del self.fields["address"]
        if self.fields.pop("tax_number", None):
            numbers = sorted_numbers(stored.tax_number, stored.tax_code, address.country)
            self.initial["vat_number"] = numbers["vat_number"] or numbers["tax_number"]
            self.initial["tax_code"] = numbers["tax_code"]
            names.append("vat_number")
        self.ask_for(names, hotel)
        self._columns = tuple(name for name in columns if name in self.fields)

    def store_details(self, country: str) -> None:
        """On the instance. Call it from `clean`."""
        self.check_numbers(country)
        self.instance.address = self.address_text(self.instance.address, country)
        data = self.cleaned_data
        for name in self._columns:
            if name in data and name in self.changed_data:
                setattr(self.instance, name, data[name])
        if "vat_number" in data and "tax_number" in self.changed_data:
            self.instance.tax_number = data["vat_number"]

    @cached_property
    def changed_data(self) -> list[str]:
        """By the model's names."""
        changed = [name for name in self.fields if self.is_edited(name)]
        if not self.has_details:
            return changed
        if self.is_edited(*PARTS):
            changed.append("address")
            if self._is_country_in_text:
                changed.append("country")
        # One stored number may be shown in either field, so the two are written together.
        if "vat_number" in self.fields and self.is_edited("vat_number", "tax_code"):
            changed += ["tax_number", "tax_code"]
        return [name for name in dict.fromkeys(changed) if name not in (*PARTS, "vat_number")]
