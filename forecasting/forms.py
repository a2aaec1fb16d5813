"""What a revenue manager enters: a change of rates, an override, and the budget."""

from datetime import date
from decimal import Decimal
from typing import Any

from django import forms

from forecasting.models import Budget
from reservations.catalogue import Catalogue
from reservations.forms.fields import IdField, set_choices
from reservations.sales.date_and_party_limits import MAX_NIGHTS
from resort_core.forms.fields import AmountField, CountField, DayField, LineField, PercentField
from resort_core.idempotency import KeyField


class RateChangeForm(forms.Form):
    """Whatever is left empty stays as it is."""

    key = KeyField()
    first = DayField(label="First night")
    last = DayField(label="Last night")
    room_type = IdField(required=False)
    change_percent = PercentField(
        label="Change rates by %", min_value=-99, max_value=500, decimal_places=2, required=False
    )
    min_stay = forms.IntegerField(label="Minimum stay", min_value=0, max_value=MAX_NIGHTS, required=False)
    stop_sell = forms.NullBooleanField(
        label="Sales",
        required=False,
        widget=forms.Select(choices=[("", "Leave"), ("true", "Stop"), ("false", "Open again")]),
    )

    def __init__(self, *args: Any, catalogue: Catalogue, **options: Any) -> None:
        super().__init__(*args, **options)
        set_choices(self, "room_type", catalogue.sellable_types, ("", "All types"))


class OverrideForm(forms.Form):
    rooms = forms.IntegerField(label="Rooms you expect", min_value=0)
    note = LineField(label="Why", max_length=300)


class BudgetForm(forms.Form):
    def __init__(self, data: Any, *, year: int) -> None:
        super().__init__(data)
        stored = {budget.month.month: budget for budget in Budget.objects.filter(month__year=year)}
        for number in range(1, 13):
            budget = stored.get(number, Budget())
            month = f"{date(year, number, 1):%B}"
            fields = {
                "rooms": CountField(min_value=0, required=False, initial=budget.rooms),
                "revenue": AmountField(min_value=0, required=False, initial=budget.revenue, is_large=True),
            }
            for name, field in fields.items():
                field.widget.attrs["aria-label"] = f"{name.title()}, {month}"
                self.fields[f"{name}_{number}"] = field

    def months(self) -> dict[int, tuple[int | None, Decimal | None]]:
        given = self.cleaned_data
        return {number: (given[f"rooms_{number}"], given[f"revenue_{number}"]) for number in range(1, 13)}
