"""An invoice with what was added to it after issue, and how far each of its e-invoices is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.db.models import Q, QuerySet
from msgspec.structs import asdict, replace

from billing.invoices.document import Document
from billing.invoices.missing_details import Standard, compulsory_standard, missing_details
from billing.invoices.particulars import Particulars
from billing.invoices.party import InvoiceParty, seller_of
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.formats.fatturapa import Treatment, bears_stamp_duty
from compliance.e_invoices.formats.net_lines import NetInvoice
from compliance.e_invoices.requirements import Gaps, gaps_in, standards_of
from compliance.e_invoices.untaxed_amounts import STAMP_DUTY_NOTE, current_treatment
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile
from resort_core.duties import Duty
from resort_core.models import Property

TOO_OLD = "It was issued before Resort stored invoices as data, so it has no e-invoice."


class State(NamedTuple):
    """Of one standard of one invoice."""

    standard: Standard
    # Its file can be had as things stand.
    is_ready: bool
    # What would still be lacking if the hotel's details were taken from today's set-up.
    gaps: Gaps
    # The recipient needs this standard, and does not merely get it if it can be made.
    is_expected: bool

    @property
    def can_be_made(self) -> bool:
        return not self.is_ready and not self.gaps

    @property
    def is_wanting(self) -> bool:
        return self.is_expected and not self.is_ready and bool(self.gaps)


@dataclass(frozen=True)
class EInvoice:
    invoice: Invoice
    hotel: Property
    # The oldest first. A credit note also has those of its invoice.
    details: Sequence[EInvoiceDetails]
    files: Sequence[FatturaPaFile]
    seller_today: InvoiceParty
    # Today's, where there is FatturaPA.
    treatment: Treatment | None

    @property
    def standards(self) -> list[Standard]:
        return standards_of(self.hotel)

    @cached_property
    def as_issued(self) -> Particulars | None:
        return Particulars.of(self.invoice)

    @property
    def file(self) -> FatturaPaFile | None:
        """The one that stands."""
        return self.files[-1] if self.files else None

    @property
    def document(self) -> Document:
        """As it was issued, and with the stamp duty if its FatturaPA declares that."""
        document = Document.of(self.invoice)
        if self._bears_stamp_duty:
            document.notes.append(STAMP_DUTY_NOTE)
        return document

    @property
    def _bears_stamp_duty(self) -> bool:
        if self.file:
            return "<DatiBollo>" in self.file.xml
        if not (self.treatment and self.as_issued and self.as_issued.currency == "EUR"):
            return False
        return bears_stamp_duty(NetInvoice(self.as_issued), self.treatment)

    @cached_property
    def buyer(self) -> InvoiceParty:
        assert self.as_issued
        entered = [row.buyer for row in self.details if row.buyer]
        return msgspec.convert(entered[-1], InvoiceParty) if entered else self.as_issued.buyer

    @cached_property
    def _sellers(self) -> list[InvoiceParty]:
        assert self.as_issued
        entered = [msgspec.convert(row.seller, InvoiceParty) for row in self.details if row.seller]
        return [self.as_issued.seller, *entered]

    @cached_property
    def completed_seller(self) -> InvoiceParty:
        return filled_in(self._sellers[-1], self.seller_today)

    def particulars(self, standard: Standard) -> Particulars:
        """What that standard's file is made of."""
        assert self.as_issued
        seller = self._sellers[-1]
        if standard is not Standard.FATTURAPA:
            # These files are not stored. So that they stay the same, they keep the first complete seller.
            complete = (each for each in self._sellers if not missing_details(each, standard, is_seller=True))
            seller = next(complete, seller)
        return replace(self.as_issued, seller=seller, buyer=self.buyer)

    @cached_property
    def states(self) -> list[State]:
        return [self.state(standard) for standard in self.standards]

    @property
    def main_state(self) -> State:
        """Of the standard that the recipient is to get: an XRechnung comes before Factur-X."""
        return next((state for state in reversed(self.states) if state.is_expected), self.states[0])

    def state(self, standard: Standard) -> State:
        if not self.as_issued:
            return State(standard, is_ready=False, gaps=Gaps([], [], TOO_OLD), is_expected=False)
        gaps = gaps_in(self.particulars(standard), standard)
        is_ready = bool(self.file) if standard is Standard.FATTURAPA else not gaps
        if gaps.seller:
            gaps = gaps._replace(seller=missing_details(self.completed_seller, standard, is_seller=True))
        return State(standard, is_ready, gaps, self._is_expected(standard))

    def has(self, standard: Standard) -> bool:
        return any(state.standard is standard and state.is_ready for state in self.states)

    def _is_expected(self, standard: Standard) -> bool:
        if standard is Standard.XRECHNUNG:
            return self.buyer.has_leitweg_id
        return compulsory_standard(self.buyer, self.hotel) is not None

    @property
    def entries(self) -> list[tuple[EInvoiceDetails, list[State]]]:
        """Each entry of details, with the files that were given out until then and differ since."""
        found = []
        for row in self.details:
            is_correction = row.buyer and row.at >= self.invoice.issued_at and not self.files
            states = self.before(row.pk).states if is_correction else []
            found.append((row, [state for state in states if state.is_ready]))
        return found

    def before(self, details_id: int) -> "EInvoice":
        """As it was until that entry."""
        earlier = [row for row in self.details if row.pk < details_id]
        return EInvoice(self.invoice, self.hotel, earlier, self.files, self.seller_today, self.treatment)


def filled_in(party: InvoiceParty, source: InvoiceParty) -> InvoiceParty:
    """With the source's details in place of those that it lacks."""
    return replace(source, **{name: value for name, value in asdict(party).items() if value})


def e_invoices_of(invoices: QuerySet[Invoice], hotel: Property) -> list[EInvoice]:
    """In five queries, however many they are."""
    ids = invoices.values("pk")
    details = defaultdict(list)
    is_theirs = Q(invoice__in=ids) | Q(invoice__in=invoices.values("credits"))
    for row in EInvoiceDetails.objects.filter(is_theirs).select_related("user"):
        details[row.invoice_id].append(row)
    files = defaultdict(list)
    for file in FatturaPaFile.objects.filter(invoice__in=ids).select_related("user"):
        files[file.invoice_id].append(file)
    seller = seller_of(BillingSettings.current(), hotel)
    treatment = current_treatment() if hotel.has(Duty.FATTURAPA) else None

    def e_invoice(invoice: Invoice) -> EInvoice:
        entered = sorted(details[invoice.pk] + details[invoice.credits_id or 0], key=lambda row: row.pk)
        return EInvoice(invoice, hotel, entered, files[invoice.pk], seller, treatment)

    return [e_invoice(invoice) for invoice in invoices]


def e_invoice_of(invoice: Invoice, hotel: Property) -> EInvoice:
    [found] = e_invoices_of(Invoice.objects.filter(pk=invoice.pk), hotel)
    return found
