"""Fields that take a country, a date of birth and a document's number as a clerk types them."""

from datetime import date
from typing import Any

from django import forms

from reservations.occupants.birth_dates import read_past_date
from reservations.occupants.person import STATELESS
from resort_core.countries import country_names, country_spellings, rare_country
from resort_core.text import keyword, one_line


class CountryField(forms.CharField):
    """A name in any language, or a code: D, DE, DEU and Germania are all Germany."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, widget=forms.TextInput({"list": "countries"}), **options)

    def prepare_value(self, value: Any) -> Any:
        return country_names().get(value, value)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        if not text:
            return ""
        code = country_spellings().get(keyword(text)) or rare_country(keyword(text))
        if not code:
            raise forms.ValidationError("This country is not known. Choose it from the list.")
        return code


class CitizenshipField(CountryField):
    def prepare_value(self, value: Any) -> Any:
        return "Stateless" if value == STATELESS else super().prepare_value(value)

    def clean(self, value: Any) -> str:
        return STATELESS if keyword(value or "") == "stateless" else super().clean(value)


class PastDateField(forms.CharField):
    """A text input, because a browser's date input takes no 090384."""

    def __init__(self, *, today: date, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "placeholder": "ddmmyy"})
        super().__init__(max_length=30, widget=widget, **options)
        self.today = today

    def prepare_value(self, value: Any) -> Any:
        return f"{value:%d.%m.%Y}" if isinstance(value, date) else value

    def clean(self, value: Any) -> date | None:
        text = super().clean(value)
        day = read_past_date(text, self.today) if text else None
        if text and not day:
            raise forms.ValidationError("Type day, month and year, such as 090384 or 9.3.1984.")
        return day


class DocumentNumberField(forms.CharField):
    """Unlike a `LineField`, it leaves digits that look like a payment card's."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")
