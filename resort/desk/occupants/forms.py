"""A form for each person in a room."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from typing import Any

from django import forms

from reservations.models import Stay
from reservations.occupants.checks import MAX_OCCUPANTS
from reservations.occupants.person import Detail, Document, Person
from resort.desk.occupants.asked_fields import asked_fields
from resort_core.models import Property

RESIDENCE = (Detail.COUNTRY, Detail.POSTCODE, Detail.TOWN, Detail.STREET)
# What the others take from the one who leads the party, until something else is typed.
CARRIED_OVER = (Detail.SURNAME, Detail.CITIZENSHIP, *RESIDENCE)
# What begins as the person's citizenship.
LIKE_CITIZENSHIP = (Detail.BIRTH_COUNTRY, Detail.DOCUMENT_ISSUING_COUNTRY)


class PersonForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    is_removed = forms.BooleanField(label="Remove", required=False)

    def __init__(self, *args: Any, asked: dict[str, forms.Field], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields |= deepcopy(asked)

    def groups(self) -> list[list[forms.BoundField]]:
        fields = [field for field in self if field.name not in self.base_fields]
        return [list(group) for _, group in groupby(fields, lambda field: _group_of(field.name))]

    def person(self, stored: Sequence[Person]) -> Person:
        """From the fields that are valid. What the form does not ask stays as it is stored."""
        pk = self.cleaned_data.get("id")
        before = next((person for person in stored if person.id == pk), Person(id=pk))
        person = before.with_values(self.cleaned_data)
        # The country of issue is filled in before anybody has shown a document.
        if not replace(person.document, issuing_country=""):
            return replace(person, document=Document())
        return person


def _group_of(name: str) -> str:
    if name in RESIDENCE:
        return "residence"
    return "document" if name.startswith("document_") else "other"


class PeopleFormSet(forms.BaseFormSet[PersonForm]):
    def entered(self, stored: Sequence[Person], leader: int) -> dict[PersonForm, Person]:
        """The party in its order, without those who are removed and the rows that nobody filled in."""
        in_order = sorted(self.forms, key=lambda form: form.prefix != self.add_prefix(str(leader)))
        party = {}
        surnames = {""}
        for form in in_order:
            person = form.person(stored)
            is_somebody = person.id or person.surname not in surnames or _has_own_details(person)
            surnames.add(person.surname)
            if is_somebody and not form.cleaned_data.get("is_removed"):
                party[form] = person
        return party


def _has_own_details(person: Person) -> bool:
    """More than was filled in for them."""
    filled_in = {*CARRIED_OVER, *LIKE_CITIZENSHIP}
    own = [detail for detail in (*Detail, "exemption_id") if detail not in filled_in]
    return any(map(person.value, own))


_People = forms.formset_factory(
    PersonForm,
    PeopleFormSet,
    extra=0,
    max_num=MAX_OCCUPANTS,
    absolute_max=MAX_OCCUPANTS + 1,
    validate_max=True,
)


def people_forms(data: Any, *, hotel: Property, stay: Stay, people: Sequence[Person] = ()) -> PeopleFormSet:
    initial = [{"id": person.id, "exemption_id": person.exemption_id, **person.values()} for person in people]
    shared = {"asked": asked_fields(hotel, stay)}
    formset: PeopleFormSet = _People(data, initial=initial, prefix="people", form_kwargs=shared)
    return formset
