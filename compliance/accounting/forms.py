"""The form for the account numbers and DATEV's settings."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from billing import journal_accounts as journal
from compliance.accounting.accounts import CITY_TAX, accounts_to_number, name_of, rate_of
from compliance.accounting.numbering import Number, Numbering
from compliance.models.accounting import AccountingSettings
from resort_core.duties import Duty
from resort_core.forms.fields import LineField
from resort_core.models import Property

_HINTS = {
    "paid:transfer": "A clearing account, if your accountant books the bank statements too.",
    "paid:carried_over": "The deposits' account, if your accountant has these already.",
    "paid:written_off": "Bad debts, with their tax.",
    journal.GUESTS: "Charges that are on no invoice yet.",
    journal.RECEIVABLES: "One debtor for all invoices.",
    journal.DEPOSITS: "Money that is not taxed yet.",
    f"{CITY_TAX}@0": "Passed through to the town.",
}


class AccountRow(NamedTuple):
    number: forms.BoundField
    tax_key: forms.BoundField | None


class AccountsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = AccountingSettings
        fields = ["adviser_number", "client_number", "first_month", "account_length", "books_gross"]

    def __init__(self, data: QueryDict | None, hotel: Property) -> None:
        super().__init__(data, instance=AccountingSettings.current())
        self.has_datev = hotel.has(Duty.DATEV)
        if not self.has_datev:
            self.fields.clear()
        self.setting_names = list(self.fields)
        self.accounts = accounts_to_number(hotel)
        numbers = Numbering.current().numbers
        for account in self.accounts:
            self._add_account(account, name_of(account, hotel), numbers.get(account, Number("")))

    def _add_account(self, account: str, name: str, number: Number) -> None:
        is_untaxed_category = account.startswith(journal.CATEGORY) and not rate_of(account)
        hint = "Revenue that is free of tax, or money that is passed on." if is_untaxed_category else ""
        self.fields[account] = LineField(
            label=name,
            max_length=20,
            required=False,
            initial=number.number,
            help_text=_HINTS.get(account, hint),
        )
        if self.has_datev and rate_of(account) is not None:
            self.fields[f"key:{account}"] = forms.RegexField(
                r"\A[0-9]{1,4}\Z",
                strip=True,
                required=False,
                initial=number.tax_key,
                widget=forms.TextInput({"aria-label": f"Tax key for {name}"}),
                error_messages={"invalid": "A tax key has up to four digits."},
            )

    def settings_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.setting_names]

    def groups(self) -> dict[str, list[AccountRow]]:
        groups: dict[str, list[AccountRow]] = {"Revenue and city tax": [], "Money, guests and tax": []}
        revenue, others = groups.values()
        for account in self.accounts:
            key = f"key:{account}"
            row = AccountRow(self[account], self[key] if key in self.fields else None)
            (revenue if account.startswith(journal.REVENUE) else others).append(row)
        return groups

    def answers(self) -> dict[str, Any]:
        """For `save_accounts`."""
        data = self.cleaned_data
        return {
            "settings": self.instance,
            "numbers": {key: Number(data[key], data.get(f"key:{key}", "")) for key in self.accounts},
            "changed": [name for name in self.changed_data if name in self.setting_names],
        }
