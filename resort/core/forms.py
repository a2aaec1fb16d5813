from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from resort.core.tables.dates import FIRST_YEAR, LAST_YEAR


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        bounds = {"type": "date", "min": f"{FIRST_YEAR}-01-01", "max": f"{LAST_YEAR}-12-31"}
        super().__init__(widget=forms.DateInput(bounds, "%Y-%m-%d"), input_formats=["%Y-%m-%d"], **options)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not FIRST_YEAR <= value.year <= LAST_YEAR:
            raise forms.ValidationError(f"Enter a date between {FIRST_YEAR} and {LAST_YEAR}.")


def optional(choices: dict[str, str], blank: str = "") -> list[tuple[str, str]]:
    return [("", blank), *choices.items()]
