"""Invoicing a deposit by hand, and crediting its invoice."""

from functools import partial

from billing.advances.credit_notes import left_of_advance
from billing.advances.invoices import invoiceable, issue_advance_invoice
from billing.advances.shares import sum_of
from billing.bill import statement_of
from billing.forms.invoices import AddressedForm, OfInvoiceForm
from billing.invoices.credit_notes import credit_invoice
from billing.models import Invoice
from resort_core.forms.fields import AmountField, LineField


class AdvanceForm(AddressedForm):
    title = "Invoice the deposit"
    about = "Its tax falls due now, and the final invoice deducts it. It cannot be changed afterwards."

    amount = AmountField(min_value=0, help_text="With tax. It is shared among the rates of the stay.")

    field_order = ["amount"]
    groups = {"": ["amount"], "Recipient": AddressedForm.groups[""]}

    def prepare(self) -> None:
        super().prepare()
        to_come = statement_of(self.folio, self.hotel).to_come
        self.initial["amount"] = invoiceable(self.folio, to_come, self.hotel).amount

    def perform(self) -> tuple[str, Invoice]:
        return self.issue_with(partial(issue_advance_invoice, **self.answers("amount")))


class CreditAdvanceForm(OfInvoiceForm):
    button = "Issue the credit note"
    about = (
        "The money stays on the folio, as a deposit without an invoice. "
        "To pay it back, refund the payment instead, which issues the credit note too."
    )

    amount = AmountField(min_value=0, help_text="With tax: what the credit note comes to.")
    reason = LineField(max_length=200, help_text="It is printed on the credit note.")

    def prepare(self) -> None:
        self.title = f"Credit {self.invoice.number}"
        self.initial["amount"] = sum_of(left_of_advance(self.invoice))

    def perform(self) -> tuple[str, Invoice]:
        note = credit_invoice(invoice=self.invoice, user=self.user, **self.answers("amount", "reason"))
        return f"{note} is issued.", note
