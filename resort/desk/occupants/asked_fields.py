"""The fields that the desk's form has for a person, at this property and on this stay."""

from collections.abc import Sequence
from datetime import date

from django import forms
from django.urls import reverse

from compliance.police.codes import PoliceCodes
from reservations.city_tax_exemptions import exemption_choices
from reservations.models import IdentityDocument, Occupant, Stay
from reservations.occupants.person import COUNTRY_OF_TOWN, Detail
from reservations.occupants.required_details import asked_details
from resort.desk.occupants.fields import CitizenshipField, CountryField, DocumentNumberField, PastDateField
from resort_core.business_date import calendar_date
from resort_core.dates import nights_between
from resort_core.duties import Duty
from resort_core.forms.fields import LineField, optional
from resort_core.models import Property


def asked_fields(hotel: Property, stay: Stay) -> dict[str, forms.Field]:
    asked = asked_details(hotel)
    fields = {name: field for name, field in _all_fields(hotel, stay).items() if name in asked}
    if choices := _exemptions(hotel, stay):
        fields["exemption_id"] = forms.TypedChoiceField(
            label="Exempt from city tax", choices=[("", "No"), *choices.items()], coerce=int, empty_value=None
        )
    for name, field in fields.items():
        field.required = False
        field.widget.attrs["data-detail"] = name
    if hotel.has(Duty.POLICE_FILE):
        for town, country in COUNTRY_OF_TOWN.items():
            # Somebody may be born in a town that no longer exists.
            address = reverse("police_towns") + ("" if town == Detail.BIRTH_PLACE else "?current")
            fields[town].widget.attrs |= {"data-towns": address, "data-towns-if": country}
    return fields


def _exemptions(hotel: Property, stay: Stay) -> dict[int, str]:
    """With any retired reason that somebody in the room still has."""
    choices: dict[int, str] = {}
    for had in {None, *(occupant.exemption_id for occupant in stay.occupants.all())}:
        choices.update(exemption_choices(hotel, stay, had=had))
    return choices


def _all_fields(hotel: Property, stay: Stay) -> dict[str, forms.Field]:
    today = calendar_date(hotel)
    sexes = {code: label for code, label in Occupant.Sex.choices if code != "X" or hotel.country != "IT"}
    nights = nights_between(stay.arrival, stay.departure)
    return {
        Detail.SURNAME: LineField(label="Surname", max_length=100),
        Detail.GIVEN_NAMES: LineField(label="Given names", max_length=100),
        Detail.BORN_ON: PastDateField(label="Born on", today=today),
        Detail.SEX: forms.ChoiceField(label="Sex", choices=optional(sexes)),
        Detail.CITIZENSHIP: CitizenshipField(label="Citizenship"),
        Detail.BIRTH_COUNTRY: CountryField(label="Born in"),
        Detail.BIRTH_PLACE: LineField(label="Town of birth", max_length=100),
        Detail.COUNTRY: CountryField(label="Lives in"),
        Detail.POSTCODE: LineField(label="Postcode", max_length=12),
        Detail.TOWN: LineField(label="Town", max_length=100),
        Detail.STREET: LineField(label="Street and number", max_length=500),
        Detail.DOCUMENT_KIND: forms.ChoiceField(
            label="Document", choices=optional(dict(IdentityDocument.Kind.choices))
        ),
        Detail.DOCUMENT_POLICE_KIND: _police_kind_field(hotel),
        Detail.DOCUMENT_NUMBER: DocumentNumberField(label="Document number", max_length=30),
        Detail.DOCUMENT_ISSUING_COUNTRY: CountryField(label="Country of issue"),
        Detail.DOCUMENT_ISSUED_IN: LineField(
            label="Town of issue" if hotel.country == "IT" else "Issuing authority", max_length=100
        ),
        Detail.DOCUMENT_ISSUED_ON: PastDateField(label="Issued on", today=today),
        Detail.OWN_ARRIVAL: _day_field("Arrives", [*nights[1:], stay.departure]),
        Detail.OWN_DEPARTURE: _day_field("Leaves", nights),
    }


def _day_field(label: str, days: Sequence[date]) -> forms.Field:
    choices = optional({day.isoformat(): f"{day:%a %-d %b}" for day in days}, "With the room")
    return forms.TypedChoiceField(label=label, choices=choices, coerce=date.fromisoformat, empty_value=None)


def _police_kind_field(hotel: Property) -> forms.Field:
    """A code can be typed as long as the police's table is not loaded."""
    documents = PoliceCodes().documents if hotel.has(Duty.POLICE_FILE) else {}
    field = LineField(label="Police’s kind", max_length=5)
    if documents:
        field.widget = forms.Select(choices=optional({code: row.label for code, row in documents.items()}))
    return field
