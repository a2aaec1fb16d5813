"""The first and the last day of a report, a return or a list."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest

from resort_core.calendar_periods import Days
from resort_core.forms.fields import DayField


def asked_period(request: HttpRequest, default: Days) -> dict[str, str]:
    """As the data of a `PeriodForm`."""
    first, last = default
    return {"first": request.GET.get("first") or str(first), "last": request.GET.get("last") or str(last)}


class PeriodForm(forms.Form):
    """templates/components/period_form.html draws it."""

    # From the first day to the last.
    longest = timedelta(10 * 366)
    too_long = "A report covers at most 10 years."

    first = DayField(label="From")
    last = DayField(label="To")

    def clean(self) -> None:
        if self.errors.keys() & {"first", "last"}:
            return
        first, last = self.days
        if last < first:
            raise forms.ValidationError("The period ends before it begins.")
        if last - first > self.longest:
            raise forms.ValidationError(self.too_long)

    @property
    def days(self) -> Days:
        return self.cleaned_data["first"], self.cleaned_data["last"]
