"""A company's transfers and its credit."""

from decimal import Decimal
from typing import Any, NamedTuple

from django import forms

from billing import company_accounts
from billing.forms.base import FolioForm
from billing.models import Folio, Payment
from billing.receivables import Receivable, unpaid_invoices_of
from reservations.models import Company
from reservations.pricing.quote import ZERO
from resort_core.dates import short
from resort_core.forms.fields import AmountField, DayField, LineField
from resort_core.web.request_values import ids_in

# Each has two fields, and Django reads a thousand.
MAX_INVOICES = 400


class InvoiceRow(NamedTuple):
    receivable: Receivable
    is_ticked: bool
    part: forms.BoundField


class InvoicesForm(FolioForm):
    """Asks which of the company's invoices are paid, and how much of each."""

    template = "billing/pay_invoices.html"

    def __init__(self, data: Any, *, company: Company, **options: Any) -> None:
        self.company = company
        self.ticked = ids_in(data.getlist("invoices")) if data else []
        super().__init__(data, folio=Folio(company=company), **options)

    def prepare(self) -> None:
        self.credit = company_accounts.credit_of(self.company)
        unpaid = unpaid_invoices_of(self.company, self.hotel.business_date)
        self.left_out = len(unpaid[MAX_INVOICES:])
        self.invoices = []
        for row in unpaid[:MAX_INVOICES]:
            name = f"part_{row.invoice.pk}"
            widget = forms.TextInput({"aria-label": f"Paid of {row.invoice.number}", "size": 9})
            self.fields[name] = AmountField(min_value=0, required=False, initial=row.amount, widget=widget)
            self.invoices.append(InvoiceRow(row, row.invoice.pk in self.ticked, self[name]))

    def parts(self) -> dict[int, Decimal]:
        return {pk: self.cleaned_data.get(f"part_{pk}") or ZERO for pk in self.ticked}

    def credit_sentence(self) -> str:
        credit = company_accounts.credit_of(self.company)
        return f" {self.company} has a credit of {self.money(credit)}." if credit else ""


class TransferForm(InvoicesForm):
    title = "Enter a transfer"
    button = "Record the transfer"

    amount = AmountField(label="Amount received", min_value=0)
    value_on = DayField(label="Value date", help_text="As on the bank statement.")
    note = LineField(label="Reference", max_length=200, required=False)

    def perform(self) -> tuple[str, None]:
        payment = company_accounts.enter_transfer(
            company=self.company,
            amount=self.cleaned_data["amount"],
            value_on=self.cleaned_data["value_on"],
            note=self.cleaned_data["note"],
            parts=self.parts(),
            user=self.user,
            accepted=self.accepted,
        )
        return f"{self.money(payment.amount)} is recorded.{self.credit_sentence()}", None


class UseCreditForm(InvoicesForm):
    title = "Use the credit"
    button = "Use the credit"

    def perform(self) -> tuple[str, None]:
        used = company_accounts.use_credit(company=self.company, parts=self.parts(), user=self.user)
        return f"{self.money(used)} of the credit is used.{self.credit_sentence()}", None


class TakeBackForm(FolioForm):
    title = "Take a transfer back"
    button = "Take it back"

    reason = LineField(max_length=200)

    def __init__(self, data: Any, *, payment: Payment, **options: Any) -> None:
        self.payment = payment
        super().__init__(data, folio=payment.folio, **options)

    def prepare(self) -> None:
        amount = self.money(self.payment.amount)
        self.about = (
            f"The transfer of {amount} with the value date {short(self.payment.paid_on)} was entered by "
            "mistake. It leaves the credit and every bill that it reached, and their invoices are owed "
            "again. No money is paid out."
        )

    def perform(self) -> tuple[str, None]:
        reason = self.cleaned_data["reason"]
        company_accounts.take_back_transfer(payment=self.payment, reason=reason, user=self.user)
        return "The transfer is taken back.", None
