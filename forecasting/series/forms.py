"""Uploading a file of series, entering an event, and asking for a study."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from forecasting.methods.series.method_names import FAMILIES, FOR_SCENARIOS, ChangeKind
from forecasting.methods.series.periods import Frequency
from forecasting.models import Event, Series, Study
from forecasting.series.gap_question import GAPS
from forecasting.series.sources import Sources
from forecasting.series.studies import MAX_HORIZON, MAX_VARIABLES
from forecasting.series.uploads import MAX_UPLOAD_BYTES, Answers
from resort_core.forms.fields import DayField, LineField, NumberField, field_for, optional
from resort_core.idempotency import KeyField
from resort_core.tables.options import DATE_ORDERS, ENCODINGS, Options

CHANGES = {
    ChangeKind.HAPPENS: "happens, or goes on",
    ChangeKind.ENDS: "ends",
    ChangeKind.MOVES: "changes by a percentage",
    ChangeKind.BECOMES: "takes a value",
    ChangeKind.STATED: "a stated effect, in percent",
}
# For each question about a file, what can be answered.
ANSWERS = {
    "date_order": DATE_ORDERS,
    "decimal_mark": {
        "point": "Point: a comma separates thousands, as in 1,234.50",
        "comma": "Comma: a point separates thousands, as in 1.234,50",
    },
    "encoding": ENCODINGS,
    "gaps": GAPS,
    "skip_bad_rows": {"on": "Leave out what cannot be read"},
    "replaces": {"on": "Replace the stored series of the same name", "off": "Keep both"},
}
_NEED_AMOUNT = (ChangeKind.MOVES, ChangeKind.BECOMES, ChangeKind.STATED)


class UploadForm(forms.Form):
    """It brings a file, or names one that waits. Each question about the file adds a hidden answer."""

    file = forms.FileField(required=False, help_text="CSV or XLSX, up to 5 MB.")
    name = LineField(
        max_length=100, required=False, help_text="Optional. It goes before the file's own names."
    )
    kind = forms.ChoiceField(choices=Series.Kind.choices)
    is_known_ahead = forms.BooleanField(label="Its values are known ahead, like a price list", required=False)
    waiting = forms.IntegerField(required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput)
    sheet = forms.CharField(max_length=100, required=False, strip=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].widget.attrs |= {"required": True, "data-max-bytes": MAX_UPLOAD_BYTES}
        for name, choices in ANSWERS.items():
            self.fields[name] = forms.ChoiceField(
                choices=optional(choices), required=False, widget=forms.HiddenInput
            )

    def clean_file(self) -> UploadedFile[bytes] | None:
        file: UploadedFile[bytes] | None = self.cleaned_data["file"]
        if not file and not self.data.get("waiting"):
            raise forms.ValidationError("Choose a file.")
        if file and (file.size or 0) > MAX_UPLOAD_BYTES:
            raise forms.ValidationError(f"The file is over the limit of {MAX_UPLOAD_BYTES // 10**6} MB.")
        return file

    def answers(self) -> Answers:
        given = self.cleaned_data
        options = Options(
            date_order=given["date_order"],
            decimal_mark=given["decimal_mark"],
            encoding=given["encoding"],
            sheet=given["sheet"],
            skip_bad_rows=bool(given["skip_bad_rows"]),
        )
        return Answers(
            name=given["name"],
            kind=given["kind"],
            is_known_ahead=given["is_known_ahead"],
            options=options,
            gaps=given["gaps"],
            replaces=given["replaces"] == "on" if given["replaces"] else None,
        )


class EventForm(forms.ModelForm[Event]):
    key = KeyField()

    class Meta:
        model = Event
        fields = ["name", "first", "last", "is_known_ahead"]
        formfield_callback = field_for

    def clean(self) -> None:
        super().clean()
        _check_span(self)


class QuestionForm(forms.Form):
    key = KeyField(required=True)
    frequency = forms.ChoiceField(
        label="By",
        choices=[(period.value, period.capitalize()) for period in Frequency],
        initial=Frequency.MONTH.value,
        help_text="An upload keeps its own.",
    )
    horizon = forms.IntegerField(label="Periods", min_value=1, max_value=MAX_HORIZON, initial=6)

    def __init__(self, *args: Any, sources: Sources, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["variables"] = _boxes("Outside variables", sources.variables, required=False)
        self.add_fields(sources)

    def add_fields(self, sources: Sources) -> None:
        raise NotImplementedError

    def clean_variables(self) -> list[str]:
        if len(self.cleaned_data["variables"]) > MAX_VARIABLES:
            raise forms.ValidationError(f"Choose at most {MAX_VARIABLES}.")
        return list(self.cleaned_data["variables"])


class MethodsForm(QuestionForm):
    kind = forms.ChoiceField(
        label="Forecast",
        choices=[(Study.Kind.COMPARISON, "The last periods, as a test"), (Study.Kind.FORECAST, "The future")],
    )

    def add_fields(self, sources: Sources) -> None:
        self.fields["series"] = forms.ChoiceField(choices=list(sources.series.items()))
        self.fields["methods"] = forms.MultipleChoiceField(
            choices=[(family, [(name, name) for name in names]) for family, names in FAMILIES.items()],
            initial=["auto", "seasonal_naive", "theta", "ets", "arima"],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one method."},
        )


class ScenarioForm(QuestionForm):
    name = forms.CharField(max_length=100)
    method = forms.ChoiceField(choices=[(name, name) for name in FOR_SCENARIOS])

    def add_fields(self, sources: Sources) -> None:
        self.fields["series"] = _boxes("Series", sources.series, initial=["own:arrivals", "own:revenue"])


class ChangeForm(forms.Form):
    variable = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(
        label="What it does", choices=[("", ""), *((kind.value, words) for kind, words in CHANGES.items())]
    )
    amount = NumberField(label="Percentage or value", required=False)
    first = DayField(label="From")
    last = DayField(label="Until", required=False)

    def __init__(self, *args: Any, sources: Sources, **options: Any) -> None:
        super().__init__(*args, **options)
        self._sources = sources
        self.fields["variable"] = forms.ChoiceField(choices=optional(sources.variables), required=False)

    def clean_amount(self) -> float | None:
        amount = self.cleaned_data["amount"]
        return None if amount is None else float(amount)

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        amount = self.cleaned_data.get("amount")
        variable = self.cleaned_data.get("variable")
        if kind in _NEED_AMOUNT and amount is None and not self.has_error("amount"):
            self.add_error("amount", "Enter a number.")
        elif kind in (ChangeKind.MOVES, ChangeKind.STATED) and not -100 <= (amount or 0) <= 1000:
            self.add_error("amount", "Enter a percentage from -100 to 1000.")
        if kind == ChangeKind.STATED:
            self.cleaned_data["variable"] = ""
        elif kind and not variable:
            self.add_error("variable", "Choose a variable.")
        elif kind and self._sources.is_on_or_off(str(variable)):
            if kind == ChangeKind.MOVES or (kind == ChangeKind.BECOMES and not 0 <= (amount or 0) <= 1):
                self.add_error(
                    "kind", "An event happens or ends. For a weaker one, let it take a value below 1."
                )
        elif kind in (ChangeKind.HAPPENS, ChangeKind.ENDS):
            self.add_error("kind", "Only an event happens or ends.")
        _check_span(self)


ChangeForms = forms.formset_factory(
    ChangeForm, min_num=1, validate_min=True, extra=2, max_num=3, validate_max=True
)


def _boxes(label: str, choices: dict[str, str], **options: Any) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=list(choices.items()), widget=forms.CheckboxSelectMultiple, **options
    )


def _check_span(form: forms.BaseForm) -> None:
    first = form.cleaned_data.get("first")
    last = form.cleaned_data.get("last")
    if first and last and last < first:
        form.add_error("last", "The last day is before the first.")
