from collections.abc import Iterator, Mapping
from typing import Any

from django.forms import BaseForm

from reservations.forms.rooms import RoomsFormSet, listed_rooms
from resort.core.account_forms import FirstManagerForm
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.property_forms import NewPropertyForm
from resort.workflows.setup import set_up


class SetupForms:
    """The three parts of set-up, for its page and its command alike."""

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        if Property.objects.exists():
            raise Refusal("The property is set up already.")
        self.manager = FirstManagerForm(data, prefix="manager")
        self.house = NewPropertyForm(data, prefix="house")
        self.rooms = RoomsFormSet(data, prefix="rooms")

    def is_valid(self) -> bool:
        return all([self.manager.is_valid(), self.house.is_valid(), self.rooms.is_valid()])

    def error_lines(self) -> Iterator[str]:
        forms: list[BaseForm] = [self.manager, self.house, *self.rooms]
        for form in forms:
            yield from (f"{field.label}: {error}" for field in form for error in field.errors)

    def save(self) -> User:
        return set_up(self.house.instance, listed_rooms(self.rooms), **self.manager.cleaned_data)
