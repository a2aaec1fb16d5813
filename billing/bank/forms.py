"""The forms of the bank's pages."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from billing.bank.entries import MAX_FILE_BYTES
from reservations.models import Company
from resort_core.forms.fields import AmountField, LineField, optional
from resort_core.idempotency import KeyField
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.options import DECIMAL_MARKS, ENCODINGS, Options
from resort_core.web.request_values import ids_in

# Django reads a thousand fields.
MAX_PARTS = 400
_PART = re.compile(r"part_((?:[0-9]{1,18}-){3}[0-9]{1,18})")
_WINDOWS = "cp1252"
_COLUMNS = {"date": "Date", "amount": "Amount", "payer": "Payer", "text": "Text"}


class StatementForm(forms.Form):
    shows_options = False

    file = forms.FileField(
        label="Statement",
        help_text=f"camt.053, a ZIP of such files, CSV or Excel, of up to {MAX_FILE_BYTES // 10**6} MB.",
    )
    encoding = forms.ChoiceField(label="Encoding of a CSV file", choices=ENCODINGS, required=False)
    decimal_mark = forms.ChoiceField(choices=optional(DECIMAL_MARKS, "As the file shows"), required=False)
    sheet = LineField(label="Sheet of a workbook", max_length=100, required=False)

    def __init__(self, *args: Any, remembered: dict[str, Any], **options: Any) -> None:
        """`remembered` is how the last statement was read."""
        super().__init__(*args, **options)
        self.initial = {"encoding": remembered.get("encoding"), **remembered.get("columns", {})}
        for name, label in _COLUMNS.items():
            self.fields[name] = LineField(label=f"{label}: its heading", max_length=100, required=False)

    def ask(self, choice: ChoiceNeeded) -> None:
        """Shows the options that say how a table is read."""
        self.shows_options = True
        if choice.option != "encoding" or self.cleaned_data["encoding"] == _WINDOWS:
            self.add_error(None, str(choice))
            return
        self.data = dict(self.data.items()) | {"encoding": _WINDOWS}
        self.add_error(
            None,
            "The file is not in UTF-8. Most banks write “Windows, Western European”, which is now chosen "
            "below. Import it again, and Resort remembers the choice.",
        )

    def table_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "file"]

    def options(self) -> Options:
        data = self.cleaned_data
        columns = {name: data[name] for name in _COLUMNS if data[name]}
        return Options(
            columns, encoding=data["encoding"], decimal_mark=data["decimal_mark"], sheet=data["sheet"]
        )


class DecisionForm(forms.Form):
    """Every button beside a transfer sends one."""

    key = KeyField(required=True)
    action = forms.ChoiceField(
        choices=[
            (name, name) for name in ("book", "link", "ignore", "ignore_payer", "forget_payer", "reopen")
        ]
    )
    payments = forms.CharField(required=False)
    credit_to = forms.ModelChoiceField(
        Company.objects.order_by("search_name"),
        label="Keep the rest as the credit of",
        required=False,
        empty_label="No company",
    )
    reason = LineField(max_length=200, required=False)

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        sent = [found[1] for found in map(_PART.fullmatch, data or ()) if found]
        self.keys = sent[:MAX_PARTS]
        for key in self.keys:
            self.part(key, "Amount")

    def part(self, key: str, label: str) -> forms.BoundField:
        """The field for how much goes to the `Due` with that key."""
        name = f"part_{key}"
        if name not in self.fields:
            self.fields[name] = AmountField(min_value=0, required=False)
        self.fields[name].widget.attrs |= {"aria-label": label, "size": 9, "form": "split"}
        return self[name]

    @property
    def amounts(self) -> dict[str, Decimal]:
        typed = {key: self.cleaned_data[f"part_{key}"] for key in self.keys}
        return {key: amount for key, amount in typed.items() if amount}

    @property
    def payment_ids(self) -> list[int]:
        return ids_in([self.cleaned_data["payments"]])[:MAX_PARTS]
