"""What is entered beside the list: a range of nights, and the settings."""

from typing import Any

from django import forms

from forecasting.models import RecommendationSettings
from forecasting.recommendations.settings import Amounts, stored_amounts
from reservations.models import RoomType
from resort_core.forms.fields import AmountField, DayField, field_for


class NightsForm(forms.Form):
    first = DayField(label="First night")
    last = DayField(label="Last night", required=False)

    def clean(self) -> dict[str, Any]:
        """Without a last night, the first alone is meant."""
        data = self.cleaned_data
        if "first" in data and "last" in data:
            data["last"] = data["last"] or data["first"]
            if data["last"] < data["first"]:
                self.add_error("last", "The last night is before the first.")
        return data


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = RecommendationSettings
        fields = [
            "loss_percent",
            "room_cost",
            "floor_percent",
            "ceiling_percent",
            "step_percent",
            "rounding",
            "longest_min_stay",
            "is_automatic",
        ]
        formfield_callback = field_for

    def __init__(self, data: Any, *, types: list[RoomType]) -> None:
        super().__init__(data, instance=RecommendationSettings.current())
        self.types = types
        stored = stored_amounts()
        for kind in types:
            for name, amount in zip(("floor", "ceiling"), stored.get(kind.pk, (None, None)), strict=True):
                field = AmountField(min_value=0, required=False, initial=amount)
                field.widget.attrs["aria-label"] = f"{name.title()}, {kind}"
                self.fields[f"{name}_{kind.pk}"] = field

    def type_rows(self) -> list[tuple[RoomType, forms.BoundField, forms.BoundField]]:
        return [(kind, self[f"floor_{kind.pk}"], self[f"ceiling_{kind.pk}"]) for kind in self.types]

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.Meta.fields}

    def amounts(self) -> dict[int, Amounts]:
        """Zero is no bound, as an empty field is."""
        given = self.cleaned_data
        return {
            kind.pk: (given[f"floor_{kind.pk}"] or None, given[f"ceiling_{kind.pk}"] or None)
            for kind in self.types
        }
