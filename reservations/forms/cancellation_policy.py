"""The form of a cancellation policy, with a pair of fields for each step of its fee."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.functional import cached_property

from reservations.forms.item_base import ItemForm
from reservations.models.policies import MAX_DAYS
from reservations.pricing.cancellation_steps import MAX_STEPS
from resort_core.forms.fields import PercentField
from resort_core.models import Property
from resort_core.text import plain_number

_ROWS = [(f"step_{number}_percent", f"step_{number}_days") for number in range(1, MAX_STEPS + 1)]
_STEP_FIELDS = [name for row in _ROWS for name in row]


class CancellationPolicyForm(ItemForm):
    def prepare(self, hotel: Property) -> None:
        for number, (percent, days) in enumerate(_ROWS, start=1):
            self.fields[percent] = PercentField(
                label=f"Step {number}: then this percentage of the stay",
                min_value=0,
                max_value=100,
                decimal_places=3,
                required=False,
            )
            self.fields[days] = forms.IntegerField(
                label=f"Step {number}: until this many days before arrival",
                min_value=0,
                max_value=MAX_DAYS,
                required=False,
            )
            # The style sheet shows a step once the one before it is begun.
            for name in (percent, days):
                self.fields[name].widget.attrs.update({"data-step": number, "placeholder": " "})
        self.fields["step_1_percent"].help_text = "Empty if there is only one fee."
        self.fields["fee_percent"].label = "After that, and for a no-show: this percentage"
        for (percent, days), (until, fee) in zip(_ROWS, self.instance.steps, strict=False):
            self.initial.update({percent: Decimal(fee), days: until})
        self.order_fields(["name", "free_days", *_STEP_FIELDS])

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        self.instance.steps = []
        for percent, days in _ROWS:
            empty = [name for name in (percent, days) if values.get(name) is None]
            if not empty:
                self.instance.steps.append([values[days], plain_number(values[percent])])
            elif len(empty) == 1 and not self.has_error(empty[0]):
                self.add_error(empty[0], "A step needs both a percentage and its days.")
        return super().clean() or values

    @cached_property
    def changed_data(self) -> list[str]:
        changed = super().changed_data
        return list(dict.fromkeys("steps" if name in _STEP_FIELDS else name for name in changed))
