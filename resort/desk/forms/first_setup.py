from collections.abc import Iterator, Mapping
from typing import Any

from django.forms import BaseForm

from reservations.forms.rooms import RoomsFormSet, listed_rooms
from resort.workflows.first_setup import set_up
from resort_core.forms.account import FirstManagerForm
from resort_core.forms.property import NewPropertyForm
from resort_core.models import Property, User
from resort_core.refusals import Refusal


class SetupForms:
    """The three parts of set-up, for its page and its command alike."""

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        if Property.objects.exists():
            raise Refusal("The property is set up already.")
        self.manager = FirstManagerForm(data, prefix="manager")
        self.hotel = NewPropertyForm(data, prefix="hotel")
        self.rooms = RoomsFormSet(data, prefix="rooms")

    def is_valid(self) -> bool:
        return all([self.manager.is_valid(), self.hotel.is_valid(), self.rooms.is_valid()])

    def error_lines(self) -> Iterator[str]:
        forms: list[BaseForm] = [self.manager, self.hotel, *self.rooms]
        for form in forms:
            yield from (f"{field.label}: {error}" for field in form for error in field.errors)

    def save(self) -> User:
        return set_up(self.hotel.instance, listed_rooms(self.rooms), **self.manager.cleaned_data)
