"""An invoice with what was added to it after issue, and how far each of its e-invoices is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.db.models import Q, QuerySet
from msgspec.structs import asdict, replace

from billing.invoices.particulars import Particulars
from billing.invoices.party import Party, seller_of
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.formats.cii_parties import has_leitweg_id
from compliance.e_invoices.requirements import Format, Gaps, formats_of, gaps_in, seller_gaps
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile
from resort_core.models import Property

TOO_OLD = "It was issued before Resort stored invoices as data, so it has no e-invoice."


class State(NamedTuple):
    """Of one format of one invoice."""

    format: Format
    # Its file can be had as things stand.
    is_ready: bool
    # What would still be lacking if the hotel's details were taken from today's set-up.
    gaps: Gaps
    # The recipient needs this format, and does not merely get it if it can be made.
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
    formats: Sequence[Format]
    # The oldest first. A credit note also has those of its invoice.
    details: Sequence[EInvoiceDetails]
    files: Sequence[FatturaPaFile]
    seller_today: Party

    @cached_property
    def as_issued(self) -> Particulars | None:
        return Particulars.of(self.invoice)

    @property
    def file(self) -> FatturaPaFile | None:
        """The one that stands."""
        return self.files[-1] if self.files else None

    @cached_property
    def buyer(self) -> Party:
        assert self.as_issued
        entered = [row.buyer for row in self.details if row.buyer]
        return msgspec.convert(entered[-1], Party) if entered else self.as_issued.buyer

    @cached_property
    def _sellers(self) -> list[Party]:
        assert self.as_issued
        entered = [msgspec.convert(row.seller, Party) for row in self.details if row.seller]
        return [self.as_issued.seller, *entered]

    @cached_property
    def completed_seller(self) -> Party:
        return filled_in(self._sellers[-1], self.seller_today)

    def particulars(self, format: Format) -> Particulars:
        """What that format's file is made of."""
        assert self.as_issued
        seller = self._sellers[-1]
        if format is not Format.FATTURAPA:
            # These files are not stored. So that they stay the same, they keep the first seller that did.
            seller = next((each for each in self._sellers if not seller_gaps(each, format)), seller)
        return replace(self.as_issued, seller=seller, buyer=self.buyer)

    @cached_property
    def states(self) -> list[State]:
        return [self.state(format) for format in self.formats]

    def state(self, format: Format) -> State:
        if not self.as_issued:
            return State(format, is_ready=False, gaps=Gaps([], [], TOO_OLD), is_expected=False)
        gaps = gaps_in(self.particulars(format), format)
        is_ready = bool(self.file) if format is Format.FATTURAPA else not gaps
        if gaps.seller:
            gaps = gaps._replace(seller=seller_gaps(self.completed_seller, format))
        return State(format, is_ready, gaps, self._is_expected(format))

    def has(self, format: Format) -> bool:
        return any(state.format is format and state.is_ready for state in self.states)

    def _is_expected(self, format: Format) -> bool:
        if format is Format.XRECHNUNG:
            return has_leitweg_id(self.buyer)
        # In Austria and Germany a private guest needs no e-invoice.
        return format is Format.FATTURAPA or bool(self.buyer.vat_number or self.invoice.folio.company_id)

    def before(self, details_id: int) -> "EInvoice":
        """As it was until that entry."""
        earlier = [row for row in self.details if row.pk < details_id]
        return EInvoice(self.invoice, self.formats, earlier, self.files, self.seller_today)


def filled_in(party: Party, source: Party) -> Party:
    """With the source's details in place of those that it lacks."""
    return replace(source, **{name: value for name, value in asdict(party).items() if value})


def e_invoices_of(invoices: QuerySet[Invoice], hotel: Property) -> list[EInvoice]:
    """In four queries, however many they are."""
    ids = invoices.values("pk")
    details = defaultdict(list)
    is_theirs = Q(invoice__in=ids) | Q(invoice__in=invoices.values("credits"))
    for row in EInvoiceDetails.objects.filter(is_theirs).select_related("user"):
        details[row.invoice_id].append(row)
    files = defaultdict(list)
    for file in FatturaPaFile.objects.filter(invoice__in=ids).select_related("user"):
        files[file.invoice_id].append(file)
    formats = formats_of(hotel)
    seller = seller_of(BillingSettings.current(), hotel)

    def e_invoice(invoice: Invoice) -> EInvoice:
        entered = sorted(details[invoice.pk] + details[invoice.credits_id or 0], key=lambda row: row.pk)
        return EInvoice(invoice, formats, entered, files[invoice.pk], seller)

    return [e_invoice(invoice) for invoice in invoices.select_related("folio")]


def e_invoice_of(invoice: Invoice, hotel: Property) -> EInvoice:
    [found] = e_invoices_of(Invoice.objects.filter(pk=invoice.pk), hotel)
    return found
