"""Issuing, crediting and mailing invoices."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, partial
from typing import Any, NamedTuple

from django import forms

from billing.advances.carried_over import TAXED_TWICE, may_be_taxed_twice
from billing.bill import statement_of
from billing.bill_rows import BillRow
from billing.forms.base import FolioForm
from billing.forms.recipient import RecipientFields
from billing.invoices.credit_notes import credit_invoice, creditable_rows, preview_credit_note
from billing.invoices.document import Document
from billing.invoices.issue import issue_invoice, why_cannot_invoice
from billing.invoices.mail import mail_document
from billing.invoices.pro_forma import pro_forma
from billing.invoices.recipient import Buyer, replaced_invoice
from billing.invoices.recipient_details import issue_to_recipient
from billing.models import BillingSettings, Invoice
from reservations.invoice_details import has_e_invoices
from resort_core.countries import country_names
from resort_core.dates import span
from resort_core.forms.fields import AmountField, LineField, optional, shown_amount
from resort_core.mail.outbox import sending_notice
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.request_values import ids_in


class AddressedForm(RecipientFields, FolioForm):
    """Issues an invoice of any kind to the recipient whom it shows."""

    button = "Issue the invoice"
    is_wide = True
    template = "billing/issue.html"

    name = LineField(max_length=200)
    tax_number = LineField(max_length=50, required=False)
    address = forms.CharField(max_length=500, required=False, widget=forms.Textarea({"rows": 3}))
    country = forms.ChoiceField(choices=lambda: optional(country_names()), required=False)
    language = forms.ChoiceField(choices=BillingSettings.Language.choices)

    def prepare(self) -> None:
        settings = BillingSettings.current()
        self.replaced = None if self.initial.get("from_profile") else replaced_invoice(self.folio)
        buyer = Buyer.of(self.folio, settings) if self.replaced else Buyer.in_profile(self.folio, settings)
        self.initial |= buyer._asdict()
        self.tax_warning = TAXED_TWICE if may_be_taxed_twice(self.folio, self.hotel) else ""
        if not has_e_invoices(self.hotel):
            return
        self.ask_about(buyer, self.hotel)
        if self.folio.payer and self.user.may(Right.CHANGE_RESERVATIONS):
            label = f"Keep these details in the profile of {self.folio.payer}"
            self.fields["keep"] = forms.BooleanField(label=label, required=False)
            self.show_only("business" if self.folio.company_id else "private", "keep")

    def issue_with(self, issue: Callable[..., Invoice]) -> tuple[str, Invoice]:
        if self.has_details:
            buyer = self.buyer()._replace(language=self.cleaned_data["language"])
        else:
            buyer = Buyer(**self.answers("name", "address", "country", "tax_number", "language"))
        keep = bool(self.cleaned_data.get("keep"))
        invoice = issue_to_recipient(
            issue=issue, folio=self.folio, buyer=buyer, keep=keep, accepted=self.accepted, user=self.user
        )
        kept = " The details are kept in the profile." if keep else ""
        return f"{invoice} is issued.{kept}", invoice


class InvoiceForm(AddressedForm):
    title = "Issue the invoice"

    expected_total = forms.DecimalField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        statement = statement_of(self.folio, self.hotel)
        self.initial["expected_total"] = self.folio.uninvoiced
        self.rows = statement.rows
        total = self.money(self.folio.uninvoiced - statement.to_deduct)
        if statement.to_deduct:
            total += f" after deducting deposits of {self.money(statement.to_deduct)}"
        self.about = f"It comes to {total}, and cannot be changed afterwards."
        if statement.to_come:
            self.about += (
                f" Another {self.money(statement.still_to_come)} is to come, and will need a second invoice."
            )
        if refusal := why_cannot_invoice(BillingSettings.current()):
            self.about = str(refusal)

    def perform(self) -> tuple[str, Invoice]:
        try:
            return self.issue_with(partial(issue_invoice, **self.answers("expected_total")))
        finally:
            # If the folio has changed, the page now shows the new total, and may be sent again.
            self.data = {
                **{name: self.data.get(name) for name in self.fields},
                "expected_total": self.initial["expected_total"],
            }


class MailProFormaForm(FolioForm):
    title = "Mail the pro forma"
    button = "Send"

    to = forms.EmailField(max_length=254)

    def prepare(self) -> None:
        self.initial["to"] = self.folio.payer.email if self.folio.payer else ""

    def perform(self) -> tuple[str, None]:
        to_come = statement_of(self.folio, self.hotel).to_come
        document = pro_forma(self.folio, to_come, self.hotel)
        mail = mail_document(document=document, about=self.folio, to=self.cleaned_data["to"], user=self.user)
        return sending_notice(mail), None


class OfInvoiceForm(FolioForm):
    def __init__(self, data: Any, *, invoice: Invoice, **options: Any) -> None:
        self.invoice = invoice
        super().__init__(data, folio=invoice.folio, **options)


class CreditPreview(NamedTuple):
    document: Document | None = None
    total: Decimal = Decimal(0)
    # Why there is no document.
    obstacle: str = ""


class CreditForm(OfInvoiceForm):
    button = "Issue the credit note"
    template = "billing/credit.html"

    how = forms.ChoiceField(
        label="Credit",
        choices=[
            ("reopen", "The lines, and put them back on the folio to invoice again"),
            ("whole", "The lines, for good"),
            ("amount", "Only an amount off them"),
        ],
        widget=forms.RadioSelect,
    )
    amount = AmountField(required=False, min_value=0, help_text="With tax: what the credit note comes to.")
    chosen = forms.MultipleChoiceField(
        label="Lines",
        widget=forms.CheckboxSelectMultiple,
        help_text="Each with tax, and after discounts and earlier credit notes.",
    )
    reason = LineField(max_length=200, help_text="It is printed on the credit note.")
    field_order = ["chosen", "how", "amount", "reason"]

    def prepare(self) -> None:
        def label(row: BillRow, total: Decimal) -> str:
            room = row.first.stay.room if row.first.stay else None
            days = span(row.first.date, row.last_day)
            parts = (f"Room {room}" if room else "", str(row.first), row.first.text, days)
            what = ", ".join(filter(None, parts))
            return f"{what}: {self.money(total)}"

        rows = creditable_rows(self.invoice, self.hotel.currency)
        self.set_choices("chosen", [(row.ids, label(row, total)) for row, total in rows])
        self.title = f"Credit {self.invoice.number}"
        self.initial["chosen"] = [row.ids for row, _ in rows]

    @cached_property
    def preview(self) -> CreditPreview:
        """Of the form as far as it is filled in."""
        try:
            line_ids = ids_in(self["chosen"].value())
            if not line_ids:
                raise Refusal("no_line_to_credit", "Tick the lines to credit.")
            document, total = preview_credit_note(
                invoice=self.invoice, line_ids=line_ids, total=self._amount_off()
            )
        except Refusal as refusal:
            return CreditPreview(obstacle=str(refusal))
        except forms.ValidationError as error:
            return CreditPreview(obstacle=error.messages[0])
        return CreditPreview(document, total)

    def perform(self) -> tuple[str, Invoice]:
        data = self.cleaned_data
        shown = self.data.get("shown_total")
        note = credit_invoice(
            invoice=self.invoice,
            line_ids=ids_in(data["chosen"]),
            total=self._amount_off(),
            reopen=data["how"] == "reopen",
            reason=data["reason"],
            user=self.user,
            expected_total=None if shown is None else shown_amount(shown),
        )
        return f"{note} is issued.", note

    def _amount_off(self) -> Decimal | None:
        """The amount that comes off, unless whole lines do."""
        amount: Decimal | None = self.fields["amount"].clean(self["amount"].value())
        is_part = self["how"].value() == "amount"
        if is_part and amount is None:
            raise Refusal("credit_needs_amount", "Enter the amount.", field="amount")
        if amount is not None and not is_part:
            raise Refusal(
                "credit_amount_with_whole_lines",
                "An amount goes only with “Only an amount off them”.",
                field="amount",
            )
        return amount
