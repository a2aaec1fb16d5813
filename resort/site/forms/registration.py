"""The registration details of one room, as a guest types them on a phone."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from online.asked_details import TOLD_APART, Asked
from online.detail_labels import CHOICES, COUNTRIES, DATES, LABELS
from online.typed_details import Place
from reservations.occupants.person import COUNTRY_OF_TOWN, Detail
from resort.site.forms.fields import line, phone
from resort_core.idempotency import KeyField
from resort_core.text import one_line

ADDRESS = (Detail.COUNTRY, Detail.STREET, Detail.POSTCODE, Detail.TOWN)
_MAX_LENGTHS = {Detail.STREET: 500, Detail.POSTCODE: 12}
_AUTOCOMPLETE = {
    Detail.GIVEN_NAMES: "given-name",
    Detail.SURNAME: "family-name",
    Detail.BORN_ON: "bday",
    Detail.COUNTRY: "country",
    Detail.STREET: "address-line1",
    Detail.POSTCODE: "postal-code",
    Detail.TOWN: "address-level2",
}
# A shorter number would be given away by its end.
_SHORTEST_HINTED = 6


class ArrivalForm(forms.Form):
    phone = phone(_("Phone (optional)"))
    arrives_at = forms.TimeField(
        label=_("Time of arrival (optional)"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    key = KeyField()


class PersonForm(forms.Form):
    """No field is required, so that it can be saved half done."""

    def __init__(
        self,
        sent: Mapping[str, Any],
        *,
        place: Place,
        asked: Asked,
        needed: Sequence[Detail],
        countries: list[tuple[str, str]],
        first: "PersonForm | None",
        suggested: Mapping[str, Any],
    ) -> None:
        # The desk may have added this person since the page was shown.
        was_shown = any(name.startswith(f"{place.key}-") for name in sent)
        initial = {**suggested, **place.typed_values(), Detail.DOCUMENT_NUMBER: ""}
        super().__init__(sent if was_shown else None, prefix=place.key, initial=initial)
        self.place = place
        self._first = first
        for detail, condition in asked.items():
            field = self._field(detail, countries)
            self.fields[detail] = field
            if condition:
                field.widget.attrs["data-asked-by"] = self.add_prefix(condition.detail)
                for code in TOLD_APART:
                    is_asked = "true" if code in condition.countries else "false"
                    field.widget.attrs[f"data-asked-{code.lower()}"] = is_asked
            if place.person.id and detail in needed:
                field.help_text = _("Still needed")
                field.widget.attrs["class"] = "needed"
        if Detail.STREET in asked and Detail.TOWN not in asked:
            self.fields[Detail.STREET].label = _("Home address")
        self._add_boxes()

    def _field(self, detail: Detail, countries: list[tuple[str, str]]) -> forms.Field:
        label = LABELS[detail]
        field: forms.Field
        if detail in COUNTRIES:
            field = forms.ChoiceField(label=label, choices=countries)
        elif detail in CHOICES:
            field = forms.ChoiceField(label=label, choices=[("", ""), *CHOICES[detail].items()])
        elif detail in DATES:
            widget = forms.DateInput({"type": "date", "min": "1900-01-01"}, "%Y-%m-%d")
            field = forms.DateField(label=label, widget=widget)
        elif detail == Detail.DOCUMENT_NUMBER:
            field = forms.CharField(label=label, max_length=30, help_text=self._hint_at_number())
            field.widget.attrs |= {"autocapitalize": "characters", "spellcheck": "false"}
        else:
            field = line(label, "off", _MAX_LENGTHS.get(detail, 100))
        field.required = False
        # A phone knows its owner, and would fill in the same person for everybody.
        field.widget.attrs["autocomplete"] = "off" if self._first else _AUTOCOMPLETE.get(detail, "off")
        return field

    def _hint_at_number(self) -> str:
        number = self.place.person.document.number
        if not number:
            return ""
        ending = number[-2:] if len(number) >= _SHORTEST_HINTED else ""
        return _("Saved as %(number)s. Leave this empty to keep it.") % {"number": f"••••{ending}"}

    def _add_boxes(self) -> None:
        place = self.place
        first = self._first
        if first and Detail.COUNTRY in self.fields and Detail.COUNTRY in first.fields:
            own = [detail for detail in ADDRESS if detail in place.typed]
            is_same = all(self.initial[detail] == first.initial.get(detail) for detail in own)
            label = _("Lives at the first guest’s address")
            self.fields["same_address"] = forms.BooleanField(label=label, required=False, initial=is_same)
        if place.person.id and not place.held:
            self.fields["is_gone"] = forms.BooleanField(label=_("Remove this guest"), required=False)

    def suggest_towns(self, address: str) -> None:
        if Detail.DOCUMENT_ISSUED_IN in self.fields:
            self.fields[Detail.DOCUMENT_ISSUED_IN].label = _("Town of issue")
        for town, country in COUNTRY_OF_TOWN.items():
            if town in self.fields:
                # Somebody may have been born in a town that has since been merged.
                search = address if town == Detail.BIRTH_PLACE else f"{address}?current"
                attributes = {"data-town-search": search, "data-town-country": self.add_prefix(country)}
                self.fields[town].widget.attrs |= attributes

    @property
    def personal_fields(self) -> list[forms.BoundField]:
        details = [detail for detail in LABELS if detail not in ADDRESS and not detail.is_of_document]
        return self._fields_for(details)

    @property
    def address_fields(self) -> list[forms.BoundField]:
        return self._fields_for(ADDRESS)

    @property
    def document_fields(self) -> list[forms.BoundField]:
        return self._fields_for([detail for detail in LABELS if detail.is_of_document])

    def _fields_for(self, details: Sequence[Detail]) -> list[forms.BoundField]:
        return [self[detail] for detail in details if detail in self.fields]

    def answer(self) -> dict[str, Any] | None:
        """None if the person is to be removed."""
        if not self.is_bound:
            return {}
        data = self.cleaned_data
        if data.get("is_gone"):
            return None
        values: dict[str, Any] = {detail: data[detail] for detail in LABELS if detail in data}
        if number := one_line(values.pop(Detail.DOCUMENT_NUMBER, "")):
            values[Detail.DOCUMENT_NUMBER] = number
        is_somebody = any(value for detail, value in values.items() if detail not in ADDRESS)
        if not (is_somebody or self.place.person.id):
            # An address alone is only what the page had suggested.
            return {} if not set(self.changed_data) & set(ADDRESS) else values
        if data.get("same_address") and self._first:
            theirs = self._first.answer() or {}
            values |= {detail: theirs[detail] for detail in ADDRESS if detail in theirs}
        return values
