"""The forms of the rate calendar, its history, and the search for what is free."""

from collections.abc import Mapping
from typing import Any

from django import forms

from reservations.audit_events.rates import WEEKDAYS
from reservations.catalogue import Catalogue
from reservations.forms.fields import AgesField, IdField, set_choices
from reservations.models.rooms import MAX_PARTY
from reservations.sales.date_and_party_limits import MAX_NIGHTS
from resort_core.forms.fields import AmountField, DayField, PercentField
from resort_core.idempotency import KeyField

_SWITCHES = ("closed_to_arrival", "closed_to_departure", "stop_sell")


def _switch(label: str) -> forms.NullBooleanField:
    choices = [("", "Leave"), ("true", "On"), ("false", "Off")]
    return forms.NullBooleanField(label=label, required=False, widget=forms.Select(choices=choices))


class CalendarForm(forms.Form):
    """Whatever is left empty stays as it is."""

    key = KeyField()
    first = DayField(label="First night")
    last = DayField(label="Last night")
    plan = IdField(label="Rate plan", required=False)
    types = forms.TypedMultipleChoiceField(
        label="Room types", coerce=int, widget=forms.CheckboxSelectMultiple
    )
    weekdays = forms.TypedMultipleChoiceField(
        coerce=int,
        choices=list(enumerate(WEEKDAYS)),
        initial=list(range(7)),
        widget=forms.CheckboxSelectMultiple,
    )
    price = AmountField(min_value=0, required=False, help_text="0 removes it.")
    change_percent = PercentField(
        label="or change by %", min_value=-99, max_value=500, decimal_places=2, required=False
    )
    min_stay = forms.IntegerField(
        label="Minimum stay", min_value=0, max_value=MAX_NIGHTS, required=False, help_text="0 lifts it."
    )
    max_stay = forms.IntegerField(
        label="Maximum stay", min_value=0, max_value=MAX_NIGHTS, required=False, help_text="0 lifts it."
    )
    closed_to_arrival = _switch("No arrival")
    closed_to_departure = _switch("No departure")
    stop_sell = _switch("Stop-sell")

    def __init__(self, *args: Any, catalogue: Catalogue, **options: Any) -> None:
        super().__init__(*args, **options)
        set_choices(self, "plan", catalogue.plans.values(), ("", "All plans (restrictions only)"))
        set_choices(self, "types", catalogue.sellable_types)

    def values(self) -> dict[str, Any]:
        names = ("price", "min_stay", "max_stay", *_SWITCHES)
        return {name: self.cleaned_data[name] for name in names if self.cleaned_data[name] is not None}


class HistoryForm(forms.Form):
    night = DayField(required=False)
    plan = IdField(label="Rate plan", required=False)
    room_type = IdField(required=False)

    def __init__(self, *args: Any, plans: Mapping[int, str], room_types: Mapping[int, str]) -> None:
        super().__init__(*args)
        fields: dict[str, Any] = self.fields
        fields["plan"].choices = [("", "Any"), *plans.items()]
        fields["room_type"].choices = [("", "Any"), *room_types.items()]


class OffersForm(forms.Form):
    arrival = DayField()
    departure = DayField()
    adults = forms.IntegerField(min_value=1, max_value=MAX_PARTY)
    child_ages = AgesField()
    board = forms.ChoiceField(required=False)
    company_id = IdField(label="Company or agent", required=False)
    promotion = forms.CharField(label="Promotion code", max_length=30, required=False)

    def __init__(self, *args: Any, catalogue: Catalogue, **options: Any) -> None:
        super().__init__(*args, **options)
        boards = {code: board.name for code, board in catalogue.boards.items() if board.is_active}
        board_field: Any = self.fields["board"]
        board_field.choices = [("", "As in the plan"), *boards.items()]
        contracted = dict.fromkeys(plan.company for plan in catalogue.plans.values() if plan.company)
        set_choices(self, "company_id", contracted, ("", ""))
