"""What a guest tells the property."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from inquiries.date_rules import check_inquiry_dates
from reservations.child_ages import parse_ages
from reservations.models import Stay
from resort.site.forms.fields import countries, email, line, phone
from resort.workflows.online_confirmation import Details
from resort_core.forms.fields import DayField, MessageField, show_refusal
from resort_core.idempotency import KeyField
from resort_core.refusals import Refusal

MAX_REGISTERED = 40
_OF_A_PERSON = ("name", "born_on", "nationality", "document")


class OrderForm(forms.Form):
    name = line(_("First and last name"), "name", 100)
    email = email(_("E-mail address"))
    phone = phone(_("Phone (optional)"))
    country = forms.ChoiceField(
        label=_("Country"), choices=countries, widget=forms.Select({"autocomplete": "country"})
    )
    wishes = MessageField(label=_("Wishes (optional)"), max_length=2000, required=False)
    consents = forms.BooleanField(
        label=_("Send me news and offers. I can withdraw this at any time."), required=False
    )
    way = forms.CharField(max_length=10)
    expected_total = forms.DecimalField()

    def details(self) -> Details:
        return Details(**{name: self.cleaned_data[name] for name in Details.__dataclass_fields__})


class RequestForm(forms.Form):
    arrival = DayField(label=_("Arrival"), required=False)
    departure = DayField(label=_("Departure"), required=False)
    adults = forms.IntegerField(label=_("Adults"), min_value=1, max_value=500, required=False)
    ages = line(_("Children's ages, such as 4, 11"), "off", 100, required=False)
    name = line(_("First and last name"), "name", 100)
    email = email(_("E-mail address"))
    phone = phone(_("Phone (optional)"))
    country = forms.ChoiceField(label=_("Country"), choices=countries, required=False)
    message = MessageField(label=_("Your message"), max_length=5000, required=False, rows=5)
    key = KeyField(required=True)

    def __init__(self, *args: Any, today: date, **options: Any) -> None:
        super().__init__(*args, **options)
        self._today = today

    def clean_ages(self) -> list[int]:
        try:
            return parse_ages(self.cleaned_data["ages"])
        except ValueError:
            raise forms.ValidationError(_("Give ages from 0 to 17, with commas between them.")) from None

    def clean(self) -> None:
        arrival = self.cleaned_data.get("arrival")
        departure = self.cleaned_data.get("departure")
        try:
            check_inquiry_dates(arrival, departure, today=self._today, allows_day_use=False)
        except Refusal as refusal:
            show_refusal(self, refusal)


class RegistrationForm(forms.Form):
    address = MessageField(label=_("Home address"), max_length=500)
    country = forms.ChoiceField(label=_("Country"), choices=countries)
    phone = phone(_("Phone (optional)"))
    arrives_at = forms.TimeField(
        label=_("Time of arrival (optional)"), required=False, widget=forms.TimeInput({"type": "time"})
    )

    def __init__(
        self, *args: Any, stays: Sequence[Stay], today: date, stored: dict[str, Any], **options: Any
    ) -> None:
        initial = dict(stored)
        for place, person in enumerate(stored.get("people", ())):
            initial |= {f"{name}{place}": value for name, value in person.items()}
        options["initial"] = initial
        super().__init__(*args, **options)
        guests = sum(stay.guests for stay in stays)
        self._count = min(max(guests, 1), MAX_REGISTERED)
        self._today = today
        born = forms.DateInput({"type": "date", "min": "1900-01-01", "max": today.isoformat()})
        for place in range(self._count):
            self.fields |= {
                f"name{place}": line(_("First and last name"), "off", 100, required=not place),
                f"born_on{place}": forms.DateField(label=_("Date of birth"), required=False, widget=born),
                f"nationality{place}": forms.ChoiceField(
                    label=_("Nationality"), choices=countries, required=False
                ),
                f"document{place}": forms.CharField(
                    label=_("Passport or identity card number"), max_length=30, required=False
                ),
            }

    def people(self) -> Iterator[list[Any]]:
        for place in range(self._count):
            yield [self[f"{name}{place}"] for name in _OF_A_PERSON]

    def clean(self) -> None:
        data = self.cleaned_data
        for place in range(self._count):
            born_on = data.get(f"born_on{place}")
            if born_on and not date(1900, 1, 1) <= born_on <= self._today:
                self.add_error(f"born_on{place}", _("Please check this date."))
            if data.get(f"name{place}") == "" and any(data.get(f"{name}{place}") for name in _OF_A_PERSON):
                self.add_error(f"name{place}", self.fields[f"name{place}"].error_messages["required"])

    def registration(self) -> dict[str, Any]:
        data = self.cleaned_data
        people = []
        for place in range(self._count):
            person = {name: str(data[f"{name}{place}"] or "") for name in _OF_A_PERSON}
            if person["name"]:
                people.append(person)
        return {
            "address": data["address"],
            "country": data["country"],
            "phone": data["phone"],
            "arrives_at": f"{data['arrives_at']:%H:%M}" if data["arrives_at"] else "",
            "people": people,
        }
