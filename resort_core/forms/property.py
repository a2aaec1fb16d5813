"""The forms for the property's own settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.utils import timezone

from resort_core.countries import country_names
from resort_core.duties import duties_in
from resort_core.forms.fields import optional
from resort_core.models import Property


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
    return optional({zone: zone.replace("_", " ") for zone in [*sorted(zones), "UTC"]})


@cache
def _currencies() -> list[tuple[str, str]]:
    today = timezone.now().date()
    codes: set[str] = set()
    for country in country_names():
        codes.update(get_territory_currencies(country, today))
    return optional({code: f"{code} – {get_currency_name(code, locale='en')}" for code in sorted(codes)})


class NewPropertyForm(forms.ModelForm[Property]):
    time_zone = forms.ChoiceField(choices=_time_zones, widget=forms.Select({"data-guess-time-zone": True}))
    country = forms.ChoiceField(
        choices=lambda: optional(country_names()),
        help_text="For its public holidays. Italy, Austria and Germany also switch on their legal duties.",
    )
    currency = forms.ChoiceField(choices=_currencies, help_text="It cannot be changed later.")

    class Meta:
        model = Property
        fields = ["name", "country", "time_zone", "currency"]
        labels = {"name": "Name of the property"}


class PropertyForm(NewPropertyForm):
    currency = None  # type: ignore[assignment]

    class Meta(NewPropertyForm.Meta):
        fields = ["name", "country", "time_zone", "cut_off", "reply_hours", "discount_limit"]
        labels = NewPropertyForm.Meta.labels | {
            "cut_off": "End of the business day",
            "reply_hours": "Hours to reply",
            "discount_limit": "The front desk's discount limit, in percent",
        }
        widgets = {"cut_off": forms.TimeInput({"type": "time"}, "%H:%M")}
        help_texts = {
            "discount_limit": "A price further below the rate needs a manager.",
            "cut_off": "From midnight to 08:00. The night audit runs, and then the nightly job.",
            "reply_hours": "An unanswered inquiry rises in the queue as this time runs out.",
        }


class DutiesForm(forms.Form):
    duties = forms.MultipleChoiceField(
        label="Switched on",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Untick what you do in another program. Its pages are hidden, and nothing is deleted.",
    )

    def __init__(self, data: Any, *, hotel: Property) -> None:
        super().__init__(data, initial={"duties": hotel.duties})
        self._offered = duties_in(hotel.country)
        field: Any = self.fields["duties"]
        field.choices = [(duty.value, duty.label) for duty in self._offered]

    def switched_off(self) -> list[str]:
        return [duty.value for duty in self._offered if duty not in self.cleaned_data["duties"]]
