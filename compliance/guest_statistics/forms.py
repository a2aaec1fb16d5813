"""A period of the statistics, and their settings."""

from datetime import timedelta
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from compliance.guest_statistics.groups import Groups, groups_as_text, read_groups
from compliance.guest_statistics.residences import split_countries
from compliance.guest_statistics.settings import save_settings
from compliance.models.guest_statistics import TOURISM, TRANSPORT, StatisticsSettings
from reservations.catalogue import catalogue_of
from reservations.models.rooms import MAX_PARTY
from resort_core.countries import country_names
from resort_core.duties import Duty
from resort_core.forms.fields import MessageField
from resort_core.forms.periods import PeriodForm
from resort_core.models import Property, User
from resort_core.refusals import Refusal


class StatisticsPeriodForm(PeriodForm):
    longest = timedelta(365)
    too_long = "Choose a period of at most one year."


class SettingsForm(forms.Form):
    groups = MessageField(
        label="One group a line",
        rows=6,
        max_length=10_000,
        required=False,
        help_text="A name, a colon, and the countries or their codes, as in “Gulf states: AE, Qatar”.",
    )
    code = forms.CharField(
        label="The hotel’s code",
        max_length=40,
        required=False,
        validators=[RegexValidator(r"^[!-~]+\Z", "Enter it without spaces or accents.")],
        help_text="The codice struttura from your region’s portal.",
    )
    tourism = forms.ChoiceField(label="Usual kind of tourism", choices=TOURISM)
    transport = forms.ChoiceField(label="Usual means of transport", choices=TRANSPORT)

    def __init__(self, data: Any, hotel: Property) -> None:
        stored = StatisticsSettings.current()
        super().__init__(data, initial=vars(stored) | {"groups": groups_as_text(stored.groups)})
        self._hotel = hotel
        self._types = catalogue_of(hotel).types
        self._ross1000 = ("code", "tourism", "transport") if hotel.has(Duty.ROSS1000) else ()
        self.fields = {name: self.fields[name] for name in ("groups", *self._ross1000)}
        for pk, kind in self._types.items():
            self.fields[f"beds_{pk}"] = forms.IntegerField(
                label=kind.name, min_value=0, max_value=MAX_PARTY, initial=stored.beds_in(kind)
            )

    @property
    def beds(self) -> list[forms.BoundField]:
        return [self[f"beds_{pk}"] for pk in self._types]

    def clean_groups(self) -> Groups:
        try:
            groups = read_groups(self.cleaned_data["groups"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        for country in split_countries(self._hotel.country):
            if any(country in countries for countries in groups.values()):
                raise forms.ValidationError(f"{country_names()[country]} has rows of its own on the form.")
        return groups

    def save(self, user: User) -> None:
        data = self.cleaned_data
        beds = {pk: data[f"beds_{pk}"] for pk in self._types}
        save_settings(
            beds=beds, groups=data["groups"], user=user, **{key: data[key] for key in self._ross1000}
        )
