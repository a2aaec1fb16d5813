"""Mailing an invoice, completing its recipient, choosing a period, and the settings of FatturaPA."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet

from billing.forms.invoices import MailProFormaForm, OfInvoiceForm
from billing.forms.recipient import PartyForm
from billing.invoices.document import Document
from billing.invoices.mail import mail_document
from billing.invoices.missing_details import Standard
from billing.invoices.party import InvoiceParty
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.e_invoice import EInvoice, e_invoice_of, filled_in
from compliance.e_invoices.files import pdf_of, xml_of
from compliance.e_invoices.preparation import complete_recipient, remake_fatturapa
from compliance.models.e_invoices import FatturaPaSettings
from resort_core.forms.periods import PeriodForm
from resort_core.idempotency import KeyField
from resort_core.mail.outbox import sending_notice
from resort_core.models import Property, User

MOST_INVOICES = 5000


class MailInvoiceForm(OfInvoiceForm, MailProFormaForm):
    def prepare(self) -> None:
        super().prepare()
        self.title = f"Mail {self.invoice.number}"
        self.e_invoice = e_invoice_of(self.invoice, self.hotel)
        if self.e_invoice.as_issued and self.e_invoice.buyer.email:
            self.initial["to"] = self.e_invoice.buyer.email
        if self.e_invoice.has(Standard.XRECHNUNG):
            choices = [("pdf", "The PDF, which is also a Factur-X e-invoice"), ("xml", "The XRechnung")]
            self.fields["attach"] = forms.ChoiceField(
                choices=choices, widget=forms.RadioSelect, required=False
            )
            self.initial["attach"] = "xml" if self.e_invoice.state(Standard.XRECHNUNG).is_expected else "pdf"
            return
        for state in self.e_invoice.states:
            if state.is_expected and not state.is_ready and state.standard is not Standard.FATTURAPA:
                self.about = f"This recipient expects {state.standard}, which this mail will not have."

    def perform(self) -> tuple[str, Any]:
        is_xml = self.cleaned_data.get("attach") == "xml"
        mail = mail_document(
            document=Document.of(self.invoice),
            about=self.invoice,
            to=self.cleaned_data["to"],
            file=xml_of(self.e_invoice, Standard.XRECHNUNG) if is_xml else pdf_of(self.e_invoice),
            user=self.user,
        )
        return sending_notice(mail), self.invoice


class RecipientForm(PartyForm):
    """Once a FatturaPA is made, it makes that again."""

    def __init__(self, data: Any, *, e_invoice: EInvoice, hotel: Property) -> None:
        super().__init__(data, party=_suggested(e_invoice), hotel=hotel)
        self.e_invoice = e_invoice
        self.fields["key"] = KeyField(required=True)
        self.fields["file"] = forms.IntegerField(required=False, widget=forms.HiddenInput)
        if e_invoice.file:
            self.initial["file"] = e_invoice.file.pk
            if e_invoice.particulars(Standard.FATTURAPA).seller != e_invoice.seller_today:
                label = "Take the hotel's own details as they are now. They have changed since."
                self.fields["renews_seller"] = forms.BooleanField(label=label, required=False)

    def perform(self, user: User) -> str:
        """Returns what to tell the user."""
        data = self.cleaned_data
        for file in self.e_invoice.files:
            if file.pk == data["file"]:
                renews_seller = data.get("renews_seller", False)
                made = remake_fatturapa(file=file, buyer=self.party(), renews_seller=renews_seller, user=user)
                return f"It is made again, as {made.name}. Send that file."
        saved = complete_recipient(invoice=self.e_invoice.invoice, buyer=self.party(), user=user)
        if saved.file:
            return f"The details are saved, and {saved.file.name} is made."
        if saved.buyer == self.e_invoice.buyer:
            return "The recipient's details are as they were."
        return "The details are saved for the e-invoice. The printed invoice is as it was."


def _suggested(e_invoice: EInvoice) -> InvoiceParty:
    """Until something is entered, the payer's profile fills the gaps."""
    buyer = e_invoice.buyer
    if e_invoice.file or any(row.buyer for row in e_invoice.details):
        return buyer
    profile = Buyer.in_profile(e_invoice.invoice.folio, BillingSettings.current()).party()
    is_theirs = profile.name == buyer.name and buyer.country in ("", profile.country)
    return filled_in(buyer, profile) if is_theirs else buyer


class InvoicePeriodForm(PeriodForm):
    # The number of invoices is its limit.
    longest = timedelta.max

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.invoices().count() > MOST_INVOICES:
            raise forms.ValidationError(f"That is more than {MOST_INVOICES:,} invoices. Choose fewer days.")

    def invoices(self) -> QuerySet[Invoice]:
        return Invoice.objects.filter(issued_on__range=self.days)


class FatturaPaSettingsForm(forms.ModelForm[FatturaPaSettings]):
    class Meta:
        model = FatturaPaSettings
        fields = [
            "city_tax_nature",
            "damages_nature",
            "other_nature",
            "declares_stamp_duty",
            "city_tax_counts_for_stamp_duty",
        ]
