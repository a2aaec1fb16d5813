"""Issuing, crediting and mailing invoices."""

from typing import Any

from django import forms

from billing.forms.base import FolioForm
from billing.invoices.crediting import credit_invoice, creditable
from billing.invoices.document import Buyer, Document
from billing.invoices.issuing import NOT_READY, issue_invoice, pro_forma
from billing.invoices.mailing import mail_document
from billing.models import BillingSettings, Invoice
from billing.rows import Row, rows_of
from billing.statement import Statement
from resort.core.countries import country_names
from resort.core.days import span
from resort.core.errors import Refusal
from resort.core.forms import AmountField, LineField, optional
from resort.core.money import format_money
from resort.core.outbox import mailed
from resort.core.paging import ids_in


class InvoiceForm(FolioForm):
    title, button, is_wide = "Issue the invoice", "Issue the invoice", True

    name = LineField(max_length=200)
    tax_number = LineField(max_length=50, required=False)
    address = forms.CharField(max_length=500, required=False, widget=forms.Textarea({"rows": 3}))
    country = forms.ChoiceField(choices=lambda: optional(country_names()), required=False)
    language = forms.ChoiceField(choices=BillingSettings.Language.choices)
    expected_total = forms.DecimalField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        settings, statement = (
            BillingSettings.current(),
            Statement(self.folio.owner, self.house).of(self.folio),
        )
        self.initial |= Buyer.of(self.folio, settings)._asdict() | {"expected_total": self.folio.uninvoiced}
        self.rows, currency = statement.rows, self.house.currency
        self.about = (
            f"It comes to {format_money(self.folio.uninvoiced, currency)}, and cannot be changed afterwards."
        )
        if statement.to_come:
            self.about += (
                f" Another {format_money(statement.still_to_come, currency)} is to come, and will need "
                f"a second invoice."
            )
        if not settings.legal_name:
            self.about = NOT_READY

    def perform(self) -> tuple[str, Invoice]:
        data = self.cleaned_data
        buyer = Buyer(*(data[name] for name in Buyer._fields))
        try:
            invoice = issue_invoice(
                folio=self.folio, buyer=buyer, expected_total=data["expected_total"], user=self.user
            )
        finally:
            # If the folio has changed, the page now shows the new total, and may be sent again.
            self.data = {
                **{name: self.data.get(name) for name in self.fields},
                "expected_total": self.initial["expected_total"],
            }
        return f"{invoice} is issued.", invoice


class MailProFormaForm(FolioForm):
    title, button = "Mail the pro forma", "Send"

    to = forms.EmailField(max_length=254)

    def prepare(self) -> None:
        self.initial["to"] = self.folio.payer.email if self.folio.payer else ""

    def perform(self) -> tuple[str, None]:
        document = pro_forma(
            self.folio, Statement(self.folio.owner, self.house).of(self.folio).to_come, self.house
        )
        mail = mail_document(document=document, about=self.folio, to=self.cleaned_data["to"], user=self.user)
        return mailed(mail), None


class OfInvoiceForm(FolioForm):
    def __init__(self, data: Any, *, invoice: Invoice, **options: Any) -> None:
        self.invoice = invoice
        super().__init__(data, folio=invoice.folio, **options)


class MailInvoiceForm(OfInvoiceForm, MailProFormaForm):
    def prepare(self) -> None:
        super().prepare()
        self.title = f"Mail {self.invoice.number}"

    def perform(self) -> tuple[str, Any]:
        document = Document(**self.invoice.content)
        mail = mail_document(
            document=document, about=self.invoice, to=self.cleaned_data["to"], user=self.user
        )
        return mailed(mail), self.invoice


class CreditForm(OfInvoiceForm):
    button = "Issue the credit note"

    how = forms.ChoiceField(
        label="Credit",
        choices=[
            ("reopen", "The lines, and put them back on the folio to invoice again"),
            ("whole", "The lines, for good"),
            ("amount", "Only an amount off them"),
        ],
        widget=forms.RadioSelect,
    )
    amount = AmountField(
        required=False, min_value=0, help_text="As the lines are priced: tax that is added comes on top."
    )
    chosen = forms.MultipleChoiceField(label="Lines", widget=forms.CheckboxSelectMultiple)
    reason = LineField(max_length=200, help_text="It is printed on the credit note.")
    field_order = ["chosen", "how", "amount", "reason"]

    def prepare(self) -> None:
        def label(row: Row) -> str:
            room = row.first.stay.room if row.first.stay else None
            what = (room and f"Room {room}", row.first, row.first.text, span(row.first.date, row.last_day))
            return (
                f"{', '.join(map(str, filter(None, what)))}: {format_money(row.amount, self.house.currency)}"
            )

        rows = rows_of(charge.line for charge in creditable(self.invoice))
        self.choose("chosen", [(row.ids, label(row)) for row in rows])
        self.title, self.initial["chosen"] = f"Credit {self.invoice.number}", [row.ids for row in rows]

    def perform(self) -> tuple[str, Invoice]:
        data = self.cleaned_data
        if (data["how"] == "amount") != (data["amount"] is not None):
            raise Refusal(
                "An amount goes with “Only an amount off them”, and only with that.", field="amount"
            )
        note = credit_invoice(
            invoice=self.invoice,
            line_ids=ids_in(data["chosen"]),
            amount=data["amount"],
            reopen=data["how"] == "reopen",
            reason=data["reason"],
            user=self.user,
        )
        return f"{note} is issued.", note
