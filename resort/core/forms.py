from decimal import Decimal
from typing import Any

from django import forms
from django.db import models
from django.forms.renderers import TemplatesSetting

from resort.core.errors import Refusal
from resort.core.models import Property
from resort.core.money import MoneyField, round_money, smallest_unit
from resort.core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort.core.text import one_line, plain_number, without_card_numbers

MAX_AMOUNT = 10**9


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


class AmountField(forms.DecimalField):
    """Money in the property's currency."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("min_value", -MAX_AMOUNT)
        super().__init__(max_value=MAX_AMOUNT, **options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Decimal):
            return value
        return f"{value:.2f}" if value % 1 and not value * 100 % 1 else plain_number(value)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value is not None and abs(value) <= MAX_AMOUNT and value % 1:
            currency = Property.current().currency
            if value != round_money(value, currency):
                raise forms.ValidationError(
                    f"The smallest amount in {currency} is {smallest_unit(currency)}."
                )


class LineField(forms.CharField):
    """One line of a clerk's own words, which may be stored for years."""

    def to_python(self, value: Any) -> str:
        return without_card_numbers(one_line(super().to_python(value) or ""))


class PercentField(forms.DecimalField):
    def prepare_value(self, value: Any) -> Any:
        return plain_number(value) if isinstance(value, Decimal) else value


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


def field_for(field: models.Field[Any, Any], **options: Any) -> forms.Field | None:
    """A model form's `formfield_callback`."""
    if isinstance(field, MoneyField):
        return field.formfield(form_class=AmountField, **options)
    if isinstance(field, models.DateField):
        return field.formfield(form_class=DayField, **options)
    if isinstance(field, models.DecimalField):
        return field.formfield(form_class=PercentField, **options)
    if isinstance(field, models.TextField):
        options.setdefault("widget", forms.Textarea({"rows": 3}))
    return field.formfield(**options)


def shown_amount(text: str | None) -> Decimal:
    """An amount that a page showed and its form sent back. If it is none, one that no price equals."""
    try:
        amount: Decimal = forms.DecimalField(max_digits=20).clean(text)
    except forms.ValidationError:
        return Decimal(-1)
    return amount


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    is_shown = refusal.field in form.fields and not form[refusal.field].is_hidden
    form.add_error(refusal.field if is_shown else None, str(refusal))
