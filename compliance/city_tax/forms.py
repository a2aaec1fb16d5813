"""The return's period, and the list of reasons for exemption."""

from datetime import date, timedelta
from typing import Any

from django import forms

from billing.models import NightAudit
from reservations.city_tax_exemptions import save_reasons
from reservations.models import CityTaxExemption
from resort_core.calendar_periods import Days, period_around, period_before
from resort_core.forms.fields import LineField
from resort_core.forms.periods import PeriodForm
from resort_core.idempotency import KeyField
from resort_core.models import User

_NAME_LENGTH = 80


def default_period(today: date) -> Days:
    """Last month, which is the one to file, once Resort has closed all its days."""
    last_month = period_before(today)
    is_whole = NightAudit.objects.filter(day__lte=last_month[0]).exists()
    return last_month if is_whole else period_around(today)


class ReturnPeriodForm(PeriodForm):
    longest = timedelta(365)
    too_long = "A return covers at most one year."


class ReasonsForm(forms.Form):
    """The whole list. Only what the user has changed is saved, so that it undoes nobody else's change."""

    key = KeyField()
    new = LineField(label="Another reason", max_length=_NAME_LENGTH, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.reasons = list(CityTaxExemption.objects.all())
        for reason in self.reasons:
            # One that was added since the page was shown is not in the data.
            is_sent = not data or f"name_{reason.pk}" in data
            options: dict[str, Any] = {"show_hidden_initial": True, "disabled": not is_sent}
            name = LineField(initial=reason.name, max_length=_NAME_LENGTH, **options)
            name.widget.attrs["aria-label"] = "Reason"
            self.fields[f"name_{reason.pk}"] = name
            self.fields[f"is_active_{reason.pk}"] = forms.BooleanField(
                initial=reason.is_active, required=False, **options
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{reason.pk}"], self[f"is_active_{reason.pk}"]) for reason in self.reasons]

    def save(self, user: User) -> str:
        """Returns what to tell the user."""
        changes: dict[int, dict[str, Any]] = {}
        for field in self.changed_data:
            if field != "new":
                name, _, pk = field.rpartition("_")
                changes.setdefault(int(pk), {})[name] = self.cleaned_data[field]
        save_reasons(changes=changes, new=self.cleaned_data["new"], user=user)
        return "The reasons are saved." if self.changed_data else "Nothing was changed."
