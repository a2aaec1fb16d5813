"""Fields that a guest's browser can fill in by itself."""

from typing import Any

from django import forms

from resort_core import guest_formats
from resort_core.countries import country_names
from resort_core.forms.fields import LineField
from resort_core.text import fold


def line(
    label: Any, autocomplete: str, max_length: int, *, required: bool = True, kind: str = "text"
) -> forms.Field:
    widget = forms.TextInput({"autocomplete": autocomplete, "type": kind})
    return LineField(label=label, max_length=max_length, required=required, widget=widget)


def phone(label: Any) -> forms.Field:
    """Not a `LineField`, which could take a long number for a card's."""
    widget = forms.TextInput({"autocomplete": "tel", "type": "tel"})
    return forms.RegexField(r"\A[0-9+()/.\- ]*\Z", label=label, max_length=30, required=False, widget=widget)


def email(label: Any) -> forms.Field:
    return forms.EmailField(label=label, max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))


def countries() -> list[tuple[str, str]]:
    named = [(code, guest_formats.country(code)) for code in country_names()]
    return [("", ""), *sorted(named, key=lambda pair: fold(pair[1]))]
