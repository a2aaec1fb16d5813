"""The forms that set up a new installation."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.forms import BaseForm

from reservations.forms.rooms import RoomsFormSet, listed_rooms
from resort.workflows.first_setup import SetUpAlready, set_up
from resort_core.forms.account import FirstManagerForm
from resort_core.forms.property import NewPropertyForm
from resort_core.models import Property, User


class SetupForms:
    """The three parts of set-up, for its page and its command alike."""

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        if Property.objects.exists():
            raise SetUpAlready
        self.manager = FirstManagerForm(data, prefix="manager")
        self.hotel = NewPropertyForm(data, prefix="hotel")
        self.rooms = RoomsFormSet(data, prefix="rooms")

    def is_valid(self) -> bool:
        return all([self.manager.is_valid(), self.hotel.is_valid(), self.rooms.is_valid()])

    def error_lines(self) -> Iterator[str]:
        forms: list[BaseForm] = [self.manager, self.hotel, *self.rooms]
        for form in forms:
            for field in form:
                yield from (f"{field.label}: {error}" for error in field.errors)

    def save(self) -> User:
        return set_up(self.hotel.instance, listed_rooms(self.rooms), **self.manager.cleaned_data)
