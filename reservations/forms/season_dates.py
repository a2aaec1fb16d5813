"""The form of a year's periods and weekend."""

from typing import Any

from django import forms
from django.http import QueryDict

from reservations.audit_events.rates import WEEKDAYS
from reservations.models import Season
from reservations.seasons.date_checks import MAX_PERIODS
from reservations.seasons.date_edits import NamedPeriod, PeriodEdit
from resort_core.dates import Span
from resort_core.forms.fields import DayField, LineField
from resort_core.idempotency import KeyField


class PeriodForm(forms.Form):
    pk = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # The period as the page showed it. A line that still reads so is not saved.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    name = LineField(label="Season", max_length=60, widget=forms.TextInput({"list": "season-names"}))
    first = DayField(label="First night")
    last = DayField(label="Last night")
    remove = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        if self.cleaned_data.get("remove"):
            self.errors.clear()

    def edit(self) -> PeriodEdit | None:
        data = self.cleaned_data
        if data.get("remove"):
            return PeriodEdit(None, data.get("pk"), data.get("seen", "")) if data.get("pk") else None
        if not data:
            return None
        wanted = NamedPeriod(data["name"], Span(data["first"], data["last"]))
        return None if str(wanted) == data["seen"] else PeriodEdit(wanted, data["pk"], data["seen"])


class DatesForm(forms.Form):
    key = KeyField()
    weekend = forms.MultipleChoiceField(
        label="Weekend nights",
        choices=list(enumerate(WEEKDAYS)),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    weekend_seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, *, periods: list[Season], weekend: str) -> None:
        super().__init__(data, initial={"weekend": list(weekend), "weekend_seen": weekend})
        lines = forms.formset_factory(PeriodForm, extra=1 if periods else 4, max_num=2 * MAX_PERIODS)
        # What was sent is judged by itself, since the stored periods may be others by now.
        self.lines = lines(data, initial=None if data else list(map(_line, periods)), prefix="periods")

    def is_valid(self) -> bool:
        return super().is_valid() and self.lines.is_valid()

    def edits(self) -> list[PeriodEdit]:
        return [edit for line in self.lines if (edit := line.edit())]

    def new_weekend(self) -> str | None:
        """None if the user left it as it was."""
        weekend = "".join(sorted(set(self.cleaned_data["weekend"])))
        return None if weekend == self.cleaned_data["weekend_seen"] else weekend


def _line(period: Season) -> dict[str, object]:
    return {
        "pk": period.pk,
        "seen": str(NamedPeriod.of(period)),
        "name": period.name,
        "first": period.first_night,
        "last": period.last_night,
    }
